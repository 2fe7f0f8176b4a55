// The files that no script may write, whatever its scopes: they hold the record, the settings and the presets.
import { type Layout, LOCAL_FOLDER, SETTINGS_FILE } from "../project/layout.ts";
import { isWithin, joinPath, parentOf } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { FILE } from "../tasks/files.ts";
import { AUDIT_FILE } from "./bundle.ts";
import { PRESETS_FOLDER } from "./preset.ts";

/** A name as the most lenient file system reads it: without case, invisible marks, or trailing dots and spaces. */
const foldName = (name: string): string =>
  name.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "").toUpperCase().toLowerCase()
    .replace(/(?<![. ])[. ]+$/, "");

export const foldPath = (path: string): string => path.split("/").map(foldName).join("/");

const FOLDERS = [".git", parentOf(SETTINGS_FILE), LOCAL_FOLDER, parentOf(PRESETS_FOLDER)];
const TASK_FILES = new Set([...Object.values(FILE), "contract.yaml"].map(foldName));
const TASK_SUBFOLDERS = [FILE.artifacts, FILE.references].map(parentOf);

/** Windows reads `GIT~1` as a short name of another file, and `a:b` as a part of `a`. */
const isAlias = (name: string): boolean => /^[^.]{1,6}~\d+(\.[^.]{0,3})?$|[:\p{Cc}]|^$/u.test(name);

function isTaskFile({ taskRoots, releaseArchives }: Layout, reader: Reader, path: string): boolean {
  const names = path.split("/");
  const roots = taskRoots.map(({ folder }) => folder);
  // A release need not exist yet to have an archive of tasks.
  if (releaseArchives !== undefined) roots.push(`${releaseArchives}/${names[releaseArchives.split("/").length]}/tasks`);
  const root = roots.find((root) => isWithin(foldPath(path), foldPath(root)));
  if (root === undefined) return false;
  for (let depth = root.split("/").length + 1; depth < names.length; depth++) {
    const name = names[depth] ?? "";
    if (TASK_FILES.has(foldName(name))) return true;
    const plan = joinPath(...names.slice(0, depth), FILE.plan);
    if (TASK_SUBFOLDERS.includes(name) && reader.kind(plan) === "file") return false;
  }
  return false;
}

/** Why a script may never write this path; `undefined` if its scopes decide. */
export function protectionOf(layout: Layout, reader: Reader, path: string): string | undefined {
  const names = foldPath(path).split("/");
  const folder = FOLDERS.find((folder) => names.includes(folder));
  if (folder !== undefined) return `No script may write in ${folder}`;
  if (names.some(isAlias)) return "No script may write a name that some systems read as another";
  if (foldPath(path) === foldPath(layout.manifest)) return "No script may write the project's manifest";
  if (foldPath(path) === foldPath(layout.closeoutTable ?? "")) return "No script may write the table of closed tasks";
  if (names.at(-1) === AUDIT_FILE) return "No script may write a task's preset audit";
  return isTaskFile(layout, reader, path) ? "No script may write a task's own files" : undefined;
}
