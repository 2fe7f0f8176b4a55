// The steps of a task's life. Each is a reason to refuse, or else a plan.
import * as Effect from "effect/Effect";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { contractRefusal, refusalByGate } from "../../domain/gate/gate.ts";
import { planComplete } from "../../domain/lifecycle/complete.ts";
import { log, type Note, record, type TaskDesk } from "../../domain/lifecycle/edit.ts";
import { planSubmit } from "../../domain/lifecycle/submit.ts";
import { planBlock, planPhase, planStart, refusalOfWork } from "../../domain/lifecycle/work.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { isOver } from "../../domain/tasks/materials.ts";
import type { PhaseValues } from "../../domain/tasks/phases.ts";
import type { Task } from "../../domain/tasks/task.ts";
import type { Transaction } from "../../services/store.ts";
import type { WriteOptions } from "../desk.ts";
import { gatherProof } from "../proof/gather.ts";
import { markInHistory } from "../proof/lost_mark.ts";
import { recordable } from "../records/notes.ts";
import { changeAnyTask, changeTask, committableNote, originOf } from "./change_task.ts";
import { acceptContract, hasRisenSinceTerms } from "../../domain/risk/classify.ts";
import { isContracted } from "../../domain/risk/levels.ts";

type Reference = string | undefined;

export const backToWork = (event: string, typed: Note, refusal: (task: Task) => Refused | undefined) =>
  Effect.fnUntraced(function* (desk: TaskDesk, transaction: Transaction) {
    yield* deciding(() => refusal(desk.task));
    const { task } = desk;
    // Starting afresh would forget its budget, its risk and what it has committed.
    const lost = yield* markInHistory(task);
    if (lost) return yield* new Refused({ code: lost.code, message: lost.message, hint: lost.fix });
    const proof = isContracted(task.facts.risk?.level) && hasRisenSinceTerms(desk)
      ? yield* gatherProof(task)
      : undefined;
    if (proof !== undefined) {
      yield* deciding(() =>
        contractRefusal(task, proof, "start", true) ??
          acceptContract(desk, `the risk rose to ${task.facts.risk?.level}`)
      );
    }
    const origin = yield* originOf(task, transaction, !task.facts.record?.started || isOver(task));
    const note = yield* committableNote(typed);
    yield* deciding(() => planStart(desk, origin, note, event));
    return proof && { proof };
  });

export const startTask = (reference: Reference, note: Note, options: WriteOptions) =>
  changeTask(reference, options, backToWork("task-start", note, refusalOfWork));

function refusalOfReopening(task: Task): Refused | undefined {
  const hint = `To work on it: ${commandFor(task, "task-start")}`;
  return isOver(task)
    ? undefined
    : new Refused({ code: "task-not-done", message: `${task.id} is ${task.state}, and not closed`, hint });
}

/** Lifts a task's tombstone or, if it has none, takes it back to work. */
export const reopenTask = (reference: Reference, note: Note, options: WriteOptions) =>
  changeAnyTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk, transaction) {
      if (desk.task.facts.plan.tombstone === null && !desk.task.archived) {
        return yield* backToWork("task-reopen", note, refusalOfReopening)(desk, transaction);
      }
      const { bringBack } = yield* Effect.promise(() => import("./tombstones.ts"));
      return yield* bringBack(desk, note.message);
    }),
    ({ id }) => `chore(harness): reopen task ${id}`,
  );

export function refusalOfReturn(task: Task): Refused | undefined {
  const message = `${task.id} is ${task.state}, and not in review`;
  return refusalOfWork(task) ??
    (task.state === "review"
      ? undefined
      : new Refused({ code: "wrong-state", message, hint: "See what is: harness task-list --state review" }));
}

/** Sends a submitted task back to work. */
export const requestChanges = (reference: Reference, typed: string, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk, transaction) {
      const reason = yield* recordable("reason", typed);
      yield* backToWork("changes-requested", { message: reason }, refusalOfReturn)(desk, transaction);
      const proof = yield* gatherProof(desk.task);
      const { documents, survey } = proof;
      yield* reading(() => record(desk, { type: "returned", reason, documents, paths: survey?.changed ?? {} }));
      return { proof };
    }),
  );

const noting = (typed: Note, plan: (desk: TaskDesk, note: Note) => void) => (desk: TaskDesk) =>
  Effect.flatMap(committableNote(typed), (note) => deciding(() => refusalOfWork(desk.task) ?? plan(desk, note)));

export const logTask = (reference: Reference, typed: Note, options: WriteOptions) =>
  changeTask(reference, options, noting(typed, (desk, note) => log(desk, "task-log", note)));

export const blockTask = (reference: Reference, note: Note, options: WriteOptions) =>
  changeTask(reference, options, noting(note, planBlock));

export const setTaskPhase = (reference: Reference, phase: string, values: PhaseValues, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    (desk) => deciding(() => planPhase(desk, phase, values)),
    ({ id }) => `chore(harness): update task phase ${id} ${phase}`,
  );

export const submitTask = (reference: Reference, typed: Note, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      yield* deciding(() => refusalOfWork(desk.task));
      const proof = yield* gatherProof(desk.task);
      const note = yield* committableNote(typed);
      yield* deciding(() => refusalByGate(desk.task, proof, "submit") ?? planSubmit(desk, proof, note));
      return { proof };
    }),
  );

export const completeTask = (reference: Reference, typed: Note, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      const { task } = desk;
      if (task.lifecycleState === "closed" && (task.marked || task.state === "done")) {
        yield* deciding(() => refusalOfWork(task));
      }
      const proof = yield* gatherProof(task);
      const note = yield* committableNote(typed);
      yield* deciding(() => refusalByGate(task, proof, "complete") ?? planComplete(desk, proof, note));
      return { proof };
    }),
  );
