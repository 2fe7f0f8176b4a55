import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { startOrResume } from "../../app/tasks/start.ts";
import { likelyNextStep } from "../../domain/gate/next_step.ts";
import { isLocal, LOCAL_FOLDER } from "../../domain/project/layout.ts";
import { Workspace } from "../../services/workspace.ts";
import { describe } from "../describe.ts";
import { argument, text, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { newTaskFlags } from "../new_task_flags.ts";
import { isDryRun, noCommitNote, presentTask } from "../present_change.ts";
import { presentStep } from "../present_step.ts";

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
      const budget = { budget: input.budget ?? "simple", anyBudget: input.budget === undefined };
      const wanted = { ...input, ...budget, local: input.local || input.noLocalFiles };
      const { resumed, ...changed } = yield* startOrResume(wanted, input.context, input);
      const { task, outcome } = changed;
      if (input.json || isDryRun(outcome)) return yield* presentTask("start", input.json, () => ({ resumed }))(changed);
      const { root, localFolder } = (yield* Workspace).project;
      const outside = isLocal(task.folder) && !localFolder.startsWith(`${root}/`);
      const where = outside ? ` ${LOCAL_FOLDER} stands for ${localFolder}.` : "";
      const headline = resumed
        ? `Resumed ${task.id}.`
        : `Started ${task.id} (${task.budget}). ${noCommitNote(outcome) ?? ""}`.trimEnd();
      yield* presentStep(false, headline + where, {}, likelyNextStep(task));
    }).pipe(inProject(input, "anywhere")),
).pipe(describe(
  "Create a task, start it and make it the active one. It needs no init",
  'harness start fix-login --plan "Retry once on a timeout"',
  "harness start csv-export --budget standard",
));
