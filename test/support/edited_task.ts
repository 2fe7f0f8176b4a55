import assert from "node:assert/strict";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { locate } from "../../src/domain/tasks/location.ts";
import { rereadTask } from "../../src/domain/tasks/read_task.ts";
import type { Task } from "../../src/domain/tasks/task.ts";
import { dated, taskFiles, type TaskOptions, under } from "./fixtures.ts";
import { memoryReader } from "./memory_reader.ts";

/** By file: its whole text, `null` to delete it, or something in it to replace. */
export type Edits = Readonly<Record<string, string | null | readonly [from: string | RegExp, to: string]>>;

/** The hand-written task "sums" after some edits, read from memory. */
export function editedTask(options: TaskOptions, edits: Edits = {}): Task {
  const files = { ...taskFiles("sums", options) };
  for (const [file, edit] of Object.entries(edits)) {
    const before = files[file];
    if (edit === null) delete files[file];
    else files[file] = typeof edit === "string" ? edit : before?.replace(...edit) ?? "";
    assert.notEqual(files[file], before, `The edit of ${file} changes nothing`);
  }
  const location = locate(layoutV1, { folder: layoutV1.tasksRoot, prefix: "TASKS" }, dated("sums"));
  return rereadTask(layoutV1, memoryReader(under(location.folder, files)), location);
}
