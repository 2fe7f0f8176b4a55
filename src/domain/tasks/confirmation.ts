// A confirmation is a claim in a table. It counts only if a seal or a Git commit bears it out.
import { digest } from "../digest.ts";
import { fieldsOf, valueOf } from "../markdown/fields.ts";
import { isConcrete, plain, token } from "../markdown/inline.ts";
import { type Outline, readOutline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import { type Survey, unseenPaths } from "../proof/survey.ts";
import type { EventOf, Hashes } from "../records/schemas.ts";
import { AUDIT_ROWS, type AuditFacts, type AuditValues, CONFIRMATION_KEYS, readAuditValues } from "./audit.ts";
import { FILE } from "./files.ts";
import { matchesKey } from "./location.ts";

export interface Claim {
  /** INDEX.md, or review.md in older tasks. */
  readonly file: typeof FILE.index | typeof FILE.review;
  readonly line: number;
  readonly values: AuditValues;
  /** Given in the older form only. */
  readonly taskKey: string | null;
}

/** What came of holding a claim against its seal or its commit. */
export interface Verdict {
  readonly issues: ReadonlyArray<string>;
  /** What was reviewed and has changed since. */
  readonly changed: ReadonlyArray<string>;
  /** The commit that was audited; `null` for a sealed claim. */
  readonly commit: {
    readonly commitSha: string;
    readonly subject: string;
    readonly changedPaths: ReadonlyArray<string>;
    readonly expectedPaths: ReadonlyArray<string>;
  } | null;
}

export const CONFIRMATION_TITLES = ["human review confirmation", "人工审查确认"];

/** The Audit Source of a confirmation that was made in review.md, and has since been moved to INDEX.md. */
export const MIGRATED_REVIEW = "migrated-legacy-review";

/** The file that a claim was first written in, which is the one that its commit holds. */
export const firstFileOf = ({ file, values }: Claim): Claim["file"] =>
  values.auditSource === MIGRATED_REVIEW ? FILE.review : file;

export function claimInAudit(audit: Pick<AuditFacts, "line" | "values"> | null): Claim | null {
  if (audit?.values.humanReviewStatus !== "confirmed") return null;
  const keys = [...CONFIRMATION_KEYS, "auditStatus", "auditSource", "migratedFrom"] as const;
  const values = Object.fromEntries(keys.map((key) => [key, audit.values[key]]));
  return { file: FILE.index, line: audit.line, values, taskKey: null };
}

export function claimInReview(review: Outline): Claim | null {
  const section = findSection(review, CONFIRMATION_TITLES);
  if (section === undefined) return null;
  const fields = fieldsOf(section);
  const value = (...names: ReadonlyArray<string>): string => plain(valueOf(fields, ...names));
  const auditStatus = token(value("audit status"));
  if (!isConcrete(value("confirmation id")) || auditStatus === "voided") return null;
  const values = {
    ...Object.fromEntries(CONFIRMATION_KEYS.map((key) => [key, value(AUDIT_ROWS[key].toLowerCase())])),
    reviewCommitSha: value("commit sha", "review commit sha"),
    auditStatus,
  };
  return { file: FILE.review, line: section.heading.line.number, values, taskKey: value("task key") };
}

export const claimInFile = (file: Claim["file"], text: string): Claim | null =>
  file === FILE.index ? claimInAudit(readAuditValues(readOutline(text))) : claimInReview(readOutline(text));

/** What stands in for a commit's id where the store makes no commits. Only a seal can bear that out. */
export const NO_COMMIT = "not-committed";

export const GAP = {
  taskKey: "Task Key match",
  confirmText: "Confirm Text match",
  sha: "Review Commit SHA valid",
  status: "Audit Status committed",
  audit: "Review Commit SHA git audit",
  seal: "Seal match",
  signature: "Signature of a listed reviewer",
  stale: "Reviewed content unchanged",
} as const;

/** What a claim lacks on its face. `keys` are the task's id and, if it has one, its own key. */
export function gapsIn({ values, taskKey }: Claim, keys: ReadonlyArray<string>, sealed: boolean): Array<string> {
  const names = (value: string): boolean => keys.some((key) => matchesKey(value, key));
  const sha = values.reviewCommitSha ?? "";
  return [
    ...CONFIRMATION_KEYS.filter((key) => !isConcrete(values[key] ?? "")).map((key) => AUDIT_ROWS[key]),
    ...taskKey === null || names(taskKey) ? [] : [GAP.taskKey],
    ...names(values.confirmText ?? "") ? [] : [GAP.confirmText],
    .../^[0-9a-f]{7,64}$/i.test(sha) || (sealed && sha === NO_COMMIT) ? [] : [GAP.sha],
    ...values.auditStatus === "committed" ? [] : [GAP.status],
  ];
}

export type Reviewed = Pick<EventOf<"seal">, "documents" | "paths">;

export const sortedHashes = (hashes: Hashes): Array<string> =>
  Object.entries(hashes).map((entry) => entry.join(" ")).sort();

/** `name` is the task folder's, so that a seal fits no other task. */
export const sealDigest = (name: string, values: AuditValues, { documents, paths }: Reviewed): string =>
  digest(
    JSON.stringify([name, CONFIRMATION_KEYS.map((key) => values[key]), sortedHashes(documents), sortedHashes(paths)]),
  );

export interface SealFacts {
  /** Whether the claim is the one that was sealed. */
  readonly intact: boolean;
  readonly changedDocuments: ReadonlyArray<string>;
  /** The reviewed paths; `null` once the task is closed or archived, when later work no longer bears on it. */
  readonly paths: Hashes | null;
}

/** Holds a claim against its seal. `documents` are the present hashes of the task's own. */
export const readSeal = (
  name: string,
  claim: Claim,
  seal: EventOf<"seal">,
  documents: Hashes,
  closed: boolean,
): SealFacts => ({
  intact: sealDigest(name, claim.values, seal) === seal.digest,
  changedDocuments: Object.keys({ ...seal.documents, ...documents }).filter((file) =>
    seal.documents[file] !== documents[file]
  ),
  paths: closed ? null : seal.paths,
});

export const sealVerdict = ({ intact, changedDocuments, paths }: SealFacts, survey: Survey | undefined): Verdict => ({
  issues: intact ? [] : ["seal-mismatch"],
  changed: [...changedDocuments, ...paths === null ? [] : survey ? unseenPaths(paths, survey) : Object.keys(paths)],
  commit: null,
});

const subjectKey = (key: string): string => key.replace(/[^A-Za-z0-9._/-]+/g, "-");

export const confirmSubject = (key: string): string => `chore: confirm review ${subjectKey(key)}`;
export const auditSubject = (key: string): string => `chore: record review confirmation audit ${subjectKey(key)}`;
