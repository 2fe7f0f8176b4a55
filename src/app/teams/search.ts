import * as Effect from "effect/Effect";
import { BadUsage, reading } from "../../domain/errors.ts";
import { baseName } from "../../domain/project/paths.ts";
import { searchFor } from "../../domain/search/search.ts";
import { readDocument, sourcesOf } from "../../domain/search/sources.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";

export const DEFAULT_LIMIT = 20;

/** The lines of tasks, notes and lessons that a query finds: first those with the most of its words, then the newest. */
export const searchProject = Effect.fn("searchProject")(function* (query: string, limit: number = DEFAULT_LIMIT) {
  if (query.trim() === "") {
    return yield* new BadUsage({ message: "Nothing to search for", hint: "For example: harness search login timeout" });
  }
  if (!Number.isInteger(limit) || limit < 1) {
    return yield* new BadUsage({ message: `${limit} is no limit`, hint: "Give a whole number, 1 or more." });
  }
  yield* (yield* Store).settle;
  const { project, reader } = yield* Workspace;
  const search = searchFor(query);
  const unreadable: Array<string> = [];
  const found = yield* reading(() =>
    sourcesOf(project.layout, reader).flatMap(({ task, paths }) => {
      const documents = paths.map((path) => readDocument(reader, path) ?? (unreadable.push(path), [path, ""] as const));
      return search(documents, task === null ? undefined : baseName(task)).map((hit) => ({ task, hit }));
    })
  );
  const hits = found.sort((a, b) => b.hit.words - a.hit.words).slice(0, limit)
    .map(({ task, hit: { path, line, excerpt } }) => ({ task, file: path, line, excerpt }));
  return { hits, total: found.length, unreadable };
});
export type Found = Effect.Success<ReturnType<typeof searchProject>>;
