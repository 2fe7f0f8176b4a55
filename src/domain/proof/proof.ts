import type { Requirement } from "../profiles/profile.ts";
import { isMarkdown } from "../project/paths.ts";
import { eventsOf, type Records } from "../records/records.ts";
import type { EventOf, Run } from "../records/schemas.ts";
import type { Survey } from "./survey.ts";
import type { Contract } from "../contracts/schema.ts";
import type { RiskPolicy } from "../project/project.ts";
import type { Level } from "../risk/levels.ts";
import type { Flaw } from "../tasks/files.ts";

/** All that the gate knows of the world outside a task's folder. */
export interface Proof {
  /** `undefined` outside a repository. */
  readonly survey: Survey | undefined;
  /** The changed paths that are not exempt from needing a run. */
  readonly code: ReadonlyArray<string>;
  /** What differs from each earlier fingerprint, where this machine can tell. */
  readonly moved: ReadonlyMap<string, ReadonlyArray<string>>;
  readonly required: ReadonlyArray<Requirement>;
  /** The present hashes of the task's own documents. */
  readonly documents: Readonly<Record<string, string>>;
  /** The highest level at which the project's settings put any of the task's paths. */
  readonly boundary: { readonly level: Level; readonly paths: ReadonlyArray<string> } | undefined;
  /** For a task that passes for another tool's, and is known to be ours. */
  readonly lostMark: Flaw | undefined;
  /** What a person has authorized for the task, and not revoked. */
  readonly authorizations: ReadonlyArray<Pick<EventOf<"authorization">, "action" | "by" | "at">>;
  /** For a task with a risk level. There is no `contract` while it does not fit its schema. */
  readonly risk: {
    readonly contract: Contract | undefined;
    readonly faults: ReadonlyArray<Flaw>;
    /** The contract's test files that are not there. Work may begin without them, and not end. */
    readonly unwritten: ReadonlyArray<Flaw>;
    /** What may be a slip in the contract, and blocks nothing. */
    readonly doubts?: ReadonlyArray<string>;
    readonly policy: RiskPolicy;
  } | undefined;
}

/** How many paths a run's record names. The fingerprints cover all of them. */
export const MOST_RUN_PATHS = 100;

export const isExemptByDefault = (path: string): boolean => isMarkdown(path) || path.startsWith("docs/");

/** The last run of each validated command, RED runs aside, unless it was dismissed. These are what the gate judges. */
export function standingRuns(records: Records): Array<Run> {
  const dismissed = new Set(eventsOf(records, "dismissed").map(({ run }) => run));
  const last = new Map<string, Run>();
  for (const run of records.runs) if (run.mode === "validate" && run.phase !== "red") last.set(run.key, run);
  return [...last.values()].filter(({ id }) => !dismissed.has(id));
}

export type Freshness = "fresh" | "stale" | "edited-the-tree";

/** The paths that have changed since a run, as far as can be told. */
export function movedSinceRun(run: Run, { moved, survey }: Proof): ReadonlyArray<string> {
  if (survey === undefined) return [];
  return moved.get(run.after) ??
    Object.keys({ ...run.paths, ...survey.changed }).filter((path) => run.paths[path] !== survey.snapshot.hashOf(path));
}

/** Whether the product is as it was at `fingerprint`, apart from `excused` paths. */
export function isUnmoved(fingerprint: string, { survey, moved }: Proof, excused: ReadonlyArray<string> = []): boolean {
  return fingerprint === survey?.snapshot.fingerprint ||
    (excused.length > 0 && moved.get(fingerprint)?.every((path) => excused.includes(path)) === true);
}

export function freshnessOf(run: Run, proof: Proof, excused?: ReadonlyArray<string>): Freshness {
  if (run.before !== run.after) return "edited-the-tree";
  return isUnmoved(run.after, proof, excused) ? "fresh" : "stale";
}

/** The skips of one check that still stand. A skip lapses when the product changes. */
export const standingSkips = (
  records: Records,
  check: EventOf<"skip">["check"],
  proof: Proof,
  excused?: ReadonlyArray<string>,
) => eventsOf(records, "skip").filter((skip) => skip.check === check && isUnmoved(skip.fingerprint, proof, excused));

/** The fingerprints whose difference from the present may have to be explained. */
export const fingerprintsIn = (records: Records): Array<string> => [
  ...new Set([
    ...standingRuns(records).map(({ after }) => after),
    ...eventsOf(records, "skip").map(({ fingerprint }) => fingerprint),
    ...eventsOf(records, "checkpoint").slice(-1).map(({ fingerprint }) => fingerprint),
  ]),
];
