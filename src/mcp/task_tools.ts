// The tools that look at tasks, and that move one through its life.
import * as Effect from "effect/Effect";
import { readHandoff } from "../app/handoff/handoff.ts";
import { briefOnProject } from "../app/project/brief.ts";
import { checkProject } from "../app/project/inspect.ts";
import { examineActiveTask, examineTask } from "../app/proof/gather.ts";
import type { TaskChanged } from "../app/tasks/change_task.ts";
import { blockTask, completeTask, logTask, setTaskPhase, startTask, submitTask } from "../app/tasks/lifecycle.ts";
import { listSummaries } from "../app/tasks/list.ts";
import { startOrResume } from "../app/tasks/start.ts";
import { coach } from "../domain/gate/next_step.ts";
import { briefLines } from "../present/brief.ts";
import { checkLines, FEW } from "../present/diagnostics.ts";
import { activeLines, activeRecord, gateLines, gateRecord, workLines } from "../present/standing.ts";
import { BEGIN, changedStep, listingWarnings, startedStep, taskLine } from "../present/tasks.ts";
import { Workspace } from "../services/workspace.ts";
import { FOR_REAL, listed, stepped } from "./answer.ts";
import type { InputOf } from "./tools.ts";

const changed = Effect.map((change: TaskChanged) => stepped(changedStep(change)));

export const TASK_TOOLS = {
  "start": Effect.fnUntraced(function* ({ name, budget, ...rest }: InputOf<"start">) {
    const wanted = {
      ...rest,
      id: name,
      budget: budget ?? "simple",
      anyBudget: budget === undefined,
      longRunning: false,
    };
    const { resumed, ...started } = yield* startOrResume(wanted, undefined, FOR_REAL);
    return stepped(startedStep(started, resumed, (yield* Workspace).project));
  }),

  "next": Effect.fnUntraced(function* ({ task }: InputOf<"next">) {
    const examined = task === undefined ? yield* examineActiveTask : yield* examineTask(task);
    return { lines: [(examined && coach(examined.task, examined.proof).next) ?? BEGIN] };
  }),

  "status": Effect.fnUntraced(function* (input: InputOf<"status">) {
    const { task, proof, handoff } = yield* readHandoff(input.task);
    return { lines: activeLines(activeRecord(task, proof)).toSpliced(1, 0, ...workLines(handoff, [])) };
  }),

  "brief": () => Effect.map(briefOnProject, (brief) => ({ lines: briefLines(brief) })),

  "task-list": Effect.fnUntraced(function* (input: InputOf<"task-list">) {
    const { tasks, problems } = yield* listSummaries(input);
    const warnings = listingWarnings(tasks, problems);
    const { lines } = listed(tasks.map(taskLine), input.limit);
    return { lines: [...lines, ...warnings.length > 0 ? listed(warnings, FEW).lines : []] };
  }),

  "task-start": ({ task }: InputOf<"task-start">) => changed(startTask(task, {}, FOR_REAL)),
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
