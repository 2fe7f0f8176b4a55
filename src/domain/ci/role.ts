// What a task that a branch touched has to do with the branch, and how it looked to the gate when it was closed.
import type { Snapshot } from "../proof/snapshot.ts";
import { isWithin } from "../project/paths.ts";
import { MOST_RUN_PATHS, standingRuns } from "../proof/proof.ts";
import { surveyOf, unseenPaths } from "../proof/survey.ts";
import { eventsOf, type Records } from "../records/records.ts";
import type { EventOf } from "../records/schemas.ts";
import { closingOf } from "../records/summary.ts";
import { GAP } from "../tasks/confirmation.ts";
import { isOver } from "../tasks/materials.ts";
import { isUnbegun } from "../tasks/state.ts";
import type { OpenTask } from "../tasks/task.ts";

/** A task folder as the branch's target has it. */
export interface Earlier {
  readonly id: string;
  readonly folder: string;
  readonly records: Records;
  readonly state: OpenTask["state"];
}

/** The first three are gated. Only the first two can cover a change. */
export type Role = "closed" | "open" | "unmarked" | "closed-before" | "set-aside" | "not-started";

/** What tells one closing from every other without reading the records. A copy of the task's folder has the same. */
export const closingMark = ({ facts: { record } }: Pick<OpenTask, "facts">): string =>
  `${record?.started?.id} ${record?.closedAt}`;

/** `known` are the ids of the records that the target has, in whichever folder, and the marks of untouched tasks. */
export function roleOf(task: OpenTask, before: Earlier | undefined, known: ReadonlySet<string>): Role {
  const closing = closingOf(task);
  if (closing !== undefined && (known.has(closing.id) || known.has(closingMark(task)))) return "closed-before";
  const { tombstone } = task.facts.plan;
  if (task.marked && closing !== undefined && (tombstone === null || tombstone.state === "archived")) return "closed";
  if (tombstone !== null || task.state === "blocked") return "set-aside";
  if (isUnbegun(task.state)) return "not-started";
  if (task.marked) return "open";
  return isOver(task) && before?.state === "done" ? "closed-before" : "unmarked";
}

/** The product as a closing record says that it was. */
export const productAt = ({ fingerprint, paths }: EventOf<"closed">, now: Snapshot): Snapshot => ({
  ...now,
  fingerprint: fingerprint ?? "",
  hashOf: (path) => Object.hasOwn(paths, path) && paths[path] || now.hashOf(path),
});

/** The task as one that has changed `paths` of `snapshot`. Its seal must hold for them, even once it is closed. */
export function havingChanged(task: OpenTask, snapshot: Snapshot, paths: Iterable<string>): OpenTask {
  const survey = surveyOf(snapshot, paths);
  const { confirmation } = task;
  const seal = eventsOf(task.records, "seal").at(-1);
  if (!task.confirmed || !confirmation?.verdict || seal === undefined) return { ...task, survey };
  const changed = [...confirmation.verdict.changed, ...unseenPaths(seal.paths, survey)];
  return changed.length === 0 ? { ...task, survey } : {
    ...task,
    survey,
    confirmed: false,
    confirmation: { ...confirmation, verdict: { ...confirmation.verdict, changed }, gaps: [GAP.stale] },
  };
}

/** The task as if `scope adopt` had made the user's `paths` its own. */
export function adopting(task: OpenTask, paths: ReadonlyArray<string>): OpenTask {
  const hashes = Object.fromEntries(paths.map((path) => [path, ""]));
  const adopted: EventOf<"adopted"> = { v: 1, id: "", at: "", type: "adopted", paths: hashes };
  return { ...task, records: { ...task.records, events: [adopted, ...task.records.events] } };
}

/** Tells the paths that a task saw by chance: untracked to the end, dirty as they were before it began, or a child's. */
export function straysOf(task: OpenTask, children: ReadonlyArray<string>): (path: string) => boolean {
  const closing = closingOf(task);
  if (closing === undefined) return () => true;
  const untracked = new Set(closing.untracked);
  return (path) =>
    untracked.has(path) || task.facts.record?.started?.dirty?.[path] === closing.paths[path] ||
    children.some((child) => isWithin(path, child));
}

/** The paths of a closing record that the runs behind it saw too, with the same content. */
export function witnessedPaths({ records }: OpenTask, closing: EventOf<"closed">): Array<string> {
  const runs = standingRuns(records).filter(({ after }) => after === closing.fingerprint);
  const namedAll = runs.length > 0 &&
    runs.every(({ paths, provenance }) => !provenance && Object.keys(paths).length < MOST_RUN_PATHS);
  return Object.entries(closing.paths).filter(([path, hash]) => {
    const seen = runs.filter(({ paths }) => Object.hasOwn(paths, path));
    return seen.length === 0 ? !namedAll : seen.every(({ paths }) => paths[path] === hash);
  }).map(([path]) => path);
}
