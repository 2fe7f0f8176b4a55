// Taking a ready task for oneself, and giving it back. Neither makes a commit.
import * as Effect from "effect/Effect";
import { BadUsage, reading, refuse } from "../../domain/errors.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { type Listing, listingOf } from "../../domain/tasks/summary.ts";
import { heldOn, readyOn } from "../../domain/teams/board.ts";
import { claimedIds, claimPath, planClaim } from "../../domain/teams/claims.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { WorkTrees } from "../../services/work_trees.ts";
import { Workspace } from "../../services/workspace.ts";
import { openDesk } from "../desk.ts";
import { allTasks, boardAround, openBoard, tasksAround, tasksCalled } from "./board.ts";

/** The scan comes before the clone's lock, so that work trees wait for each other only while claims are read. */
const lockedBoard = Effect.fnUntraced(function* <E, R>(
  reference: string | undefined,
  candidates: Effect.Effect<ReadonlyArray<Listing>, E, R>,
) {
  const transaction = yield* (yield* Store).begin({ dryRun: false, commits: false });
  const scanner = yield* Scanner;
  const named = reference === undefined ? undefined : listingOf(yield* scanner.task(reference));
  const tasks = named ? yield* tasksAround(named) : yield* candidates;
  yield* (yield* WorkTrees).lock;
  return { transaction, named, board: yield* openBoard(tasks) };
});

/** Claims the named task, or else the oldest ready one. With none ready, `task` is `undefined` and `held` says why. */
export const claimTask = Effect.fn("claimTask")(function* (reference: string | undefined) {
  const { transaction, named, board } = yield* lockedBoard(reference, allTasks);
  const hold = named && (yield* reading(() => board.holdOn(named)));
  if (named && hold) {
    return yield* refuse("task-not-ready", `${named.id} ${hold.reason}`, "See what is: harness task-list --ready");
  }
  const task = named ?? (yield* reading(() => readyOn(board).find(() => true)));
  if (task === undefined) return { task, held: yield* reading(() => heldOn(board)) };
  const { draft, now } = yield* openDesk;
  yield* transaction.apply(
    yield* reading(() => {
      planClaim(draft, task, now);
      return draft.toChange(undefined);
    }),
  );
  return { task, held: [] };
}, Effect.scoped);
export type Claimed = Effect.Success<ReturnType<typeof claimTask>>;

const claimedHere = Effect.flatMap(
  Workspace,
  ({ reader }) => Effect.flatMap(reading(() => claimedIds(reader)), tasksCalled),
);

/** Releases the claim on the named task, or else this work tree's only one. Another work tree's takes `force`. */
export const releaseTask = Effect.fn("releaseTask")(function* (reference: string | undefined, force = false) {
  const { named, board } = yield* lockedBoard(reference, claimedHere);
  const own = yield* reading(() => board.tasks.filter((task) => board.claimOn(task)?.own));
  if (named === undefined && own.length > 1) {
    const message = `This work tree has claimed ${own.length} tasks`;
    return yield* new BadUsage({ message, hint: `Name one: ${own.map(({ id }) => id).join(", ")}` });
  }
  const task = named ?? own[0];
  const claim = task && (yield* reading(() => board.claimOn(task)));
  if (task === undefined || claim === undefined) {
    const message = task ? `${task.id} is not claimed` : "This work tree has claimed no task";
    return yield* refuse("not-claimed", message, "See the claims with: harness status");
  }
  if (!claim.own && !force) {
    const hint = `${commandFor({ id: task.id }, "task-release", "--force")}  # if no one works on it there`;
    return yield* refuse("claimed-elsewhere", `${task.id} is claimed by ${claim.worktree}`, hint);
  }
  yield* (yield* WorkTrees).removeLocal(claim.worktree, claimPath(task));
  const after = yield* boardAround(task);
  return { task, claim, hold: yield* reading(() => after.holdOn(task)) };
}, Effect.scoped);
export type Released = Effect.Success<ReturnType<typeof releaseTask>>;
