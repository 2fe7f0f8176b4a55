// The steps that a task takes while it is being worked on.
import { digest } from "../digest.ts";
import { BadUsage, Refused } from "../errors.ts";
import { suggest } from "../suggest.ts";
import { RECORD_FORMAT } from "../tasks/audit.ts";
import { writeCloseoutStatus } from "../tasks/closeout.ts";
import { FILE } from "../tasks/files.ts";
import { commandFor } from "../tasks/location.ts";
import {
  contradictionIn,
  FINISHED,
  isFinished,
  isGateOf,
  isHumanGate,
  type Phase,
  type PhaseValues,
} from "../tasks/phases.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import { setAudit, voidConfirmation } from "./audit.ts";
import { log, type Note, record, setPhase, setState, type TaskDesk } from "./edit.ts";
import { writeCloseoutRow } from "./tables.ts";
import { eventsOf } from "../records/records.ts";
import type { EventOf } from "../records/schemas.ts";
import { activate } from "../tasks/active.ts";
import { isOver } from "../tasks/materials.ts";

/** Why a task takes no more work, if it does not. */
export function refusalOfWork(task: Task): Refused | undefined {
  return !isOver(task) ? undefined : new Refused({
    code: "task-done",
    message: `${task.id} is ${task.state === "done" ? "done" : "closed"}`,
    hint: `To work on it again: ${commandFor(task, "task-reopen")}`,
  });
}

/** Where in history the work begins. */
export type Origin = Pick<
  EventOf<"started">,
  "base" | "branch" | "inRepository" | "committedIn" | "dirty" | "children"
>;

/** Takes a task to work: for the first time, after a block or a review, or after it was closed. */
export function planStart(desk: TaskDesk, origin: Origin, note: Note, event = "task-start"): void {
  const { task, draft } = desk;
  voidConfirmation(desk, note.message);
  // Later work by others is not this task's, so a reopened one starts afresh, and keeps the paths that it had changed.
  const carried = Object.keys(eventsOf(task.records, "closed").at(-1)?.paths ?? {});
  const anew = !task.facts.record?.started || isOver(task);
  // The audit table names this record, and would conflict if two branches that start the task named different ones.
  const id = digest(`${task.id} ${eventsOf(task.records, "started").map(({ id }) => id)}`).slice(0, 10);
  const started = { id, ...origin, budget: task.budget, carried, ...isOver(task) && { reopens: true } };
  const startRecord = anew ? record(desk, { type: "started", ...started }) : undefined;
  // The budget is recorded each time, so that one that was raised in the plan cannot be lowered again.
  setAudit(desk, { recordFormat: RECORD_FORMAT, budget: task.budget, ...startRecord && { startRecord } });
  setState(desk, "in_progress");
  log(desk, event, note);
  setPhase(desk, ({ kind, actor }) => kind === "init" && actor === "agent", FINISHED);
  const isPassed = (phase: Phase): boolean => isLifecycleGate(phase) && phase.state === "done";
  setPhase(desk, isPassed, { state: "planned", completion: 0, evidenceStatus: "missing" }, Infinity);
  if (task.facts.walkthroughClosed) {
    draft.edit(pathIn(task, FILE.walkthrough), (outline) => writeCloseoutStatus(outline, "pending"));
  }
  if (task.saysClosed) writeCloseoutRow(desk, "pending");
  activate(draft, task);
}

const isLifecycleGate = (phase: Phase): boolean =>
  [isHumanGate, isGateOf("task-review"), isGateOf("task-complete")].some((is) => is(phase));

export function planBlock(desk: TaskDesk, note: Note): void {
  setState(desk, "blocked");
  log(desk, "task-block", note);
}

/** The values to write: a state brings its completion along, and a completion moves a phase out of a state it belies. */
function settle(phase: Phase, { state, completion, evidenceStatus }: PhaseValues): PhaseValues {
  const implied = state === "done" ? 100 : state === "planned" ? 0 : undefined;
  const belied = completion !== undefined && contradictionIn({ state: phase.state, completion }) !== undefined;
  return {
    state: state ?? (belied ? completion === 100 ? "done" : "in_progress" : undefined),
    completion: completion ?? implied,
    evidenceStatus,
  };
}

export function planPhase(desk: TaskDesk, phaseId: string, asked: PhaseValues): Refused | BadUsage | undefined {
  const { task } = desk;
  const { phases } = task.facts.map;
  if (Object.values(asked).every((value) => value === undefined)) {
    return new BadUsage({ message: "Nothing to change", hint: "Give --state, --completion or --evidence." });
  }
  const phase = phases.find(({ id }) => id === phaseId) ??
    phases.find(({ id }) => id.toLowerCase() === phaseId.toLowerCase());
  if (phase === undefined) {
    const [near] = suggest(phaseId.toUpperCase(), phases, ({ id }) => id.toUpperCase());
    const known = phases.length > 0
      ? `Its phases are ${phases.map(({ id }) => id).join(", ")}.`
      : `Its ${FILE.map} lists none.`;
    return new Refused({
      code: "phase-not-found",
      message: `${task.id} has no phase "${phaseId}"`,
      hint: near === undefined ? known : `Did you mean ${near.id}? ${known}`,
    });
  }
  const values = settle(phase, asked);
  const contradiction = contradictionIn({
    state: values.state ?? phase.state,
    completion: values.completion ?? phase.completion,
  });
  if (contradiction !== undefined) {
    const hint = "A done phase is at 100, a planned one at 0, and one in_progress anywhere between.";
    return new Refused({
      code: "phase-contradiction",
      message: `Phase ${phase.id} would be wrong: ${contradiction}`,
      hint,
    });
  }
  // A closed task's phase may only be put right, after an edit by hand.
  if (task.facts.record?.closedAt && (isFinished(phase) || values.state !== "done")) {
    const refusal = refusalOfWork(task);
    if (refusal !== undefined) return refusal;
  }
  if (isHumanGate(phase) && values.state === "done" && !task.confirmed) {
    const hint = `Ask a person to run: ${commandFor({ id: task.id }, "review-confirm")}`;
    return new Refused({ code: "phase-needs-person", message: `Phase ${phase.id} is a person's to pass`, hint });
  }
  setPhase(desk, ({ id }) => id === phase.id, values);
}
