import * as Command from "effect/cli/Command";
import { addCapability } from "./commands/add_capability.ts";
import { check } from "./commands/check.ts";
import { init } from "./commands/init.ts";
import { newTask } from "./commands/new_task.ts";
import { reviewConfirm } from "./commands/review_confirm.ts";
import { status } from "./commands/status.ts";
import { taskIndex } from "./commands/task_index.ts";
import { taskList } from "./commands/task_list.ts";
import { taskPhase } from "./commands/task_phase.ts";
import { taskBlock, taskComplete, taskLog, taskReopen, taskReview, taskStart } from "./commands/task_steps.ts";
import { describe } from "./describe.ts";

export const harness = Command.make("harness").pipe(
  Command.withSubcommands([
    { group: "Set up", commands: [init, addCapability] },
    { group: "Work on a task", commands: [newTask, taskStart, taskLog, taskPhase, taskBlock] },
    { group: "Finish it", commands: [taskReview, reviewConfirm, taskComplete, taskReopen] },
    { group: "Read", commands: [status, check, taskList, taskIndex] },
  ]),
  describe(
    'Makes a coding agent\'s "done" provable.',
    "harness init",
    "harness new-task fix-login --budget simple",
    "harness task-start fix-login",
    'harness task-complete fix-login --message "Retries once on a timeout"',
    "harness task-start --help",
  ),
);
