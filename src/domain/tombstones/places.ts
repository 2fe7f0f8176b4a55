// Where a task's folder goes when it is put away, and where it comes back to.
import { BadUsage, Refused } from "../errors.ts";
import type { Desk } from "../lifecycle/edit.ts";
import { isLocal, type Layout } from "../project/layout.ts";
import { confine, isReservedName, isWithin, joinPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { holdsTask, locate, subfoldersOf, type TaskLocation } from "../tasks/location.ts";
import type { Tombstone } from "../tasks/plan.ts";
import type { Task } from "../tasks/task.ts";

/** Where a task is when it is in no archive. The path in its tombstone counts only if it spells the task's own id. */
export function homeOf(layout: Layout, task: Task): TaskLocation {
  if (!task.archived) return task;
  const [prefix, ...names] = task.id.split("/");
  const root = layout.taskRoots.find((root) => root.prefix === prefix);
  if (root === undefined) return locate(layout, { folder: layout.tasksRoot, prefix: "TASKS" }, task.id);
  const original = confine(task.facts.plan.tombstone?.originalPath ?? "") ?? "";
  const recorded = locate(layout, root, original.slice(root.folder.length + 1));
  if (isWithin(original, root.folder) && recorded.id === task.id) return recorded;
  return locate(layout, root, joinPath(...task.module ? names.toSpliced(1, 0, layout.moduleTasksFolder) : names));
}

/** A local task never leaves the local store, and nothing moves in a layout that has no archives. */
export function restingPlaceOf(layout: Layout, task: Task, state: Tombstone["state"], release?: string): TaskLocation {
  const folder = release && layout.releaseArchives
    ? `${layout.releaseArchives}/${release}/tasks`
    : layout.archives[state];
  return folder === undefined || isLocal(task.folder) ? task : locate(layout, { folder, prefix: "" }, task.id);
}

export function refusalOfRelease(name: string): BadUsage | undefined {
  const usable = /^[\p{L}\p{N}][\p{L}\p{N}._+@-]{0,99}$/u.test(name) && !isReservedName(name) &&
    subfoldersOf([{ name, kind: "folder" }]).length > 0;
  return usable ? undefined : new BadUsage({
    message: `"${name}" cannot name a release's folder`,
    hint: "Use letters, digits, dots and dashes, as in 2.1.0, and no name that Windows reserves.",
  });
}

const tasksBelow = (reader: Reader, folder: string): Array<string> =>
  subfoldersOf(reader.list(folder)).map((name) => `${folder}/${name}`)
    .flatMap((below) => holdsTask(reader.list(below)) ? [below] : tasksBelow(reader, below));

export function moveTask({ draft }: Desk, task: Task, { folder }: TaskLocation): Refused | undefined {
  if (folder === task.folder) return undefined;
  if (draft.kind(folder) !== undefined) {
    const message = `${task.id} cannot move to ${folder}, which exists already`;
    return new Refused({ code: "destination-exists", message, hint: "Rename or remove what is there." });
  }
  const [inner] = tasksBelow(draft, task.folder);
  if (inner !== undefined) {
    const message = `Moving ${task.id} would take along the task in ${inner}`;
    return new Refused({ code: "task-holds-task", message, hint: "Move that folder out of it first." });
  }
  draft.move(task.folder, folder);
}
