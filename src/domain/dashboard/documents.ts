// Which of a project's files the dashboard shows.
import { ifReadable } from "../errors.ts";
import { isReal } from "../project/real_path.ts";
import { ATTACHMENTS } from "../handoff/artifacts.ts";
import { isLocal, type Layout, LOCAL_FOLDER, LOCAL_TASKS } from "../project/layout.ts";
import { confine, isWithin, outermost } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import type { Task } from "../tasks/task.ts";
import { imageTypeOf, isShownMarkdown } from "./media.ts";

/** The folders of documents, none inside another. A harness at the top of its project does not make code a document. */
function rootsOf(layout: Layout): Array<string> {
  return outermost([
    layout.harnessRoot,
    layout.planningRoot,
    layout.governanceRoot,
    layout.generatedRoot,
    layout.regressionRoot,
    ...layout.taskRoots.map(({ folder }) => folder),
    ...Object.values(layout.context),
  ].filter(Boolean));
}

/** Whether a path names a regular file among the documents, with no link or hidden name on the way to it. */
export function isDocument(layout: Layout, reader: Reader, path: string): boolean {
  const root = [...rootsOf(layout), LOCAL_TASKS.folder, ATTACHMENTS].find((root) => isWithin(path, root));
  return root !== undefined && confine(path) === path && !path.slice(root.length).includes("/.") &&
    isReal(reader, path, "file", isLocal(root) ? LOCAL_FOLDER : "");
}

/** The files below a folder, apart from those of templates and of the tasks in `taskFolders`. */
export function documentsBelow(reader: Reader, folder: string, taskFolders: ReadonlySet<string>): Array<string> {
  return (ifReadable(() => reader.list(folder)) ?? []).flatMap(({ name, kind }) => {
    const path = `${folder}/${name}`;
    if (name.startsWith(".") || kind === "other") return [];
    if (kind === "file") return [path];
    return /^_|^node_modules$/.test(name) || taskFolders.has(path) ? [] : documentsBelow(reader, path, taskFolders);
  });
}

/** The Markdown that belongs to no task. */
export const projectDocuments = (layout: Layout, reader: Reader, taskFolders: ReadonlySet<string>): Array<string> =>
  rootsOf(layout).filter((root) => ifReadable(() => isReal(reader, root, "folder", "")))
    .flatMap((root) => documentsBelow(reader, root, taskFolders)).filter((path) => path.endsWith(".md"));

/** The files of one task or, with none, of the project. */
export interface DocumentGroup {
  readonly task: Pick<Task, "id" | "folder" | "closeoutStatus"> | undefined;
  readonly paths: ReadonlyArray<string>;
}

const MAX_IMAGE_BYTES = 2 * 1024 * 1024;

function contentOf(reader: Reader, path: string): string | undefined {
  if (isShownMarkdown(path)) return reader.text(path);
  const type = imageTypeOf(path);
  const bytes = type && reader.bytes(path);
  return bytes && bytes.length <= MAX_IMAGE_BYTES ? `data:${type};base64,${bytes.toBase64()}` : undefined;
}

/** What a snapshot holds of these files: Markdown as text, and images as data URLs. */
export const contentsOf = (reader: Reader, paths: ReadonlyArray<string>): Array<[path: string, content: string]> =>
  paths.flatMap((path) => {
    const content = ifReadable(() => contentOf(reader, path));
    return content === undefined ? [] : [[path, content]];
  });
