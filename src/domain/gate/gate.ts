// The one gate. Every command and view that asks "may this task go on?" asks here.
import * as Schema from "effect/Schema";
import { GAP } from "../tasks/confirmation.ts";
import { FILE, type Flaw } from "../tasks/files.ts";
import { commandFor } from "../tasks/location.ts";
import * as rules from "../tasks/materials.ts";
import { isWork, type Phase } from "../tasks/phases.ts";
import { pathIn, type Task } from "../tasks/task.ts";

export type Purpose = "submit" | "confirm" | "complete";

const Blocker = Schema.Struct({
  code: Schema.String,
  /** Relative to the project. */
  file: Schema.String,
  line: Schema.Number,
  message: Schema.String,
  /** The command that clears it or, where only an edit can, what to write. */
  fix: Schema.String,
});
export type Blocker = typeof Blocker.Type;

export class GateRefused extends Schema.TaggedError<GateRefused>()("GateRefused", {
  task: Schema.String,
  purpose: Schema.String,
  blockers: Schema.Array(Blocker),
}) {
  readonly code = "gate-refused";
  override get message(): string {
    return `Cannot ${this.purpose} ${this.task}`;
  }
  get hint(): string {
    return this.blockers[0]?.fix ?? "";
  }
}

/** The one work phase of a task that has not split its work. Submitting or completing the task finishes it. */
export function defaultPhase(task: Task): Phase | undefined {
  const work = task.facts.map.phases.filter(isWork);
  return task.marked && work.length === 1 && work[0]?.state !== "blocked" ? work[0] : undefined;
}

function wrongState(task: Task, allowed: ReadonlyArray<Task["state"]>, fix: string): Array<Flaw> {
  const { line } = task.facts.progress.state;
  const message = `The task is ${task.state}, and must be ${allowed[0]}`;
  return allowed.includes(task.state) ? [] : [{ code: "wrong-state", file: FILE.progress, line, message, fix }];
}

export function unconfirmed(task: Task): Array<Flaw> {
  if (task.confirmed) return [];
  const fix = `Ask a person to run, at a terminal: ${commandFor(task, "review-confirm")}`;
  if (task.confirmation === null) {
    return [{ code: "confirmation-missing", file: FILE.index, line: 0, message: "No person has confirmed it", fix }];
  }
  const { claim: { file, line }, verdict, gaps } = task.confirmation;
  if (gaps.includes(GAP.stale)) {
    const message = `Changed since it was confirmed: ${verdict?.changed.join(", ")}`;
    return [{ code: "confirmation-stale", file, line, message, fix }];
  }
  const message = `The confirmation does not hold up. It lacks: ${[...gaps, ...verdict?.issues ?? []].join(", ")}`;
  return [{ code: "confirmation-invalid", file, line, message, fix }];
}

/** What must be in order before anyone signs the work off. */
const signOff = (task: Task): Array<Flaw> => [
  ...rules.openFindings(task),
  ...rules.materialIssues(task, true),
  ...rules.noWorkPhase(task),
  ...rules.unfinishedPhases(task, defaultPhase(task)),
  ...task.budget === "simple" ? [] : [...rules.missingWalkthrough(task), ...rules.pendingLessons(task)],
];

const CHECKS: Readonly<Record<Purpose, (task: Task) => Array<Flaw>>> = {
  submit: (task) => [
    ...wrongState(task, ["in_progress"], commandFor(task, "task-start")),
    ...task.budget === "simple" ? [] : [...rules.lacking(task, [FILE.lessons]), ...rules.noPhaseProgress(task)],
  ],
  confirm: (task) => [
    ...wrongState(task, ["review", "done"], rules.submitCommand(task)),
    ...signOff(task),
    ...rules.missingSubmission(task),
    ...rules.staleSubmission(task),
  ],
  complete: (task) =>
    task.budget === "simple"
      ? [
        ...wrongState(
          task,
          ["in_progress", "not_started", "planned", "review", "done"],
          commandFor(task, "task-start"),
        ),
        ...signOff(task),
      ]
      : [...wrongState(task, ["review", "done"], rules.submitCommand(task)), ...signOff(task), ...unconfirmed(task)],
};

/** Blockers that only come of not having submitted yet, which `wrong-state` says already. */
const SUBMITTING_CLEARS = ["missing-review-submission", "missing-lesson-decision", "missing-walkthrough"];

/** What stands between a task and a purpose, in the order in which to clear it. Empty means go ahead. */
export function evaluateGate(task: Task, purpose: Purpose): Array<Blocker> {
  const found = [...task.facts.unreadable, ...rules.budgetLowered(task), ...CHECKS[purpose](task)];
  const state = found.find(({ code }) => code === "wrong-state");
  const distinct = new Map(
    found.filter(({ code, fix }) => !(SUBMITTING_CLEARS.includes(code) && fix === state?.fix))
      .map((flaw) => [`${flaw.code} ${flaw.file} ${flaw.line}`, flaw]),
  );
  return [...distinct.values()].map((flaw) => ({ ...flaw, file: pathIn(task, flaw.file) }));
}
