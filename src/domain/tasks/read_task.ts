import type { Layout } from "../project/layout.ts";
import type { Reader } from "../project/reader.ts";
import { type CloseoutRow, readCloseoutRows } from "./closeout.ts";
import { readTaskFacts } from "./facts.ts";
import type { TaskLocation } from "./location.ts";
import { deriveTask, type Task } from "./task.ts";

export const closeoutRowOf = (layout: Layout, reader: Reader, { folder }: TaskLocation): CloseoutRow | undefined =>
  readCloseoutRows(layout, reader, folder)[folder];

/** A task as a draft leaves it. What Git said of its confirmation before still holds, since no draft rewrites history. */
export const rereadTask = (layout: Layout, draft: Reader, task: TaskLocation & Partial<Task>): Task =>
  deriveTask(task, readTaskFacts(draft, task.folder), {
    closeoutRow: closeoutRowOf(layout, draft, task),
    audited: task.confirmation?.verdict,
  });
