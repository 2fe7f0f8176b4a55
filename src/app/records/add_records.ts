// What all the commands that only add to a task's record have in common. They make no commit.
import * as Effect from "effect/Effect";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { deskFor, type TaskDesk } from "../../domain/lifecycle/edit.ts";
import { refusalOfWork } from "../../domain/lifecycle/work.ts";
import type { Survey } from "../../domain/proof/survey.ts";
import { addPending } from "../../domain/records/pending.ts";
import type { Run, Stamp, TaskEvent, Unstamped } from "../../domain/records/schemas.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { openDesk } from "../desk.ts";
import { refusalOfTombstone } from "../tasks/change_task.ts";

export type NewRecord = Unstamped<TaskEvent | Run> & Partial<Pick<Stamp, "id">>;

/** Locks, reads the task, and sets aside the record that `make` comes up with until the task's next commit. */
export const addRecord = Effect.fnUntraced(function* <A extends NewRecord, E, R>(
  reference: string | undefined,
  make: (desk: TaskDesk) => Effect.Effect<A, E, R>,
  options: { readonly evenIfOver?: boolean } = {},
) {
  const transaction = yield* (yield* Store).begin({ dryRun: false, commits: false });
  const desk = deskFor(yield* openDesk, yield* (yield* Scanner).task(reference));
  if (!options.evenIfOver) yield* deciding(() => refusalOfTombstone(desk.task) ?? refusalOfWork(desk.task));
  const record = { ...desk.stamp(), ...yield* make(desk) };
  const { task, change } = yield* reading(() => {
    addPending(desk.draft, desk.task, record);
    return { task: rereadTask(desk.project.layout, desk.draft, desk.task), change: desk.draft.toChange(undefined) };
  });
  yield* transaction.apply(change);
  return { task, record };
}, Effect.scoped);

export const needsRepository = (): Refused =>
  new Refused({
    code: "repository-missing",
    message: "Proof needs a Git repository, and this is none",
    hint: "git init",
  });

export const requireSurvey = (survey: Survey | undefined): Effect.Effect<Survey, Refused> =>
  survey === undefined ? Effect.fail(needsRepository()) : Effect.succeed(survey);
