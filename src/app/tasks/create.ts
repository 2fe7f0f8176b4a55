import * as Effect from "effect/Effect";
import { deciding, reading } from "../../domain/errors.ts";
import { type NewTask, planNewTask } from "../../domain/lifecycle/create.ts";
import type { Desk } from "../../domain/lifecycle/edit.ts";
import { Git } from "../../services/git.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { recordable } from "../records/notes.ts";
import { type TaskChanged, wrapUp } from "./change_task.ts";

/** Writes a new task's files into a draft. `plan` is the wanted one as it was recorded. */
export const draftNewTask = Effect.fnUntraced(function* (desk: Desk, wanted: NewTask) {
  const creator = yield* (yield* Git).identity;
  const plan = wanted.plan === undefined ? undefined : yield* recordable("plan", wanted.plan);
  const location = yield* deciding(() =>
    planNewTask(desk, { ...wanted, plan }, creator && `${creator.name} <${creator.email}>`)
  );
  return { location, plan };
});

export const createTask = Effect.fn("createTask")(function* (wanted: NewTask, options: WriteOptions) {
  const transaction = yield* (yield* Store).begin({ ...options, ...wanted.local && { commits: false } });
  const desk = yield* openDesk;
  const { location } = yield* draftNewTask(desk, wanted);
  const { task, change } = yield* reading(() =>
    wrapUp(desk, location, ({ id }) => `chore(harness): register task ${id}`)
  );
  return { task, outcome: yield* transaction.apply(change) } satisfies TaskChanged;
}, Effect.scoped);
