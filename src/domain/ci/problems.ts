// What `check --since` reports, apart from the code that nothing covers.
import type { Level, Problem } from "../checks/diagnostic.ts";
import type { Blocker } from "../gate/blocker.ts";
import type { Records } from "../records/records.ts";
import { shellWord } from "../shell.ts";
import { FILE } from "../tasks/files.ts";
import { commandFor } from "../tasks/location.ts";
import { isUnbegun } from "../tasks/state.ts";
import { type OpenTask, pathIn } from "../tasks/task.ts";
import { named } from "../text.ts";
import { CAVEAT } from "./report.ts";
import type { Earlier, Role } from "./role.ts";

/** A task that the branch touched, and the gate's answer if it was asked. */
export interface Judged {
  readonly task: OpenTask;
  readonly role: Role;
  readonly blockers: ReadonlyArray<Blocker>;
}

export const problem = (level: Level, code: string, file: string, message: string, fix: string): Problem => (
  { code, level, file, line: 0, message, fix }
);

export const caveatsOf = ({ task, role }: Judged): ReadonlyArray<string> =>
  role === "closed" || role === "open" ? task.facts.record?.caveats ?? [] : [];

/** `waiting` says that the task has records on this machine only. */
export function taskProblems(judged: Judged, waiting: boolean): Array<Problem> {
  const { task, role, blockers } = judged;
  const warning = (code: string, file: string, message: string, fix: string): Problem =>
    problem("warning", code, pathIn(task, file), `${task.id} ${message}`, fix);
  const reopen = role === "closed" ? `${commandFor(task, "task-reopen")} && ` : "";
  return [
    ...blockers.map(({ code, file, line, message, fix }) => ({
      ...problem("failure", code, file || pathIn(task, FILE.progress), message, fix),
      ...fix.startsWith("harness ") && !/^harness (?:task-reopen|task-resolve|review-confirm) /.test(fix) &&
        { fix: reopen + fix },
      line,
    })),
    ...caveatsOf(judged).map((caveat) =>
      warning(CAVEAT, FILE.events, caveat, "Have a person agree to this before the branch is merged.")
    ),
    ...role === "unmarked"
      ? [warning("task-unproven", FILE.progress, "has no record, and so covers no code", commandFor(task, "next"))]
      : [],
    ...waiting
      ? [warning("records-unpublished", FILE.events, "has records that no clone will see", "harness sync")]
      : [],
  ];
}

export const recordsIn = ({ events, runs }: Records) => [...events, ...runs];

/** Records are only ever added, and only a draft may be removed. A task may move, so all of `tasks` are looked in. */
export function lostHistory(
  earlier: ReadonlyArray<Earlier>,
  tasks: ReadonlyArray<OpenTask>,
  base: string,
): Array<Problem> {
  const kept = new Set(tasks.flatMap(({ records }) => recordsIn(records).map((record) => JSON.stringify(record))));
  return earlier.flatMap(({ id, folder, records, state }) => {
    const lost = recordsIn(records).filter((record) => !kept.has(JSON.stringify(record))).map(({ id }) => id);
    const restore = `git restore --source=${base.slice(0, 12)} -- `;
    if (tasks.some((task) => task.id === id)) {
      const message = `The branch removes or rewrites records: ${named(lost)}`;
      const fix = restore + shellWord(`${folder}/*.jsonl`);
      return lost.length === 0 ? [] : [problem("failure", "records-removed", `${folder}/${FILE.events}`, message, fix)];
    }
    const isDraft = isUnbegun(state) && records.runs.length === 0 &&
      !records.events.some(({ type }) => type === "started");
    const isRenamed = lost.length === 0 && recordsIn(records).length > 0;
    const fix = `${restore}${shellWord(folder)}  # then put it away with task-delete --soft or task-archive`;
    return isDraft || isRenamed ? [] : [
      problem("failure", "task-removed", `${folder}/${FILE.plan}`, `The branch removes a task that is ${state}`, fix),
    ];
  });
}

export const layoutProblem = (manifest: string, since: string): Problem =>
  problem(
    "failure",
    "layout-changed",
    manifest,
    `The branch keeps its tasks or tables in other folders than ${since} allows for`,
    "These folders decide what counts as code. Have a person merge that change on its own.",
  );
