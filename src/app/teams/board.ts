import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import type { Listing } from "../../domain/tasks/summary.ts";
import { boardOf, heldOn, readyOn } from "../../domain/teams/board.ts";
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

/** The tasks that could be taken up now, oldest first, and why the other open ones could not. */
export const surveyWork = Effect.gen(function* () {
  yield* (yield* Store).settle;
  const board = yield* openBoard((yield* (yield* Scanner).summaries).tasks);
  return yield* reading(() => ({ board, ready: readyOn(board).toArray(), held: heldOn(board) }));
});
export type Work = Effect.Success<typeof surveyWork>;

/** A board that can answer for one task. The others are read only if it depends on any. */
export const boardAround = Effect.fnUntraced(function* (task: Listing) {
  const alone = task.links === null;
  return yield* openBoard(alone ? [task] : (yield* (yield* Scanner).summaries).tasks);
});
