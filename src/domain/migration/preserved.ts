// What no migration may change about a task. It is held against the draft, before anything is written.
import { Refused } from "../errors.ts";
import type { Task } from "../tasks/task.ts";
import { named } from "../text.ts";
import type { Relocate } from "./references.ts";

const KEPT: Readonly<Record<string, (task: Task) => unknown>> = {
  "state": ({ state, completion, facts }) => [state, completion, facts.plan.tombstone?.state],
  "budget": ({ budget }) => budget,
  "findings": ({ facts: { review } }) => [
    review.findings.map((
      { id, severity, open, blocksRelease, disposition },
    ) => [id, severity, open, blocksRelease, disposition]),
    review.unreadable.length,
  ],
  "submission": ({ submitted }) => submitted,
  "confirmation": ({ confirmed, confirmation }) => confirmed && confirmation?.claim.values.confirmationId,
  "closeout": ({ closeoutStatus, lifecycleState }) => [closeoutStatus, lifecycleState],
  "lessons": ({ facts: { lessons } }) => [lessons.status, lessons.issues.length],
};

export interface Loss {
  readonly task: Task;
  readonly failure: string;
}

/** How the tasks `after` a migration fall short of those `before` it. */
export function lossesOf(before: ReadonlyArray<Task>, after: ReadonlyArray<Task>, placeOf: Relocate): Array<Loss> {
  const unmatched = new Map(after.map((task) => [task.folder, task]));
  return before.flatMap((task) => {
    const now = unmatched.get(placeOf(task.folder));
    if (now === undefined) return [{ task, failure: "it would drop out of view" }];
    unmatched.delete(now.folder);
    const changed = Object.entries(KEPT).filter(([, of]) => JSON.stringify(of(task)) !== JSON.stringify(of(now)));
    const failure = `its ${changed.map(([name]) => name).join(" and ")} would change`;
    return changed.length === 0 ? [] : [{ task, failure }];
  });
}

/** An open task's confirmation covers the paths that the task changed, and would go stale if one of them were touched. */
export const staleAfter = (tasks: ReadonlyArray<Task>, touched: ReadonlySet<string>): Array<Loss> =>
  tasks.filter(({ confirmed }) => confirmed).flatMap((task) => {
    const paths = Object.keys(task.facts.sealed?.paths ?? {}).filter((path) => touched.has(path));
    const failure = `its confirmation covers ${named(paths)}, so it must be completed first`;
    return paths.length === 0 ? [] : [{ task, failure }];
  });

export const refusalOfLosses = (losses: ReadonlyArray<Loss>): Refused | undefined =>
  losses.length === 0 ? undefined : new Refused({
    code: "migration-would-lose",
    message: `Not every task would survive. ${named(losses.map(({ task, failure }) => `${task.folder}: ${failure}`))}`,
    hint: "Nothing was changed. Complete or repair those tasks (harness check says how), and run this again.",
  });
