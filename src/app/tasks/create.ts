import * as Effect from "effect/Effect";
import { deciding, reading } from "../../domain/errors.ts";
import { type NewTask, planNewTask } from "../../domain/lifecycle/create.ts";
import { Git } from "../../services/git.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { type TaskChanged, wrapUp } from "./change_task.ts";

export const createTask = Effect.fn("createTask")(function* (wanted: NewTask, options: WriteOptions) {
  const transaction = yield* (yield* Store).begin(options);
  const creator = yield* (yield* Git).identity;
  const desk = yield* openDesk;
  const location = yield* deciding(() => planNewTask(desk, wanted, creator && `${creator.name} <${creator.email}>`));
  const { task, change } = yield* reading(() =>
    wrapUp(desk, location, ({ id }) => `chore(harness): register task ${id}`)
  );
  return { task, outcome: yield* transaction.apply(change) } satisfies TaskChanged;
}, Effect.scoped);
