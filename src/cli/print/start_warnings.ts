import * as Effect from "effect/Effect";
import type { TaskChanged } from "../../app/tasks/change_task.ts";
import { boardAround } from "../../app/teams/board.ts";
import { listingOf } from "../../domain/tasks/summary.ts";
import { startWarnings } from "../../present/teams.ts";
import { printNotes } from "../output.ts";

/** Says so if a task that has just been started still waits for others, or is another work tree's. */
export function warnOfStart(changed: TaskChanged) {
  const task = listingOf(changed.task);
  return Effect.flatMap(boardAround(task), (board) => printNotes(startWarnings(board, task)));
}
