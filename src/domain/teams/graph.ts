// Which tasks a task waits for. A superseded task's place is taken by its successor.
import { baseName } from "../project/paths.ts";
import { bareName, idsOf, type TaskLocation, undated } from "../tasks/location.ts";
import type { PlanFacts } from "../tasks/plan.ts";

export interface Linked extends Pick<TaskLocation, "id" | "folder" | "module"> {
  /** `null` where the plan names no other task, as most do not. */
  readonly links:
    | { readonly dependsOn: ReadonlyArray<string>; readonly line: number; readonly supersededBy: string }
    | null;
}

export function linksOf({ dependsOn, dependsOnLine: line, tombstone }: PlanFacts): Linked["links"] {
  const supersededBy = tombstone?.supersededBy ?? "";
  return dependsOn.length > 0 || supersededBy !== "" ? { dependsOn, line, supersededBy } : null;
}

export const referencesOf = ({ links }: Linked): ReadonlyArray<string> => links?.dependsOn ?? [];

/** The task that a dependency names. It gives the same object for the same task. */
export type Find<T extends Linked> = (reference: string) => T | undefined;

export interface Dependency<T extends Linked> {
  /** As the plan has it. */
  readonly reference: string;
  /** `undefined` if there is no such task. */
  readonly task: T | undefined;
}

/** What a hand edit may call the task in a folder. */
export function namesOfFolder(folder: string): Array<string> {
  const shortId = baseName(folder);
  return [...new Set([shortId, undated(shortId), bareName(shortId)])];
}

/** Finds a task by its id or, as a hand edit may have it, by a name that no other has. */
export function findAmong<T extends Linked>(tasks: ReadonlyArray<T>): Find<T> {
  let byName: Map<string, T | undefined> | undefined;
  const index = () => {
    const names = new Map<string, T | undefined>();
    for (const task of tasks) {
      for (const name of namesOfFolder(task.folder)) {
        names.set(name, names.has(name) ? undefined : task);
      }
      for (const id of idsOf(task)) names.set(id, task);
    }
    return names;
  };
  return (reference) => (byName ??= index()).get(reference);
}

function lastSuccessor<T extends Linked>(first: T, find: Find<T>): T {
  // A set's loop also visits what is added meanwhile, and ends where successors go round in a circle.
  const line = new Set([first]);
  for (const { links } of line) {
    const next = links?.supersededBy ? find(links.supersededBy) : undefined;
    if (next !== undefined) line.add(next);
  }
  return [...line].at(-1) ?? first;
}

/** A task that has taken over one of its own dependencies does not wait for it. */
export const dependenciesOf = <T extends Linked>(of: T, find: Find<T>): Array<Dependency<T>> =>
  referencesOf(of).flatMap((reference) => {
    const named = find(reference);
    const task = named && lastSuccessor(named, find);
    return task?.folder === of.folder && task !== named ? [] : { reference, task };
  });

/** The cycles that can be reached from some tasks. In each, a task depends on the next, and the last on the first. */
export function cyclesFrom<T extends Linked>(starts: ReadonlyArray<T>, find: Find<T>): Array<[T, ...Array<T>]> {
  const cycles: Array<[T, ...Array<T>]> = [];
  const state = new Map<T, "open" | "done">();
  // A stack of our own, since a chain may be thousands of tasks long.
  const path: Array<{ readonly task: T; readonly left: Array<T> }> = [];
  const enter = (task: T): void => {
    state.set(task, "open");
    path.push({ task, left: [...new Set(dependenciesOf(task, find).flatMap((one) => one.task ?? []))].reverse() });
  };
  for (const start of starts) {
    if (!state.has(start) && referencesOf(start).length > 0) enter(start);
    for (let top; (top = path.at(-1)) !== undefined;) {
      const next = top.left.pop();
      if (next === undefined) {
        state.set(top.task, "done");
        path.pop();
      } else if (!state.has(next)) enter(next);
      else if (state.get(next) === "open") {
        cycles.push([next, ...path.slice(path.findIndex(({ task }) => task === next) + 1).map(({ task }) => task)]);
      }
    }
  }
  return cycles;
}

export const showCycle = (cycle: ReadonlyArray<Linked>): string =>
  [...cycle, ...cycle.slice(0, 1)].map(({ id }) => id).join(" -> ");

/** Every dependency that names a task, by the ids of its two ends. */
export function linksAmong(tasks: ReadonlyArray<Linked>): Array<{ readonly task: string; readonly on: string }> {
  const find = findAmong(tasks);
  return tasks.flatMap((of) =>
    dependenciesOf(of, find).flatMap(({ task }) => task ? { task: of.id, on: task.id } : [])
  );
}
