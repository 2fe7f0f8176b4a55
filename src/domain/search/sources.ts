// What `search` looks through: each task's documents and notes, and each lesson.
import { documentsBelow } from "../dashboard/documents.ts";
import { isShownMarkdown } from "../dashboard/media.ts";
import { ifReadable } from "../errors.ts";
import { type Layout, lessonsFolder } from "../project/layout.ts";
import { compareText } from "../project/paths.ts";
import { listingOnce, type Reader } from "../project/reader.ts";
import { pendingFolder, pendingTasks } from "../records/pending.ts";
import { readRecords } from "../records/records.ts";
import { sayingOf } from "../records/saying.ts";
import { FILE } from "../tasks/files.ts";
import { holdsTask, subfoldersOf, type TaskLocation, walkTaskRoots } from "../tasks/location.ts";
import type { Document } from "./search.ts";

export interface Source {
  /** `null` for a lesson. */
  readonly task: string | null;
  readonly paths: ReadonlyArray<string>;
}

const holdsNotes = (path: string): boolean => path.endsWith(`/${FILE.events}`);

/** Of a record, only what someone wrote is searched, and not its keys and hashes. */
function saidIn(line: string): string {
  const [event] = readRecords((file) => file === FILE.events ? line : "").events;
  return (event && sayingOf(event))?.replaceAll("\n", " ") ?? "";
}

/** `undefined` for a file that cannot be read. */
export function readDocument(reader: Reader, path: string): Document | undefined {
  const text = ifReadable(() => reader.text(path) ?? "");
  return text === undefined ? undefined : [path, holdsNotes(path) ? text.split("\n").map(saidIn).join("\n") : text];
}

/** The lessons, then the tasks from the newest on. */
export function sourcesOf(layout: Layout, files: Reader): Array<Source> {
  const reader = listingOnce(files);
  const tasks: Array<TaskLocation> = [];
  walkTaskRoots(layout, reader, (location) => {
    const entries = ifReadable(() => reader.list(location.folder)) ?? [];
    if (holdsTask(entries)) tasks.push(location);
    return subfoldersOf(entries);
  });
  const folders = new Set(tasks.map(({ folder }) => folder));
  const hasPending = pendingTasks(reader);
  const lessons = [false, true].flatMap((local) =>
    documentsBelow(reader, lessonsFolder(layout, local), folders).filter(isShownMarkdown)
  );
  return [
    ...lessons.map((path) => ({ task: null, paths: [path] })),
    ...tasks.sort((a, b) => compareText(b.shortId, a.shortId)).map((task) => {
      const all = documentsBelow(reader, task.folder, folders);
      const pending = hasPending(task) ? [pendingFolder(task) + FILE.events] : [];
      return { task: task.id, paths: [...all.filter(isShownMarkdown), ...all.filter(holdsNotes), ...pending] };
    }),
  ];
}
