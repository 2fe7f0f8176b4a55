import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { reading, Refused } from "../../domain/errors.ts";
import type { NewTask } from "../../domain/lifecycle/create.ts";
import { Git } from "../../services/git.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { wrapUpAll } from "./change_task.ts";
import { draftNewTask, orderTask } from "./create.ts";
import { listOfTasks, readTaskList } from "./task_list_file.ts";
import { draftDependencies } from "../teams/depend.ts";

const readEntries = Effect.fnUntraced(function* (file: string) {
  const Entries = listOfTasks(
    Schema.Struct({
      id: Schema.NonEmptyString,
      title: Schema.optionalKey(Schema.String),
      dependsOn: Schema.optionalKey(Schema.Union([Schema.String, Schema.Array(Schema.String)])),
    }),
  );
  const List = Schema.Union([Entries, Schema.Struct({ tasks: Entries })]);
  const list = yield* readTaskList(file, List, '[{"id": "fix-login", "title": "Retry once"}], with one task or more');
  return "tasks" in list ? list.tasks : list;
});

/** Makes all of a file's tasks in one commit, or none. What an entry does not say is taken from `shared`. */
export const createTasks = Effect.fn("createTasks")(function* (file: string, shared: NewTask, options: WriteOptions) {
  const entries = yield* readEntries(file);
  const orders = yield* Effect.forEach(
    entries,
    ({ id, title }) => orderTask({ ...shared, id, title: title || shared.title, dependsOn: [] }),
  );
  const transaction = yield* (yield* Store).begin({ ...options, ...shared.local && { commits: false } });
  const desk = yield* openDesk;
  const git = yield* Git;
  // Asked once, since each answer takes a process.
  const identity = yield* Effect.cached(git.identity);
  const drafted = yield* Effect.forEach(
    orders,
    (order, index) =>
      Effect.catchTag(
        Effect.provideService(draftNewTask(desk, order), Git, { ...git, identity }),
        "Refused",
        ({ code, message, hint }) =>
          Effect.fail(new Refused({ code, message: `${file}, task ${index + 1}: ${message}`, hint })),
      ),
  );
  // An entry may name a later one, and a name in the list means that entry even if an older task has it too.
  const idsByName = new Map(drafted.map(({ location }, index) => [entries[index]?.id, location.id]));
  yield* draftDependencies(
    desk,
    drafted.map(({ location }, index) => ({
      task: location,
      add: [
        ...shared.dependsOn ?? [],
        ...[entries[index]?.dependsOn ?? []].flat().map((name) => idsByName.get(name) ?? name),
      ],
    })),
  );
  const subject = `chore(harness): register ${drafted.length} tasks`;
  const { tasks, change } = yield* reading(() =>
    wrapUpAll(desk, drafted.map(({ location }) => location), () => subject)
  );
  return { tasks, outcome: yield* transaction.apply(change) };
}, Effect.scoped);
