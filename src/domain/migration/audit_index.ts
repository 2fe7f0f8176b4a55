// Gathers a task's provenance and confirmation from their older places into the audit table of INDEX.md.
import * as Predicate from "effect/Predicate";
import type { Draft } from "../changes/draft.ts";
import { escapeValues } from "../lifecycle/audit.ts";
import { fieldsOf } from "../markdown/fields.ts";
import { escapeText, isConcrete, oneLine, plain, token } from "../markdown/inline.ts";
import { type Outline, readOutline } from "../markdown/outline.ts";
import { findSection, type Section } from "../markdown/sections.ts";
import { applySplices, removeLine } from "../markdown/splice.ts";
import type { Locale } from "../project/project.ts";
import {
  AUDIT_ROWS,
  type AuditKey,
  auditKeyOf,
  type AuditValues,
  CONFIRMATION_KEYS,
  isValid,
  PROVENANCE_TITLES,
  readAudit,
  requiredInAudit,
  UNAVAILABLE,
  writeAudit,
} from "../tasks/audit.ts";
import { claimInReview, CONFIRMATION_TITLES, GAP, gapsIn, MIGRATED_REVIEW } from "../tasks/confirmation.ts";
import { FILE } from "../tasks/files.ts";
import { keysOf, pathIn, type Task } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { isRealDate } from "../time.ts";
import type { Loss } from "./preserved.ts";

export interface AuditAction {
  readonly task: Task;
  readonly legacyBlocks: ReadonlyArray<string>;
  /** The rows that are set, by their names. */
  readonly fields: Readonly<Record<string, string>>;
}

interface Block {
  readonly file: string;
  readonly outline: Outline;
  readonly section: Section;
  /** Those that say something, by lower-case name. */
  readonly fields: ReadonlyMap<string, string>;
  /** Whatever else the section holds. */
  readonly notes: string;
}

function blockIn(draft: Draft, task: Task, file: string, titles: ReadonlyArray<string>): Block | undefined {
  const outline = readOutline(draft.text(pathIn(task, file)) ?? "");
  const section = findSection(outline, titles);
  if (section === undefined) return undefined;
  const fields = [...fieldsOf(section)];
  const frames = section.tables.slice(0, 1).flatMap(({ header, delimiter }) => delimiter ? [header, delimiter] : []);
  const taken = [...frames, ...fields.map(([, { line }]) => line)].map((line) => removeLine(outline, line));
  const outside = [
    { start: 0, end: section.heading.line.end, text: "" },
    { start: section.end, end: outline.text.length, text: "" },
  ];
  return {
    file,
    outline,
    section,
    fields: new Map(
      fields.filter(([, { value }]) => isConcrete(value)).map(([name, { value }]) => [name, plain(value)]),
    ),
    notes: oneLine(applySplices(outline.text, [...taken, ...outside])),
  };
}

const withoutBlock = ({ outline: { text }, section: { heading, end } }: Block): string => {
  const before = text.slice(0, heading.line.start);
  return end < text.length ? before + text.slice(end) : before.replace(/(?<!\s)([ \t]*\r?\n)\s*$/, "$1");
};

const PROVENANCE = ["createdBy", "createdAt", "command", "budget", "templateSource", "exceptionReason"] as const;
const CONFIRMATION = [...CONFIRMATION_KEYS, "message", "auditStatus"] as const;
const keyOf = (name: string): AuditKey | undefined => name === "commit sha" ? "reviewCommitSha" : auditKeyOf(name);

/** What a review's block amounts to: rows for the table, no confirmation at all, or why it cannot be moved. */
function confirmationIn(block: Block, task: Task): AuditValues | undefined | string {
  const { fields } = block;
  const confirmed = {
    humanReviewStatus: "confirmed",
    auditSource: MIGRATED_REVIEW,
    migratedFrom: `${FILE.review}#Human Review Confirmation`,
  };
  const claim = claimInReview(block.outline);
  if (claim !== null) {
    const gaps = gapsIn({ ...claim, taskKey: claim.taskKey || null }, keysOf(task, task.facts), false);
    // Without its Task Key it does not count where it is, and it must not come to count by being moved.
    const auditStatus = claim.taskKey ? "committed" : "migrated";
    const lacks = gaps.filter((gap) => gap !== GAP.confirmText);
    return lacks.length > 0 ? `its confirmation lacks: ${lacks.join(", ")}` : { ...confirmed, auditStatus };
  }
  const given = ["confirmed at", "reviewer"].filter((name) => fields.has(name));
  if (given.length === 0 || token(fields.get("audit status") ?? "") === "voided") return undefined;
  // Two typed lines prove nothing. Only the status `committed` is ever held against Git.
  return given.length === 2
    ? { ...confirmed, auditStatus: "migrated" }
    : "its confirmation needs both Confirmed At and Reviewer";
}

