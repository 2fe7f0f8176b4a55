// Superseding, deleting and archiving tasks, and bringing them back.
import * as Effect from "effect/Effect";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { refusalByGate } from "../../domain/gate/gate.ts";
import type { Desk, TaskDesk } from "../../domain/lifecycle/edit.ts";
import { dropRows } from "../../domain/lifecycle/tables.ts";
import { removeStepRow } from "../../domain/modules/tables.ts";
import { filesBelow } from "../../domain/project/reader.ts";
import { deactivate } from "../../domain/tasks/active.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { type OpenTask, pathIn } from "../../domain/tasks/task.ts";
import { refusalOfRelease } from "../../domain/tombstones/places.ts";
import {
  archiveRows,
  type Burial,
  isBuriedAs,
  linkSuccessor,
  planBurial,
  planReturn,
} from "../../domain/tombstones/plan.ts";
import * as rules from "../../domain/tombstones/rules.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { gatherProof } from "../proof/gather.ts";
import { recordable } from "../records/notes.ts";
import { changeAnyTask, openTaskDesk, refusalOfDamage, refusalOfTombstone, wrapUpAll } from "./change_task.ts";
import { dropClaim } from "../../domain/teams/claims.ts";
import { refusalOfCycle } from "../../domain/teams/depend.ts";
import { refusalOfOrphaning } from "../../domain/teams/waiting.ts";

const reasonOr = (typed: string | undefined, otherwise: string) =>
  typed === undefined ? Effect.succeed(otherwise) : recordable("reason", typed);

/** Takes the task out of the plan of the one that had replaced it, if that one is still there. */
const unlinkSuccessor = Effect.fnUntraced(function* (desk: TaskDesk) {
  const id = desk.task.facts.plan.tombstone?.supersededBy;
  if (!id) return;
  const successor = yield* (yield* Scanner).task(id).pipe(
    Effect.catchTag(["TaskNotFound", "TaskAmbiguous", "Refused"], () => Effect.succeed(undefined)),
  );
  if (successor !== undefined) {
    yield* deciding(() => refusalOfDamage(successor) ?? linkSuccessor(desk, successor, false));
  }
});

const drop = Effect.fnUntraced(function* (desk: TaskDesk, burial: Burial, consent: rules.Consent) {
  const { task } = desk;
  if (isBuriedAs(task, burial)) {
    const message = `${task.id} is ${burial.state} already`;
    return yield* new Refused({
      code: "task-tombstoned",
      message,
      hint: `To undo that: ${commandFor(task, "task-reopen")}`,
    });
  }
  yield* deciding(() => rules.refusalOfDropping(task, consent));
  yield* unlinkSuccessor(desk);
  const reason = yield* reasonOr(consent.reason, burial.reason);
  return { movedTo: yield* deciding(() => planBurial(desk, { ...burial, reason, operator: consent.deletedBy })) };
});

export const supersedeTask = (
  reference: string,
  by: string | undefined,
  consent: rules.Consent,
  options: WriteOptions,
) =>
  changeAnyTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      if (by === undefined) {
        const hint = commandFor({ id: desk.task.id }, "task-supersede", "--by <the task that replaces it>");
        return yield* new Refused({ code: "bad-successor", message: "No task is named to replace it", hint });
      }
      const successor = yield* (yield* Scanner).task(by);
      yield* deciding(() => rules.refusalOfSuccessor(desk.task, successor) ?? refusalOfDamage(successor));
      const action = `task-supersede: superseded by ${successor.id}`;
      const burial = { state: "superseded", action, reason: "superseded", supersededBy: successor.id } as const;
      const planned = yield* drop(desk, burial, consent);
      yield* deciding(() => refusalOfCycle(desk, [successor]) ?? linkSuccessor(desk, successor, true));
      return planned;
    }),
    ({ id }) => `chore(harness): supersede task ${id}`,
  );

export const softDeleteTask = (reference: string, consent: rules.Consent, options: WriteOptions) =>
  changeAnyTask(
    reference,
    options,
    (desk) => drop(desk, { state: "soft-deleted", action: "task-delete --soft", reason: "soft-delete" }, consent),
    ({ id }) => `chore(harness): task-delete --soft ${id}`,
  );

