// The evidence bundle is the snapshot of a preset that a task was given when it was made.
import * as Predicate from "effect/Predicate";
import { Unreadable } from "../errors.ts";
import { objectOf } from "../objects.ts";
import { isBounded } from "../project/limits.ts";
import { confine, joinPath, targetPath, withoutTarget } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import type { Budget } from "../tasks/files.ts";
import { withoutBom } from "../text.ts";
import type { Named } from "./preset.ts";
import { isReal } from "../project/real_path.ts";

export const AUDIT_FILE = "preset-audit.json";
export const SESSION_FILE = "session.json";
/** Its tasks are made from a lesson, and need no bundle. */
export const LESSON_PRESET = "lesson-sedimentation";
export const MIGRATION_PRESET = "legacy-migration";
export const MIGRATION_COUNTERS = [
  "warnings",
  "taskActions",
  "reviewSchemaGaps",
  "legacyReferenceGaps",
  "legacyResiduals",
] as const;

export interface AuditFacts {
  readonly preset: string;
  readonly version: string;
  readonly manifestSha256: string;
  /** Empty in the audit of a task that another tool made. */
  readonly packageSha256: string;
  readonly scriptSha256s: Named<string>;
}

export interface SessionFacts extends Readonly<Record<typeof MIGRATION_COUNTERS[number], number>> {
  readonly sessionResult: string;
  readonly normalStatus: string;
  readonly strictStatus: string;
  readonly strictDeferred: boolean;
  readonly fullCutoverEligible: boolean;
}

/** What a JSON file of the bundle says. It is `invalid` unless it can be read as an object. */
export type Recorded<A> = A | "absent" | "invalid";

/** Plain JSON, so that it can be cached. */
export interface BundleFacts {
  /** Where the bundle's folder is now; `null` if it is nowhere. */
  readonly path: string | null;
  readonly audit: Recorded<AuditFacts>;
  /** Only a migration has one. */
  readonly session: Recorded<SessionFacts>;
}

/** What a task's plan says about its preset. */
export interface PresetUse {
  readonly folder: string;
  /** Relative to the project, like `folder`. */
  readonly planFile: string;
  /** The line of the plan that names the preset. */
  readonly line: number;
  readonly preset: string;
  readonly version: string;
  readonly kind: string;
  readonly budget: Budget;
  readonly evidenceBundle: string;
  readonly targetLevel: string;
  readonly achievedLevel: string;
  readonly bundle: BundleFacts;
}

export interface MigrationSnapshot extends SessionFacts {
  readonly targetLevel: string;
  readonly achievedLevel: string;
  readonly evidenceBundle: string;
  readonly evidencePresent: boolean;
  readonly sessionPresent: boolean;
}

const NO_BUNDLE: BundleFacts = { path: null, audit: "absent", session: "absent" };

const textOf = (value: unknown): string => typeof value === "string" || typeof value === "number" ? `${value}` : "";
/** A counter that is there and is no number must not pass for zero. */
const countOf = (value: unknown): number => Number.isFinite(Number(value ?? 0)) ? Number(value ?? 0) : 1;

const auditFacts = (audit: Named<unknown>): AuditFacts => ({
  preset: textOf(audit.preset),
  version: textOf(audit.version),
  manifestSha256: textOf(audit.manifestSha256),
  packageSha256: textOf(audit.packageSha256),
  scriptSha256s: Object.fromEntries(Object.entries(objectOf(audit.scriptSha256s)).map(([k, v]) => [k, textOf(v)])),
});

export function sessionFacts(session: Named<unknown>): SessionFacts {
  const checks = objectOf(session.checks);
  const summary = objectOf(objectOf(session.plan).summary);
  return {
    sessionResult: textOf(session.result),
    normalStatus: textOf(objectOf(checks.normal).status),
    strictStatus: textOf(objectOf(checks.strict).status),
    strictDeferred: Boolean(session.strictDeferred),
    warnings: countOf(summary.warnings),
    taskActions: countOf(summary.taskActions),
    reviewSchemaGaps: countOf(summary.reviewSchemaGaps),
    legacyReferenceGaps: countOf(summary.legacyReferenceGaps),
    legacyResiduals: countOf(summary.legacyResiduals),
    fullCutoverEligible: summary.fullCutoverEligible === true,
  };
}

/** What a migration's session shows that rules out a full cutover. */
export function cutoverGaps(session: SessionFacts): Array<string> {
  return [
    session.sessionResult !== "complete" && `the result is ${session.sessionResult || "not given"}`,
    session.strictStatus !== "pass" && "the strict check did not pass",
    session.strictDeferred && "the strict check was deferred",
    !session.fullCutoverEligible && "fullCutoverEligible is not true",
    ...MIGRATION_COUNTERS.map((counter) => session[counter] !== 0 && `${counter} is ${session[counter]}`),
  ].filter((gap) => gap !== false);
}

export function readRecord<A>(reader: Reader, file: string, factsOf: (record: Named<unknown>) => A): Recorded<A> {
  try {
    const text = reader.text(file);
    if (text === undefined) return "absent";
    const record: unknown = JSON.parse(withoutBom(text));
    return Predicate.isObject(record) && isBounded(record) ? factsOf(record) : "invalid";
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof Unreadable) return "invalid";
    throw error;
  }
}

/** No real bundle lies deeper than this, and a longer path would cost a look-up for each name in it. */
const MAX_DEPTH = 64;

/** The bundle's path as a plan gives it, made plain; empty if there is none or it leaves the project. */
export const namedBundle = (bundlePath: string): string => confine(withoutTarget(bundlePath.trim())) ?? "";

/** Reads the bundle that a plan names. A task that has moved to `folder` since took its bundle along. */
export function readBundle(
  reader: Reader,
  { preset, evidenceBundle }: Pick<PresetUse, "preset" | "evidenceBundle">,
  folder: string,
): BundleFacts {
  const named = namedBundle(evidenceBundle);
  const names = named.split("/");
  if (named === "" || names.length > MAX_DEPTH) return NO_BUNDLE;
  const isThere = (path: string): boolean => isReal(reader, path, "folder", folder);
  const path = isThere(named) ? named : names.map((_, index) => joinPath(folder, ...names.slice(index))).find(isThere);
  if (path === undefined) return NO_BUNDLE;
  return {
    path,
    audit: readRecord(reader, joinPath(path, AUDIT_FILE), auditFacts),
    session: preset === MIGRATION_PRESET ? readRecord(reader, joinPath(path, SESSION_FILE), sessionFacts) : "absent",
  };
}

/** How far a migration task had come when it was made; `null` for any other task. */
export function migrationSnapshot(use: PresetUse): MigrationSnapshot | null {
  if (use.preset !== MIGRATION_PRESET) return null;
  const { path, session } = use.bundle;
  const bundle = path ?? namedBundle(use.evidenceBundle);
  return {
    targetLevel: use.targetLevel,
    achievedLevel: use.achievedLevel,
    evidenceBundle: bundle === "" ? "" : targetPath(bundle),
    evidencePresent: path !== null,
    sessionPresent: typeof session === "object",
    ...(typeof session === "object" ? session : sessionFacts({})),
  };
}