function standIn(task: Task, key: AuditKey): string {
  const date = task.shortId.slice(0, 10);
  const known: AuditValues = {
    createdBy: "historical-backfill",
    createdAt: isRealDate(date) ? date : UNAVAILABLE,
    templateSource: "legacy-task-index-migration",
    humanReviewStatus: "not-confirmed",
    auditStatus: "migrated",
  };
  return known[key] ?? UNAVAILABLE;
}

/** Extra fields that an earlier migration kept. */
function keptBefore(written = "{}"): object {
  try {
    const kept: unknown = JSON.parse(written);
    if (Predicate.isObject(kept)) return kept;
  } catch { /* Kept as text. */ }
  return { [`Original ${AUDIT_ROWS.legacyExtraFields}`]: written };
}

/** `undefined` for a task whose table is in order, and is all that it has. Throws `Unreadable`. */
export function planAuditIndex(draft: Draft, task: Task, locale: Locale): AuditAction | Loss | undefined {
  const index = pathIn(task, FILE.index);
  const table = readAudit(readOutline(draft.text(index) ?? ""));
  const provenance = blockIn(draft, task, FILE.brief, PROVENANCE_TITLES);
  const review = blockIn(draft, task, FILE.review, CONFIRMATION_TITLES);
  const blocks = [provenance, review].filter((block) => block !== undefined);
  if (blocks.length === 0 && table?.flaws.length === 0) return undefined;

  const had = table?.values ?? {};
  const confirmation = review && had.humanReviewStatus !== "confirmed" ? confirmationIn(review, task) : undefined;
  if (typeof confirmation === "string") return { task, failure: confirmation };

  const values: Partial<Record<AuditKey, string>> = {};
  const extra: Record<string, string> = {};
  for (const block of blocks) {
    const wanted: ReadonlyArray<AuditKey> = block === provenance ? PROVENANCE : confirmation ? CONFIRMATION : [];
    for (const [name, value] of block.fields) {
      const key = keyOf(name);
      const isFree = key !== undefined && (block === review || had[key] === undefined);
      if (isFree && wanted.includes(key)) values[key] = value;
      else if (name !== "task key") extra[key === undefined ? name : `Original ${AUDIT_ROWS[key]}`] = value;
    }
    if (block.notes !== "") extra[`Notes in ${block.file}`] = block.notes;
  }
  Object.assign(values, confirmation);
  const merged = { ...had, ...values };
  const compared = {
    createdBy: token(merged.createdBy ?? ""),
    humanReviewStatus: token(merged.humanReviewStatus ?? ""),
  };
  for (const key of requiredInAudit(compared)) {
    const value = merged[key] ?? "";
    if (isConcrete(value) && isValid(key, key === "createdAt" ? value : token(value))) continue;
    if (isConcrete(value)) extra[`Original ${AUDIT_ROWS[key]}`] = value;
    values[key] = standIn(task, key);
  }
  const rows: AuditValues = {
    ...table === null && { command: UNAVAILABLE, taskCreator: UNAVAILABLE, auditSource: "migrated-index-backfill" },
    ...values,
    migrationStatus: "migrated",
    ...Object.keys(extra).length > 0 &&
      { legacyExtraFields: JSON.stringify({ ...keptBefore(had.legacyExtraFields), ...extra }) },
  };

  draft.edit(
    index,
    (outline) => writeAudit(outline, escapeValues(rows)),
    () => render(locale, "index", { title: escapeText(task.title) }),
  );
  for (const block of blocks) draft.write(pathIn(task, block.file), withoutBlock(block));
  return {
    task,
    legacyBlocks: blocks.map(({ file, section }) => `${file}#${section.heading.title}`),
    fields: Object.fromEntries(Object.entries(rows).map(([key, value]) => [AUDIT_ROWS[key as AuditKey], value])),
  };
}
