// What all the commands that change one task have in common.
import * as Effect from "effect/Effect";
import type { Change, Outcome } from "../../domain/changes/change.ts";
import { deciding, reading, Refused, Unreadable } from "../../domain/errors.ts";
import { evaluateGate, GateRefused, type Purpose } from "../../domain/gate/gate.ts";
import type { Desk, TaskDesk } from "../../domain/lifecycle/edit.ts";
import { writeLedgerRow, writeStepRow } from "../../domain/lifecycle/tables.ts";
import { FILE } from "../../domain/tasks/files.ts";
import type { TaskLocation } from "../../domain/tasks/location.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import { pathIn, type Task } from "../../domain/tasks/task.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";

export interface TaskChanged {
  /** As the change leaves it. */
  readonly task: Task;
  readonly outcome: Outcome;
}

export function refusalByGate(task: Task, purpose: Purpose): GateRefused | undefined {
  const blockers = evaluateGate(task, purpose);
  return blockers.length === 0 ? undefined : new GateRefused({ task: task.id, purpose, blockers });
}

/** Why no command may change a task, if there is a reason. */
export function refusalOfAnyChange(task: Task): Refused | Unreadable | undefined {
  const { tombstone } = task.facts.plan;
  if (tombstone !== null) {
    const hint = `Make a new task, or delete the Task Tombstone section from ${pathIn(task, FILE.plan)}.`;
    return new Refused({ code: "task-tombstoned", message: `${task.id} is ${tombstone.state}`, hint });
  }
  // Committing the folder would put the markers, or the oversized file, into history.
  const flaw = task.facts.unreadable.find(({ code }) => code === "conflict-marker" || code === "unreadable-file");
  return flaw &&
    new Unreadable({ file: pathIn(task, flaw.file), line: flaw.line, reason: flaw.message, hint: flaw.fix });
}

/** Brings the task's rows in the shared tables in line with the draft, and turns the draft into a change. */
export function wrapUp(
  desk: Desk,
  before: TaskLocation,
  subject: (task: Task) => string,
): { task: Task; change: Change } {
  const task = rereadTask(desk.project.layout, desk.draft, before);
  writeLedgerRow(desk, task);
  writeStepRow(desk, task);
  return { task, change: desk.draft.toChange(subject(task), [task.folder]) };
}

const advanceSubject = ({ id, state }: Task): string => `chore(harness): advance task ${id} to ${state}`;

/** Locks, reads the task, lets `plan` edit a draft or refuse, and applies the result. */
export const changeTask = Effect.fnUntraced(function* <Answer extends Error | void>(
  reference: string,
  options: WriteOptions,
  plan: (desk: TaskDesk) => Answer,
  subject: (task: Task) => string = advanceSubject,
) {
  const transaction = yield* (yield* Store).begin(options);
  const desk = { ...yield* openDesk, task: yield* (yield* Scanner).task(reference) };
  yield* deciding(() => refusalOfAnyChange(desk.task) ?? plan(desk));
  const { task, change } = yield* reading(() => wrapUp(desk, desk.task, subject));
  return { task, outcome: yield* transaction.apply(change) } satisfies TaskChanged;
}, Effect.scoped);
