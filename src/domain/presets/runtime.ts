// The module that a script may import as `runtime.module`. Its data is inside it, so it needs no permission.
import { migrationOf } from "../migration/gaps.ts";
import { taskRecord } from "../reports/task_record.ts";
import { archiveBlockReason } from "../tasks/archivable.ts";
import { undated } from "../tasks/location.ts";
import type { Task } from "../tasks/task.ts";

/** `path` is where the script sees the task. */
export function runtimeTask(task: Task, path: string) {
  const { id, shortId, title, state, budget, closeoutStatus, reviewStatus, module } = task;
  const { taskQueues, risks, materialsReady, reviewConfirmation, deletionState, taskPreset } = taskRecord(task);
  return {
    ...{ id, shortId, legacyId: undated(shortId), title, state, budget, closeoutStatus, taskQueues, risks },
    ...{ materialsReady, reviewStatus, reviewConfirmation, deletionState, taskPreset, module, path, localPath: path },
    migration: migrationOf(task),
    archiveBlockReason: archiveBlockReason(task),
  };
}

export type RuntimeTask = ReturnType<typeof runtimeTask>;

export const runtimeSource = (tasks: ReadonlyArray<RuntimeTask>, projectRoot: string): string =>
  `const data = ${JSON.stringify(JSON.stringify(tasks))};
const reasons = new Map(JSON.parse(data).map((task) => [task.id, task.archiveBlockReason]));

export const normalizePresetRuntimeTarget = () => ({ projectRoot: ${JSON.stringify(projectRoot)} });

export const collectPresetRuntimeTasks = (_project, { includeArchived = false } = {}) =>
  JSON.parse(data).filter((task) => includeArchived || task.deletionState !== "archived");

export const presetRuntimeArchiveBlockReason = (task) => reasons.get(task.id) ?? "it is outside this script's reads";
`;
