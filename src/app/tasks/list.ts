import * as Effect from "effect/Effect";
import { matchesFilter, type TaskFilter } from "../../domain/tasks/filter.ts";
import { Scanner, type ScanOptions } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";

export const listTasks = Effect.fn("listTasks")(function* (filter: TaskFilter, options: ScanOptions) {
  yield* (yield* Store).settle;
  const { tasks, problems } = yield* (yield* Scanner).all(options);
  return {
    tasks: tasks.filter((task) => matchesFilter(task, filter)),
    problems,
    modules: (yield* Workspace).project.modules,
  };
});
