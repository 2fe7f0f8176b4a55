import type { Proof } from "../proof/proof.ts";
import { eventsOf } from "../records/records.ts";
import type { OpenTask } from "../tasks/task.ts";

export interface Scope {
  /** What the task has changed, and a review must cover. */
  readonly owned: ReadonlyArray<string>;
  /** What the user had dirty before the task began. It counts for freshness, and stays out of review until adopted. */
  readonly protected: ReadonlyArray<string>;
  /** Those of the protected paths that have been changed since. */
  readonly touched: ReadonlyArray<string>;
}

/** Only a task with a risk level sets the user's paths apart. */
export function scopeOf({ facts, records }: OpenTask, { survey }: Pick<Proof, "survey">): Scope {
  const before = facts.risk === null ? {} : eventsOf(records, "started").at(-1)?.dirty ?? {};
  const adopted = new Set(eventsOf(records, "adopted").flatMap(({ paths }) => Object.keys(paths)));
  // A report or a review that an earlier task left lying, and this one writes again, is no work of the user's.
  const theirs = Object.keys(before).filter((path) => !adopted.has(path) && !facts.record?.exported.includes(path));
  return {
    owned: Object.keys(survey?.changed ?? {}).filter((path) => !theirs.includes(path)),
    protected: theirs,
    touched: theirs.filter((path) => survey?.snapshot.hashOf(path) !== before[path]),
  };
}
