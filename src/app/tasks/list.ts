import * as Effect from "effect/Effect";
import { matchesFilter, type TaskFilter } from "../../domain/tasks/filter.ts";
import { Scanner, type ScanOptions } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { type Listing, listingOf } from "../../domain/tasks/summary.ts";
import { reading } from "../../domain/errors.ts";
import { openBoard } from "../teams/board.ts";

const filtered = Effect.fnUntraced(function* (all: ReadonlyArray<Listing>, filter: TaskFilter) {
  const board = yield* openBoard(all);
  const wanted = (task: Listing) => matchesFilter(task, filter) && !(filter.ready && board.holdOn(task));
  return { board, listings: yield* reading(() => all.filter(wanted)) };
});

export const listTasks = Effect.fn("listTasks")(function* (filter: TaskFilter, options: ScanOptions) {
  yield* (yield* Store).settle;
  const { tasks, problems } = yield* (yield* Scanner).all(options);
  const { board, listings } = yield* filtered(tasks.map(listingOf), filter);
  const folders = new Set(listings.map(({ folder }) => folder));
  return {
    tasks: tasks.filter(({ folder }) => folders.has(folder)),
    board,
    problems,
    modules: (yield* Workspace).project.modules,
  };
});

/** The same with only a summary of each task, which is quicker. */
export const listSummaries = Effect.fn("listSummaries")(function* (filter: TaskFilter) {
  yield* (yield* Store).settle;
  const { tasks, problems } = yield* (yield* Scanner).summaries;
  const { board, listings } = yield* filtered(tasks, filter);
  return { tasks: listings, board, problems };
});
