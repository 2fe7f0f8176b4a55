import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { createTasks } from "../../app/tasks/create_batch.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { required, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { newTaskFlags } from "../new_task_flags.ts";
import { changeRecords, isDryRun, presentOutcome, shortTaskRecord } from "../print/change.ts";

export const newTaskBatch = Command.make(
  "new-task-batch",
  {
    taskList: required(
      "task-list",
      'A JSON file, or - for standard input: [{"id": "…", "title": "…", "dependsOn": ["…"]}]',
    ),
    ...newTaskFlags("standard"),
    ...writes,
  },
  Effect.fnUntraced(function* (input) {
    const shared = { ...input, budget: input.budget ?? "standard", local: input.local || input.noLocalFiles };
    const { tasks, outcome } = yield* createTasks(input.taskList, shared, input).pipe(inProject(input));
    yield* presentOutcome(input.json, outcome, `Created ${counted(tasks.length, "task")}`, {
      dryRun: isDryRun(outcome),
      tasks: tasks.map((task) =>
        input.json ? { ...shortTaskRecord(task), title: task.title, module: task.module } : { id: task.id }
      ),
      changes: input.json || isDryRun(outcome) ? changeRecords(outcome) : [],
    }, tasks[0] && commandFor(tasks[0], "task-start"));
  }),
).pipe(
  describe("Create a list of tasks in one commit", "harness new-task-batch --task-list sprint.json --budget simple"),
);
