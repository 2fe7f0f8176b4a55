// Which of a branch's changes some task has proved.
import type { Problem } from "../checks/diagnostic.ts";
import type { Snapshot } from "../proof/snapshot.ts";
import { FILE } from "../tasks/files.ts";
import { commandFor } from "../tasks/location.ts";
import { type OpenTask, pathIn } from "../tasks/task.ts";
import { named } from "../text.ts";
import { isPolicy } from "./policy.ts";
import { problem } from "./problems.ts";

/** The content of a path that a task proved. */
export interface Word {
  readonly task: OpenTask;
  readonly hash: string;
}

export interface Coverage {
  /** By path. Where tasks follow each other on one file, the last of them counts. */
  readonly words: ReadonlyMap<string, Word>;
  readonly now: Snapshot;
  /** The product's paths that the branch has changed, and those that it changed only for a while. */
  readonly changed: ReadonlyArray<string>;
  readonly visited: ReadonlyArray<string>;
  readonly isExempt: (path: string) => boolean;
}

/** The paths that are not as a task proved them. To undo a task's change is to change its work too. */
export const unproved = ({ words, now, changed, visited }: Coverage): Array<string> =>
  [...new Set([...changed, ...visited.filter((path) => words.has(path))])]
    .filter((path) => words.get(path)?.hash !== now.hashOf(path)).sort();

const NEW_TASK = 'harness start NAME && harness validate --why "what this proves" -- <test command> && ' +
  "harness task-complete  # in a project that commits its tasks";

export function coverageProblems(coverage: Coverage): Array<Problem> {
  const { words, now, isExempt } = coverage;
  const left = new Set(unproved(coverage).filter((path) => !isExempt(path)));
  const outside = [...left].filter((path) => path.startsWith("../") && !words.has(path));
  const failures = [...left.difference(new Set(outside))].map((path) => {
    const task = words.get(path)?.task;
    if (task !== undefined) {
      const fix = `${commandFor(task, "task-reopen")}  # then prove it and complete it again`;
      return problem("failure", "changed-after-closing", path, `This changed after ${task.id} was closed`, fix);
    }
    const message = `No task's proof covers this change${isPolicy(path) ? " to the project's rules" : ""}`;
    return problem("failure", "change-unproven", path, message, NEW_TASK);
  });
  const absent = [...words].filter(([path, { hash }]) =>
    !left.has(path) && !isExempt(path) && hash !== now.hashOf(path)
  );
  return [
    ...failures,
    ...[...Map.groupBy(absent, ([, { task }]) => task)].map(([task, entries]) =>
      problem(
        "warning",
        "proved-content-absent",
        pathIn(task, FILE.events),
        `${task.id} was closed with content that the branch lacks: ${named(entries.map(([path]) => path))}`,
        "If these belong to its work, commit them.",
      )
    ),
    ...outside.length === 0 ? [] : [problem(
      "warning",
      "change-outside-project",
      ".",
      `No task's proof covers these changes outside the project: ${named(outside)}`,
      "If the project depends on them, prove them with a task.",
    )],
  ];
}
