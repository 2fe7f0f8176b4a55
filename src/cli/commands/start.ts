import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { startOrResume } from "../../app/tasks/start.ts";
import { Workspace } from "../../services/workspace.ts";
import { startedStep } from "../../present/tasks.ts";
import { stepLines } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { argument, text, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { newTaskFlags } from "../new_task_flags.ts";
import { printLines } from "../output.ts";
import { isDryRun, presentTask } from "../print/change.ts";
import { warnOfStart } from "../print/start_warnings.ts";

export const start = Command.make(
  "start",
  {
    id: argument("name", "A short name. The active task's name again goes on with that task"),
    ...newTaskFlags("simple"),
    context: text("context", "What someone who takes over should know"),
    ...writes,
  },
  (input) =>
    Effect.gen(function* () {
      const wanted = { ...input, local: input.local || input.noLocalFiles };
      const { resumed, ...changed } = yield* startOrResume(wanted, input.context, input);
      yield* warnOfStart(changed);
      if (input.json || isDryRun(changed.outcome)) {
        return yield* presentTask("start", input.json, () => ({ resumed }))(changed);
      }
      yield* printLines(stepLines(startedStep(changed, resumed, (yield* Workspace).project)));
    }).pipe(inProject(input, "anywhere")),
).pipe(describe(
  "Create a task, start it and make it the active one. It needs no init",
  'harness start fix-login --plan "Retry once on a timeout"',
  "harness start csv-export --budget standard",
));
