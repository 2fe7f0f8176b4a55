import { reading } from "../../domain/errors.ts";
import { planTaskFiles } from "../../domain/migration/task_files.ts";
import type { WriteOptions } from "../desk.ts";
import { changeTask } from "../tasks/change_task.ts";

/** Gives an older task the files that it lacks. Those that it has stay as they are. */
export const migrateTask = (reference: string | undefined, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    ({ draft, task, project }) => reading(() => planTaskFiles(draft, task, project.locale)),
    ({ id }) => `chore(harness): add the missing files of task ${id}`,
  );
