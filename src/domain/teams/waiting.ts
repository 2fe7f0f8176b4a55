// When a dependency is met, and what `check` says of one that never can be.
import type { Level, Problem } from "../checks/diagnostic.ts";
import { shellWord } from "../shell.ts";
import { FILE } from "../tasks/files.ts";
import { commandFor } from "../tasks/location.ts";
import { pathIn } from "../tasks/task.ts";
import { cyclesFrom, dependenciesOf, type Dependency, type Find, findAmong, showCycle } from "./graph.ts";
import { isOpen, type Ordered } from "./ordered.ts";
import { refuse, type Refused } from "../errors.ts";

/** A dependency that was deleted unfinished stays unmet, since what it was to provide is still missing. */
export const unmetDependencies = (of: Ordered, find: Find<Ordered>): Array<Dependency<Ordered>> =>
  dependenciesOf(of, find).filter(({ task }) => task === undefined || task.fate !== "finished");

export const idOfDependency = ({ task, reference }: Dependency<Ordered>): string => task?.id ?? reference;

const dropCommand = ({ id }: { readonly id: string }, reference: string): string =>
  commandFor({ id }, "task-depend", `--drop ${shellWord(reference)}`);

/** Refuses to remove for good a task that an open one waits for. */
export function refusalOfOrphaning(
  { id, folder }: Pick<Ordered, "id" | "folder">,
  tasks: ReadonlyArray<Ordered>,
): Refused | undefined {
  const find = findAmong(tasks);
  for (const of of tasks.filter((task) => isOpen(task) && task.folder !== folder)) {
    const link = dependenciesOf(of, find).find(({ task }) => task?.folder === folder);
    if (link) return refuse("task-depended-on", `${of.id} depends on ${id}`, dropCommand(of, link.reference));
  }
}

export function checkDependencies(tasks: ReadonlyArray<Ordered>): Array<Problem> {
  const dependants = tasks.filter((task) => task.links !== null && isOpen(task));
  const find = findAmong(tasks);
  const at = (task: Ordered, level: Level, code: string, message: string, fix: string): Problem => (
    { code, level, file: pathIn(task, FILE.plan), line: task.links?.line ?? 0, message, fix }
  );
  const dead = dependants.flatMap((of) =>
    unmetDependencies(of, find).flatMap(({ reference, task }) => {
      const drop = dropCommand(of, reference);
      if (task === undefined) {
        return at(of, "contract", "dependency-unknown", `It depends on "${reference}", which names no one task`, drop);
      }
      const fix = `${drop}  # or: ${commandFor({ id: task.id }, "task-reopen")}`;
      const message = `It waits for ${task.id}, which was dropped unfinished`;
      return isOpen(task) ? [] : at(of, "warning", "dependency-dropped", message, fix);
    })
  );
  const cycles = cyclesFrom(dependants, find).map((cycle) => {
    const [first, second = first] = cycle;
    const link = dependenciesOf(first, find).find(({ task }) => task === second)?.reference ?? second.id;
    const message = `These tasks wait for each other: ${showCycle(cycle)}`;
    return at(first, "failure", "dependency-cycle", message, dropCommand(first, link));
  });
  return [...dead, ...cycles];
}
