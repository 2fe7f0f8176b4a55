import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { createTask } from "../../app/tasks/create.ts";
import { isWithin } from "../../domain/project/paths.ts";
import { describe } from "../describe.ts";
import { optionalArgument, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { changeRecords, isDryRun, presentTask } from "../print/change.ts";
import { newTaskFlags } from "../new_task_flags.ts";

export const newTask = Command.make(
  "new-task",
  {
    id: optionalArgument("name", "A short name. Today's date is put before it. By default it is made from the title"),
    ...newTaskFlags("standard"),
    ...writes,
  },
  (input) => {
    // A lone argument that looks like a path is the project, so that `new-task --title X .` works.
    const lonePath = input.folder === undefined && input.target === undefined && input.title !== undefined &&
      /^\.|[\\/]/.test(input.id ?? "");
    const [id, folder] = lonePath ? [undefined, input.id] : [input.id, input.folder];
    return createTask(
      { ...input, id, budget: input.budget ?? "standard", local: input.local || input.noLocalFiles },
      input,
    ).pipe(
      inProject({ ...input, folder }),
      Effect.flatMap(presentTask("new-task", input.json, ({ task, outcome }, whole) => ({
        dryRun: isDryRun(outcome),
        changes: whole || isDryRun(outcome)
          ? changeRecords(outcome)
          : outcome.files.filter(({ path }) => isWithin(path, task.folder)).map(({ path }) =>
            path.slice(task.folder.length + 1)
          ),
      }))),
    );
  },
).pipe(describe(
  "Create a task",
  'harness new-task fix-login --budget simple --plan "Retry once on a timeout"',
  'harness new-task --title "Export to CSV"',
));
