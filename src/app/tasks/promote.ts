import { deciding, Refused } from "../../domain/errors.ts";
import { writeCloseoutRow } from "../../domain/lifecycle/tables.ts";
import { isLocal } from "../../domain/project/layout.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import type { WriteOptions } from "../desk.ts";
import { changeTask } from "./change_task.ts";
import { refusalOfLocalDependency } from "../../domain/teams/depend.ts";

/** Moves a task from the local store into the committed one. Its id stays. */
export const promoteTask = (reference: string | undefined, options: WriteOptions) =>
  changeTask(reference, options, (desk) =>
    deciding(() => {
      const { task, draft, project: { layout, mode } } = desk;
      if (!isLocal(task.folder)) {
        return new Refused({
          code: "not-local",
          message: `${task.id} is in the committed store already`,
          hint: "There is nothing to do.",
        });
      }
      if (mode === "local") {
        return new Refused({
          code: "no-committed-store",
          message: "This repository has no committed store",
          hint: "harness init",
        });
      }
      const movedTo = { ...task, folder: `${layout.tasksRoot}/${task.shortId}` };
      draft.move(task.folder, movedTo.folder);
      if (task.closeoutStatus === "closed") {
        writeCloseoutRow({ ...desk, task: rereadTask(layout, draft, movedTo) }, "closed");
      }
      return refusalOfLocalDependency(desk, [movedTo]) ?? { movedTo };
    }), ({ id }) => `chore(harness): promote task ${id}`);
