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
  /** Whether the content may have been only lying about, or the target's, so that the branch need not have it. */
  readonly stray: boolean;
}

export interface Coverage {
  /** By path. Where tasks follow each other on one file, the last of them counts. */
  readonly words: ReadonlyMap<string, Word>;
  /** By path, why a task whose runs saw it does not cover it. */
  readonly declined: ReadonlyMap<string, string>;
  /** By path, the open task that would prove it, if the gate let it through. */
  readonly blocked: ReadonlyMap<string, OpenTask>;
  readonly now: Snapshot;
  /** The product's paths that the branch has changed, and those that it changed only for a while. */
  readonly changed: ReadonlyArray<string>;
  readonly visited: ReadonlyArray<string>;
  readonly isExempt: (path: string) => boolean;
}

/** The paths that are not as a task proved them. To undo a task's change is to change its work too, squashed or not. */
export function unproved({ words, now, changed, visited }: Coverage): Array<string> {
  const owed = [...words].filter(([, { stray }]) => !stray).map(([path]) => path);
  return [...new Set([...changed, ...owed, ...visited.filter((path) => words.has(path))])]
    .filter((path) => words.get(path)?.hash !== now.hashOf(path)).sort();
}

const NEW_TASK = 'harness start NAME && harness validate --why "what this proves" -- <test command> && ' +
  "harness task-complete  # in a project that commits its tasks";

const RETAKE = "Revert the commit that changed it, start a task, and make the change again within that task.";

export const isOutside = (path: string): boolean => path.startsWith("../");

/** What lies outside the project may be another's business, unless this one's settings call it `risky`. */
export function coverageProblems(coverage: Coverage, risky: ReadonlySet<string>): Array<Problem> {
  const { words, now, isExempt, declined, changed, visited } = coverage;
  const left = new Set(unproved(coverage).filter((path) => !isExempt(path)));
  const outside = [...left].filter((path) => isOutside(path) && !words.has(path) && !risky.has(path));
  const committed = new Set([...changed, ...visited]);
  const failures = [...left.difference(new Set(outside))].map((path) => {
    const task = words.get(path)?.task;
    const blocked = coverage.blocked.get(path);
    const unblock = blocked && `${commandFor(blocked, "next")}  # it covers this once nothing blocks it`;
    if (task !== undefined) {
      const fix = unblock ?? `${commandFor(task, "task-reopen")}  # then prove it and complete it again`;
      const message = committed.has(path)
        ? `This changed after ${task.id} was closed`
        : `${task.id} was closed with a change to this that has been undone, or was never committed`;
      return problem("failure", "changed-after-closing", path, message, fix);
    }
    const why = declined.get(path);
    if (why !== undefined) return problem("failure", "change-unproven", path, why, RETAKE);
    const message = `No task's proof covers this change${isPolicy(path) ? " to the project's rules" : ""}`;
    return problem("failure", "change-unproven", path, message, unblock ?? NEW_TASK);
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