export const eraseTask = Effect.fn("eraseTask")(
  function* (reference: string, consent: rules.Consent, options: WriteOptions) {
    const transaction = yield* (yield* Store).begin(options);
    const task = yield* (yield* Scanner).task(reference);
    // Waiting records are published into the folder, and so go with it.
    const desk = yield* openTaskDesk(task);
    const files = yield* reading(() => filesBelow(desk.draft, task.folder));
    yield* deciding(() => refusalOfTombstone(task) ?? rules.refusalOfErasing(task, files, consent));
    const { tasks } = yield* (yield* Scanner).summaries;
    yield* deciding(() => refusalOfOrphaning(task, tasks));
    const reason = yield* reasonOr(consent.reason, "");
    const change = yield* reading(() => {
      for (const file of files) desk.draft.remove(pathIn(task, file));
      deactivate(desk.draft, task);
      dropClaim(desk.draft, task);
      dropRows(desk, task);
      removeStepRow(desk, task);
      // Nothing else is left to say why.
      const body = `${reason}\n\nDeleted by: ${consent.deletedBy}`;
      return desk.draft.toChange(`chore(harness): hard delete task ${task.id}\n\n${body}`, [task.folder]);
    });
    return { task, reason, outcome: yield* transaction.apply(change) };
  },
  Effect.scoped,
);

export interface Archiving {
  readonly reason?: string | undefined;
  readonly archivedBy?: string | undefined;
  readonly archiveField: ReadonlyArray<string>;
  readonly release?: string | undefined;
  readonly batch: boolean;
}

/** Archiving must not spare a task of ours the gate that completing it would have to pass. */
const passesGate = Effect.fnUntraced(function* (task: OpenTask) {
  if (!task.marked || task.closeoutStatus === "closed") return;
  const proof = yield* gatherProof(task);
  yield* deciding(() => refusalByGate(task, proof, "complete"));
});

/** Archives all of the tasks, or none. */
export const archiveTasks = Effect.fn("archiveTasks")(
  function* (references: ReadonlyArray<string>, request: Archiving, options: WriteOptions) {
    const { release, archivedBy = "", batch } = request;
    const extra = yield* deciding(() => rules.readArchiveFields(request.archiveField));
    if (release !== undefined) yield* deciding(() => refusalOfRelease(release));
    const reason = yield* reasonOr(request.reason, "archive");
    const transaction = yield* (yield* Store).begin(options);
    const found = yield* Effect.forEach(references, (yield* Scanner).task);
    const shared: Desk = yield* openDesk;
    const moved = yield* Effect.forEach(
      new Map(found.map((task) => [task.folder, task])).values(),
      Effect.fnUntraced(function* (task) {
        yield* deciding(() => rules.refusalOfArchiving(task, archivedBy));
        yield* passesGate(task);
        const desk = yield* openTaskDesk(task, shared);
        const fields = [...archiveRows(desk, archivedBy), ...release ? [["Release", release] as const] : [], ...extra];
        const action = batch ? "task-archive-batch" : "task-archive";
        return yield* deciding(() => planBurial(desk, { state: "archived", action, reason, release, fields }));
      }),
    );
    const subject = !batch
      ? `task-archive ${moved[0]?.id}`
      : `archive ${release ? `release ${release}` : moved.length} tasks`;
    const { tasks, change } = yield* reading(() => wrapUpAll(shared, moved, () => `chore(harness): ${subject}`));
    return { tasks, reason, outcome: yield* transaction.apply(change) };
  },
  Effect.scoped,
);

/** Lifts a tombstone. The task is as it was before, and is judged afresh. */
export const bringBack = Effect.fnUntraced(function* (desk: TaskDesk, typed: string | undefined) {
  const reason = yield* reasonOr(typed, "reopened");
  const { survey } = desk.task.facts.sealed === null ? desk.task : yield* gatherProof(desk.task);
  yield* unlinkSuccessor(desk);
  return { movedTo: { ...yield* deciding(() => planReturn(desk, reason)), survey } };
});
