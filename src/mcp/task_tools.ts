// The tools that look at tasks, and that move one through its life.
import * as Effect from "effect/Effect";
import { FOR_REAL } from "../app/desk.ts";
import { readHandoff } from "../app/handoff/handoff.ts";
import { briefOnProject } from "../app/project/brief.ts";
import { checkProject } from "../app/project/inspect.ts";
import { examineTask } from "../app/proof/gather.ts";
import type { TaskChanged } from "../app/tasks/change_task.ts";
import { blockTask, completeTask, logTask, setTaskPhase, startTask, submitTask } from "../app/tasks/lifecycle.ts";
import { listSummaries } from "../app/tasks/list.ts";
import { startOrResume } from "../app/tasks/start.ts";
import { boardAround } from "../app/teams/board.ts";
import { claimTask, releaseTask } from "../app/teams/claims.ts";
import { nextStep } from "../app/teams/next.ts";
import { searchProject } from "../app/teams/search.ts";
import { listingOf } from "../domain/tasks/summary.ts";
import { briefLines } from "../present/brief.ts";
import { checkLines, FEW } from "../present/diagnostics.ts";
import { activeLines, activeRecord, gateLines, gateRecord, workLines } from "../present/standing.ts";
import { changedStep, listingWarnings, startedStep } from "../present/tasks.ts";
import {
  claimLines,
  hitLines,
  nextRecord,
  releaseLine,
  searchNotes,
  startWarnings,
  taskLineOn,
} from "../present/teams.ts";
import { type Step, stepLines } from "../present/words.ts";
import { Workspace } from "../services/workspace.ts";
import { listed, stepped } from "./answer.ts";
import type { InputOf } from "./tools.ts";

const changed = Effect.map((change: TaskChanged) => stepped(changedStep(change)));

function begun(started: TaskChanged, step: Step) {
  const task = listingOf(started.task);
  return Effect.map(boardAround(task), (board) => ({ lines: [...startWarnings(board, task), ...stepLines(step)] }));
}

export const TASK_TOOLS = {
  "start": Effect.fnUntraced(function* ({ name, ...rest }: InputOf<"start">) {
    const wanted = { ...rest, id: name, longRunning: false };
    const { resumed, ...started } = yield* startOrResume(wanted, undefined, FOR_REAL);
    return yield* begun(started, startedStep(started, resumed, (yield* Workspace).project));
  }),

  "next": Effect.fnUntraced(function* ({ task, claim }: InputOf<"next">) {
    if (!claim) return { lines: [nextRecord(yield* nextStep(task)).next] };
    const claimed = yield* claimTask(task);
    return { lines: claimLines(claimed), failed: claimed.task === undefined };
  }),

  "task-release": ({ task }: InputOf<"task-release">) =>
    Effect.map(releaseTask(task), (released) => ({ lines: [releaseLine(released)] })),

  "search": ({ words, limit }: InputOf<"search">) =>
    Effect.map(searchProject(words, limit), (found) => ({ lines: [...hitLines(found), ...searchNotes(found)] })),

  "status": Effect.fnUntraced(function* (input: InputOf<"status">) {
    const { task, proof, handoff } = yield* readHandoff(input.task);
    return { lines: activeLines(activeRecord(task, proof)).toSpliced(1, 0, ...workLines(handoff, [])) };
  }),

  "brief": () => Effect.map(briefOnProject, (brief) => ({ lines: briefLines(brief) })),

  "task-list": Effect.fnUntraced(function* (input: InputOf<"task-list">) {
    const { tasks, problems, board } = yield* listSummaries(input);
    const warnings = listingWarnings(tasks, problems);
    const { lines } = listed(tasks.map(taskLineOn(board)), input.limit);
    return { lines: [...lines, ...warnings.length > 0 ? listed(warnings, FEW).lines : []] };
  }),

  "task-start": ({ task }: InputOf<"task-start">) =>
    Effect.flatMap(startTask(task, {}, FOR_REAL), (started) => begun(started, changedStep(started))),
  "task-log": (input: InputOf<"task-log">) => changed(logTask(input.task, input, FOR_REAL)),
  "task-block": (input: InputOf<"task-block">) => changed(blockTask(input.task, input, FOR_REAL)),
  "task-review": (input: InputOf<"task-review">) => changed(submitTask(input.task, input, FOR_REAL)),
  "task-complete": ({ task }: InputOf<"task-complete">) => changed(completeTask(task, {}, FOR_REAL)),
  "task-phase": ({ task, phase, state, evidence }: InputOf<"task-phase">) =>
    changed(setTaskPhase(task, phase, { state, evidenceStatus: evidence }, FOR_REAL)),

  "gate": Effect.fnUntraced(function* (input: InputOf<"gate">) {
    const { task, proof } = yield* examineTask(input.task);
    const verdict = gateRecord(task, proof);
    return { lines: gateLines(verdict), failed: verdict.quality === "BLOCKED" };
  }),

  "check": Effect.fnUntraced(function* ({ all = false }: InputOf<"check">) {
    const profile = "target-project";
    const inspection = yield* checkProject({ profile, strict: false });
    return {
      lines: checkLines(inspection, profile, all, all ? Infinity : FEW),
      failed: inspection.failures.length > 0,
    };
  }),
};
