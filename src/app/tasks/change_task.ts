// What all the commands that change one task have in common.
import * as Effect from "effect/Effect";
import type { Change, Outcome } from "../../domain/changes/change.ts";
import { deciding, reading, Refused, Unreadable } from "../../domain/errors.ts";
import { type Desk, deskFor, type TaskDesk } from "../../domain/lifecycle/edit.ts";
import { writeLedgerRow, writeStepRow } from "../../domain/lifecycle/tables.ts";
import type { Origin } from "../../domain/lifecycle/work.ts";
import { isLocal } from "../../domain/project/layout.ts";
import type { Proof } from "../../domain/proof/proof.ts";
import { publishPending } from "../../domain/records/pending.ts";
import { FILE } from "../../domain/tasks/files.ts";
import type { TaskLocation } from "../../domain/tasks/location.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import { type OpenTask, pathIn, type Task } from "../../domain/tasks/task.ts";
import { Git } from "../../services/git.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store, type Transaction } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";

export interface TaskChanged {
  /** As the change leaves it. */
  readonly task: OpenTask;
  readonly outcome: Outcome;
  /** If the command had to look at the product. */
  readonly proof?: Proof | undefined;
}

export function refusalOfTombstone(task: Task): Refused | undefined {
  const { tombstone } = task.facts.plan;
  const hint = `Make a new task, or delete the Task Tombstone section from ${pathIn(task, FILE.plan)}.`;
  return tombstone === null
    ? undefined
    : new Refused({ code: "task-tombstoned", message: `${task.id} is ${tombstone.state}`, hint });
}

/** Committing such a task's folder would put conflict markers, an oversized file or the loss of records into history. */
export function refusalOfDamage(task: Task): Unreadable | undefined {
  const flaw = task.facts.unreadable.find(({ code }) => code !== "unreadable-finding");
  return flaw &&
    new Unreadable({
      file: pathIn(task, flaw.file),
      line: flaw.line,
      reason: flaw.message,
      hint: flaw.fix,
      code: flaw.code,
    });
}

/** Brings the task's rows in the shared tables in line with the draft, and turns the draft into a change. */
export function wrapUp(
  desk: Desk,
  before: TaskLocation & Partial<OpenTask>,
  subject: (task: Task) => string,
): { task: OpenTask; change: Change } {
  const task = rereadTask(desk.project.layout, desk.draft, before);
  writeLedgerRow(desk, task);
  writeStepRow(desk, task);
  return { task, change: desk.draft.toChange(subject(task), [task.folder]) };
}

/** Where in history a task's work would begin if it were started now. */
export const originOf = Effect.fnUntraced(function* ({ folder }: TaskLocation, transaction: Transaction) {
  const git = yield* Git;
  const { sha, branch } = yield* git.head;
  const committedIn = !isLocal(folder) && (yield* transaction.commits) ? folder : null;
  return { base: sha, branch, inRepository: yield* git.inRepository, committedIn } satisfies Origin;
});

/** A desk whose draft has the task's waiting records published, since every commit of a task takes them along. */
export const openTaskDesk = Effect.fnUntraced(function* (task: OpenTask) {
  const desk = deskFor(yield* openDesk, task);
  yield* deciding(() => refusalOfDamage(task) ?? publishPending(desk.draft, task));
  return desk;
});

/** What a plan may have to tell. */
export interface Planned {
  readonly proof?: Proof;
  readonly movedTo?: TaskLocation;
}

const advanceSubject = ({ id, state }: Task): string => `chore(harness): advance task ${id} to ${state}`;

/** Locks, reads the task (by default the active one), lets `plan` edit a draft or refuse, and applies the result. */
export const changeTask = Effect.fnUntraced(function* <E, R>(
  reference: string | undefined,
  options: WriteOptions,
  plan: (desk: TaskDesk, transaction: Transaction) => Effect.Effect<Planned | void, E, R>,
  subject: (task: Task) => string = advanceSubject,
) {
  const transaction = yield* (yield* Store).begin(options);
  const before = yield* (yield* Scanner).task(reference);
  yield* deciding(() => refusalOfTombstone(before));
  const desk = yield* openTaskDesk(before);
  const { proof, movedTo }: Planned = (yield* plan(desk, transaction)) ?? {};
  const { task, change } = yield* reading(() => wrapUp(desk, movedTo ?? before, subject));
  return { task, proof, outcome: yield* transaction.apply(change) } satisfies TaskChanged;
}, Effect.scoped);
