import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { baseName } from "../../domain/project/paths.ts";
import { DATED } from "../../domain/tasks/location.ts";
import { type Listing, listingOf } from "../../domain/tasks/summary.ts";
import { boardOf, heldOn, readyOn } from "../../domain/teams/board.ts";
import { findAmong, namesOfFolder, referencesOf } from "../../domain/teams/graph.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { WorkTrees } from "../../services/work_trees.ts";
import { Workspace } from "../../services/workspace.ts";

/** Sets all of the project's tasks beside what the clone's work trees say of them now. */
export const openBoard = Effect.fnUntraced(function* (tasks: ReadonlyArray<Listing>) {
  const { layout } = (yield* Workspace).project;
  const trees = yield* (yield* WorkTrees).all;
  return yield* reading(() => boardOf(layout, tasks, trees));
});

export const allTasks = Effect.flatMap(Scanner, ({ summaries }) => Effect.map(summaries, ({ tasks }) => tasks));

/** The tasks that could be taken up now, oldest first, and why the other open ones could not. */
export const surveyWork = Effect.gen(function* () {
  yield* (yield* Store).settle;
  const board = yield* openBoard(yield* allTasks);
  return yield* reading(() => ({ board, ready: readyOn(board).toArray(), held: heldOn(board) }));
});
export type Work = Effect.Success<typeof surveyWork>;

/** The tasks that go by these names, read on their own. It is all tasks where a name leads to none, or on to a successor. */
export const tasksCalled = Effect.fnUntraced(function* (names: ReadonlyArray<string>) {
  if (names.length === 0) return [];
  const wanted = new Set(names.map(baseName));
  const only = (folder: string): boolean =>
    !DATED.test(baseName(folder)) || namesOfFolder(folder).some((name) => wanted.has(name));
  const tasks = (yield* (yield* Scanner).all({ full: false, only })).tasks.map(listingOf);
  const suffice = names.map(findAmong(tasks)).every((task) => task !== undefined && !task.links?.supersededBy);
  return suffice ? tasks : yield* allTasks;
});

/** What a board needs in order to answer for one task: the task, and those that it depends on. */
export const tasksAround = (task: Listing) =>
  Effect.map(
    tasksCalled(referencesOf(task)),
    (others): Array<Listing> => [task, ...others.filter(({ folder }) => folder !== task.folder)],
  );

export const boardAround = (task: Listing) => Effect.flatMap(tasksAround(task), openBoard);
