import * as Effect from "effect/Effect";
import { documentsBelow, isDocument } from "../../domain/dashboard/documents.ts";
import { isShownMarkdown } from "../../domain/dashboard/media.ts";
import { type Hit, searchFor } from "../../domain/search/search.ts";
import { ifReadable, reading, Refused } from "../../domain/errors.ts";
import { Workspace } from "../../services/workspace.ts";
import { listTasks } from "../tasks/list.ts";

/** The bytes of one of the project's documents, and of no other file. */
export const readDocument = Effect.fn("readDocument")(function* (path: string) {
  const { project, reader } = yield* Workspace;
  const bytes = yield* reading(() => isDocument(project.layout, reader, path) ? reader.bytes(path) : undefined);
  return bytes ?? (yield* new Refused({
    code: "document-not-found",
    message: `${path} is not among the project's documents`,
    hint: "Open it in your editor.",
  }));
});

const SEARCHED_AT_ONCE = 50;

/** The tasks whose documents hold every word of a query, by id. */
export const searchTasks = Effect.fn("searchTasks")(function* (query: string) {
  const { reader } = yield* Workspace;
  const { tasks } = yield* listTasks({ includeArchived: true }, { full: false });
  const folders = new Set(tasks.map(({ folder }) => folder));
  const search = searchFor(query);
  const hits: Record<string, Hit> = {};
  for (const [index, { id, folder }] of tasks.entries()) {
    // A server answers other requests meanwhile, and drops a search that nobody waits for.
    if (index % SEARCHED_AT_ONCE === 0) yield* Effect.yieldNow;
    const paths = documentsBelow(reader, folder, folders).filter(isShownMarkdown);
    const [hit] = search(paths.map((path) => [path, ifReadable(() => reader.text(path)) ?? ""]));
    if (hit !== undefined) hits[id] = hit;
  }
  return hits;
});
