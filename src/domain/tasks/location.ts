import { type Layout, layoutV1, LOCAL_TASKS, type TaskRoot } from "../project/layout.ts";
import { baseName, joinPath } from "../project/paths.ts";
import type { Entry, Reader } from "../project/reader.ts";
import { shellWord } from "../shell.ts";
import { FILE } from "./files.ts";

export interface TaskLocation {
  /** `TASKS/<folder name>`, `MODULES/<key>/<folder name>` or `EXTERNAL/<path>`, wherever the folder now is. */
  readonly id: string;
  readonly shortId: string;
  readonly folder: string;
  readonly module: string | null;
  /** Whether the folder was moved to an archive. */
  readonly archived: boolean;
}

export const DATED = /^\d{4}-\d\d-\d\d-/;

export const undated = (name: string): string => name.replace(DATED, "");

/** A folder's name without the date before it and the random digits after it. */
export const bareName = (name: string): string => undated(name).replace(/-[0-9a-f]{8}$/, "");

const withoutAccents = (text: string): string =>
  /[^ -~]/.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "") : text;

/** Empty when the text has no Latin letter or digit. */
export const slugOf = (text: string, limit = 80): string =>
  withoutAccents(text).toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-/, "")
    .slice(0, limit).replace(/-$/, "");

/** Whether a recorded value names the task with this key. */
export const matchesKey = (value: string, key: string): boolean => value === key || key.endsWith(`/${value}`);

/** A task as a command line names it. The active one needs no naming. */
export type Addressed = Pick<TaskLocation, "id"> & { readonly active?: boolean | undefined };

const commandLine = (...words: ReadonlyArray<string>): string => ["harness", ...words].filter(Boolean).join(" ");

/** A command line for a task, ready to paste. */
export const commandFor = ({ id, active }: Addressed, command: string, rest = ""): string =>
  commandLine(command, active ? "" : shellWord(id), rest);

/** The same for a command whose arguments are not the task, which it takes as a flag. */
export const commandOnActive = ({ id, active }: Addressed, command: string, rest = ""): string =>
  commandLine(command, active ? "" : `--task ${shellWord(id)}`, rest);

/** The location of the folder at `path` below a root. */
export function locate(layout: Layout, root: TaskRoot, path: string): TaskLocation {
  const names = joinPath(root.prefix, path).split("/");
  const module = names[0] === "MODULES" ? names[1] ?? null : null;
  if (module !== null && names.length > 3 && names[2] === layout.moduleTasksFolder) names.splice(2, 1);
  const folder = joinPath(root.folder, path);
  return { id: names.join("/"), shortId: baseName(folder), folder, module, archived: root.prefix === "" };
}

/** A task's id, then the one that it had if its module once kept its tasks in a `TASKS` folder. */
export const idsOf = ({ id, module }: Pick<TaskLocation, "id" | "module">): Array<string> =>
  module === null ? [id] : [id, `MODULES/${module}/TASKS${id.slice(`MODULES/${module}`.length)}`];

/** Where a task was if its project has been moved from layout v1. */
export const formerFolders = (location: TaskLocation): Array<string> =>
  idsOf(location).map((id) => `${layoutV1.planningRoot}/${id}`);

export function taskRootsOf(layout: Layout, reader: Reader): Array<TaskRoot> {
  const { releaseArchives } = layout;
  const releases = releaseArchives === undefined ? [] : subfoldersOf(reader.list(releaseArchives))
    .map((release) => ({ folder: `${releaseArchives}/${release}/tasks`, prefix: "" }));
  return [...layout.taskRoots, ...releases, LOCAL_TASKS];
}

const SKIPPED = new Set([
  ".git",
  "node_modules",
  "tmp",
  "_task-template",
  "_module-template",
  "_optional-structures",
  "_archive",
]);

export const holdsTask = (entries: ReadonlyArray<Entry>): boolean =>
  entries.some(({ name, kind }) => name === FILE.plan && kind !== "folder");

/** The subfolders in which there may be tasks. A task's own artifacts and references are not among them. */
export function subfoldersOf(entries: ReadonlyArray<Entry>): Array<string> {
  const isTask = holdsTask(entries);
  return entries
    .filter(({ name, kind }) =>
      kind === "folder" && !SKIPPED.has(name) && !(isTask && (name === "artifacts" || name === "references"))
    )
    .map(({ name }) => name);
}

/** Visits every folder below the task roots. `visit` answers with the subfolders to go on to. */
export function walkTaskRoots(
  layout: Layout,
  reader: Reader,
  visit: (location: TaskLocation) => ReadonlyArray<string>,
): void {
  const roots = taskRootsOf(layout, reader);
  const rootFolders = new Set(roots.map(({ folder }) => folder));
  for (const root of roots) {
    const pending = subfoldersOf(reader.list(root.folder));
    for (const path of pending) {
      const location = locate(layout, root, path);
      if (rootFolders.has(location.folder)) continue;
      for (const name of visit(location)) pending.push(`${path}/${name}`);
    }
  }
}
