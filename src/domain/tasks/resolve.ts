import * as Schema from "effect/Schema";
import { Refused } from "../errors.ts";
import { escapeText } from "../markdown/inline.ts";
import { isReal } from "../project/real_path.ts";
import type { Layout } from "../project/layout.ts";
import { baseName, confine, joinPath, parentOf, withoutTarget } from "../project/paths.ts";
import type { Entry, Reader } from "../project/reader.ts";
import { suggest } from "../suggest.ts";
import { FILE } from "./files.ts";
import {
  bareName,
  DATED,
  locate,
  slugOf,
  subfoldersOf,
  type TaskLocation,
  taskRootsOf,
  undated,
  walkTaskRoots,
} from "./location.ts";

export class TaskNotFound extends Schema.TaggedError<TaskNotFound>()("TaskNotFound", {
  reference: Schema.String,
  suggestions: Schema.Array(Schema.String),
}) {
  readonly code = "task-not-found";
  override get message(): string {
    return `No task is called "${this.reference}"`;
  }
  get hint(): string {
    return this.suggestions.length > 0
      ? `Did you mean ${this.suggestions.join(" or ")}?`
      : "See the tasks with: harness task-list";
  }
}

export class TaskAmbiguous extends Schema.TaggedError<TaskAmbiguous>()("TaskAmbiguous", {
  reference: Schema.String,
  candidates: Schema.Array(Schema.String),
}) {
  readonly code = "task-ambiguous";
  override get message(): string {
    return [`"${this.reference}" names ${this.candidates.length} tasks:`, ...this.candidates].join("\n- ");
  }
  readonly hint = "Give one of these ids in full.";
}

export const escapingId = (reference: string): Refused =>
  new Refused({
    code: "task-id-escapes",
    message: `"${reference}" is no task id: it leads outside the task folders`,
    hint: "Give a task's own name, such as fix-login. See the tasks with: harness task-list",
  });

/**
 * The folders that may be tasks, found without opening any file. Unless `thorough`, a folder with a dated name is not
 * entered, so that the cost is one listing however many tasks there are.
 */
export function candidateFolders(layout: Layout, reader: Reader, thorough: boolean): Array<TaskLocation> {
  const found: Array<TaskLocation> = [];
  walkTaskRoots(layout, reader, (location) => {
    found.push(location);
    return !thorough && DATED.test(location.shortId) ? [] : subfoldersOf(reader.list(location.folder));
  });
  return found;
}

export const isTaskFolder = (reader: Reader, { folder }: TaskLocation): boolean =>
  reader.kind(`${folder}/${FILE.plan}`) !== undefined;

/** The one task with this id as the tool wrote it, if that is a dated task in a usual place. No folder of tasks is listed. */
export function taskWithId(layout: Layout, reader: Reader, id: string): TaskLocation | undefined {
  if (confine(id) !== id || !DATED.test(baseName(id))) return undefined;
  const [hit, ...others] = taskRootsOf(layout, reader).flatMap((root) => {
    const path = root.prefix === "" ? id : id.slice(root.prefix.length + 1);
    return [...new Set([path, joinPath(parentOf(path), layout.moduleTasksFolder ?? "", baseName(path))])]
      .map((path) => locate(layout, root, path))
      .filter((at) => at.id === id && isReal(reader, at.folder, "folder", root.folder) && isTaskFolder(reader, at));
  });
  return others.length === 0 ? hit : undefined;
}

/** The task that a person means by an id, a folder's path or name, or that name without its date. */
export function resolveTask(
  layout: Layout,
  reader: Reader,
  reference: string,
): TaskLocation | TaskNotFound | TaskAmbiguous | Refused {
  const path = confine(withoutTarget(reference.trim()).replace(/^\/(?=[A-Z]+\/)/, ""));
  if (path === undefined) return escapingId(reference);
  // A slug that drops letters, as it does Chinese ones, would match tasks that have nothing to do with the reference.
  const isAscii = /^[ -~]*$/.test(path);
  const slug = isAscii ? slugOf(path) : path;
  const stem = isAscii ? slug : slugOf(path, 48) || "task";
  const steps: ReadonlyArray<(location: TaskLocation) => boolean> = [
    ({ id, folder }) => id === path || folder === path || (path.includes("/") && folder.endsWith(`/${path}`)),
    ({ id, shortId }) => id.endsWith(`/${path}`) || shortId === slug,
    ({ shortId }) => slug !== "" && shortId.endsWith(slug) && undated(shortId) === slug,
    ({ shortId }) => slug !== "" && shortId.includes(slug) && bareName(shortId) === slug,
    // What a slug drops of a name is kept as the task's title.
    ({ shortId, folder }) =>
      !isAscii && bareName(shortId) === stem &&
      reader.text(`${folder}/${FILE.plan}`)?.split("\n", 1)[0]?.trim() === `# ${escapeText(path)}`,
  ];
  // A quick look enters no dated folder, so it can pass over those whose names no step would take.
  const mayMatter = ({ name }: Entry): boolean => name.includes(slug) || name === baseName(path) || !DATED.test(name);
  const list = (folder: string) =>
    reader.list(folder).filter((entry) => folder === layout.releaseArchives || mayMatter(entry));
  let folders: Array<TaskLocation> = [];
  for (const thorough of [false, true]) {
    folders = candidateFolders(layout, thorough ? reader : { ...reader, list }, thorough);
    for (const step of steps) {
      const [hit, ...others] = folders.filter(step).filter((location) => isTaskFolder(reader, location));
      if (hit === undefined) continue;
      if (others.length === 0) return hit;
      const sameId = others.some(({ id }) => id === hit.id);
      return new TaskAmbiguous({ reference, candidates: [hit, ...others].map((at) => sameId ? at.folder : at.id) });
    }
  }
  const typed = undated(baseName(path)).toLowerCase();
  const near = suggest(typed, folders, ({ shortId }) => bareName(shortId)).filter((at) => isTaskFolder(reader, at));
  return new TaskNotFound({ reference, suggestions: near.map(({ id }) => id) });
}
