// What is ready, claimed or waiting, in words.
import type { Work } from "../app/teams/board.ts";
import type { Claimed, Released } from "../app/teams/claims.ts";
import type { NextStep } from "../app/teams/next.ts";
import type { Found } from "../app/teams/search.ts";
import { oneLine } from "../domain/markdown/inline.ts";
import { commandFor } from "../domain/tasks/location.ts";
import type { Listing } from "../domain/tasks/summary.ts";
import { type Board, teamRecord } from "../domain/teams/board.ts";
import { holderOf } from "../domain/teams/claims.ts";
import { firstFew } from "../domain/text.ts";
import { BEGIN, taskLine } from "./tasks.ts";
import { nextLines } from "./words.ts";

/** These keep an answer short, however many tasks there are. */
const [MOST_NAMED, MOST_LISTED] = [3, 10];

const idsOf = (tasks: ReadonlyArray<Listing>): Array<string> => tasks.map(({ id }) => id);

/** A task's line in a list, with what it waits for and who has claimed it. */
export const taskLineOn = (board: Board) => (task: Listing): string => {
  const { waitsFor = [], claim } = teamRecord(board, task);
  const waiting = waitsFor.length > 0 ? ` [waits for ${oneLine(waitsFor.join(", "))}]` : "";
  return taskLine(task) + waiting + (claim ? ` [claimed by ${holderOf(claim)}]` : "");
};

/** What to take up, in a work tree that has no open active task. */
function stepAmong({ board, ready, held }: Work): string {
  const claimed = board.tasks.find((task) => board.claimOn(task)?.own);
  if (claimed !== undefined) return `${commandFor({ id: claimed.id }, "task-start")}  # claimed by this work tree`;
  if (ready.length > 0) return `harness next --claim  # ready: ${firstFew(idsOf(ready), MOST_NAMED).join(", ")}`;
  if (held.length === 0) return BEGIN;
  const [begun, another] = held.filter(({ kind }) => kind === "begun");
  if (begun !== undefined && another === undefined) {
    return `${commandFor({ id: begun.id }, "next")}  # nothing is ready, and this ${begun.reason}`;
  }
  const why = firstFew(held.map(({ id, reason }) => `${id} ${reason}`), MOST_NAMED).join("; ");
  return `harness task-list  # nothing is ready: ${oneLine(why)}`;
}

export const nextRecord = ({ task, next, blockers, work }: NextStep) => ({
  task: task ? { id: task.id } : null,
  next: next ?? (work ? stepAmong(work) : BEGIN),
  blockers,
  ...work?.ready.length && { ready: idsOf(work.ready.slice(0, MOST_LISTED)) },
});

export function claimRecord({ task, held }: Claimed) {
  if (task !== undefined) {
    const { id, title, folder } = task;
    return { task: { id, title, folder }, next: commandFor({ id }, "task-start") };
  }
  return {
    task: null,
    next: held.length === 0 ? BEGIN : null,
    message: held.length === 0 ? "No task is ready: none is open." : "No task is ready.",
    open: held.length,
    held: held.slice(0, MOST_LISTED),
  };
}

export function claimLines(claimed: Claimed): Array<string> {
  const { task, message = "", next } = claimRecord(claimed);
  return [
    task ? `Claimed ${task.id}: ${oneLine(task.title)}` : message,
    ...firstFew(claimed.held.map(({ id, reason }) => oneLine(`${id} ${reason}`)), MOST_LISTED).map((one) => `- ${one}`),
    ...nextLines(next ?? undefined),
  ];
}

export const releaseLine = ({ task, hold }: Released): string =>
  `Released ${task.id}. ${hold ? `It ${hold.reason}, so it is not ready.` : "It is ready again."}`;

export const claimRecords = ({ tasks, claimOn }: Board) =>
  tasks.flatMap((task) => {
    const claim = claimOn(task);
    return claim ? { task: task.id, ...claim } : [];
  });

export const claimedLines = (claims: ReturnType<typeof claimRecords>): Array<string> =>
  claims.map((claim) => `claimed: ${claim.task} by ${holderOf(claim)}, since ${oneLine(claim.at)}`);

/** For someone who begins a task out of turn, which they may. */
export function startWarnings(board: Board, task: Listing): Array<string> {
  const { waitsFor = [], claim } = teamRecord(board, task);
  return [
    ...waitsFor.length > 0 ? [`warning: ${task.id} still waits for ${oneLine(waitsFor.join(", "))}`] : [],
    ...claim?.own === false ? [`warning: ${task.id} is claimed by ${claim.worktree}`] : [],
  ];
}

export const hitLines = ({ hits }: Found): Array<string> =>
  hits.map(({ file, line, excerpt }) => `${file}:${line}: ${excerpt}`);

export const searchNotes = ({ hits, total, unreadable }: Found): Array<string> => [
  ...unreadable.map((file) => `warning: ${file} cannot be read, and was not searched`),
  ...total === 0 ? ["Nothing matches."] : [],
  ...total > hits.length ? [`hint: ${hits.length} of ${total} lines. Add a word, or raise --limit.`] : [],
];
