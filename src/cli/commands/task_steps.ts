// The commands that move a task on by one step, and take nothing but a note.
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { blockTask, completeTask, logTask, reopenTask, startTask, submitTask } from "../../app/tasks/lifecycle.ts";
import { describe } from "../describe.ts";
import { note, task, text, writes } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { presentTask } from "../print/change.ts";

type Step = typeof submitTask | typeof logTask | typeof startTask | typeof completeTask;

const step = (name: string, take: Step, description: string, example: string) =>
  Command.make(name, { task, ...note, ...writes }, (typed) => {
    const input = taskAndProject(typed);
    return Effect.gen(function* () {
      const changed = yield* take(input.task, input, input);
      if (take === startTask) {
        yield* (yield* Effect.promise(() => import("../print/start_warnings.ts"))).warnOfStart(changed);
      }
      return changed;
    }).pipe(inProject(input), Effect.flatMap(presentTask(name, input.json)));
  })
    .pipe(describe(description, `harness ${name} fix-login ${example}`.trim()));

export const taskStart = step("task-start", startTask, "Start a task, or take it back to work", "");
export const taskLog = step("task-log", logTask, "Add to a task's log", '--message "Found the cause"');
export const taskBlock = step("task-block", blockTask, "Say that a task cannot go on", '--message "Needs an API key"');
export const taskReview = step("task-review", submitTask, "Submit a task for review", '--message "Retries once"');
export const taskComplete = step("task-complete", completeTask, "Close a task, if nothing blocks it", "");

export const taskReopen = Command.make(
  "task-reopen",
  { task, ...note, reason: text("reason", "The same as --message"), ...writes },
  (typed) => {
    const input = taskAndProject(typed);
    const reason = input.reason ?? input.message;
    return reopenTask(input.task, { ...input, message: reason }, input).pipe(
      inProject(input),
      Effect.flatMap(presentTask("task-reopen", input.json, ({ task }) => (
        { taskId: task.id, deletionState: "active", reason: reason ?? "reopened" }
      ))),
    );
  },
).pipe(describe(
  "Take a done task back to work, or lift a task's tombstone",
  'harness task-reopen fix-login --reason "It came back"',
));
