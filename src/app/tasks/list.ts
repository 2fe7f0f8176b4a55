import * as Effect from "effect/Effect";
import { matchesFilter, type TaskFilter } from "../../domain/tasks/filter.ts";
import { Scanner, type ScanOptions } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { listingOf } from "../../domain/tasks/summary.ts";

export const listTasks = Effect.fn("listTasks")(function* (filter: TaskFilter, options: ScanOptions) {
  yield* (yield* Store).settle;
  const { tasks, problems } = yield* (yield* Scanner).all(options);
  return {
    tasks: tasks.filter((task) => matchesFilter(listingOf(task), filter)),
    problems,
    modules: (yield* Workspace).project.modules,
  };
});

/** The same with only a summary of each task, which is quicker. */
export const listSummaries = Effect.fn("listSummaries")(function* (filter: TaskFilter) {
  yield* (yield* Store).settle;
  const { tasks, problems } = yield* (yield* Scanner).summaries;
  return { tasks: tasks.filter((task) => matchesFilter(task, filter)), problems };
});
