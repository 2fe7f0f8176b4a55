import * as Effect from "effect/Effect";
import { ifReadable } from "../../domain/dashboard/documents.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { countLines, type FileDiff, hunksBetween, lastLook } from "../../domain/proof/diff.ts";
import type { Proof } from "../../domain/proof/proof.ts";
import { ABSENT } from "../../domain/proof/snapshot.ts";
import { startOf } from "../../domain/proof/survey.ts";
import { eventsOf } from "../../domain/records/records.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Git } from "../../services/git.ts";
import { Workspace } from "../../services/workspace.ts";

/** Files beyond these are named, and not compared. */
const MOST_COMPARED = 500;

function compare(reader: Reader, path: string, before: string, present: boolean) {
  if (!present) return hunksBetween(before, "");
  if (ifReadable(() => reader.kind(path)) !== "file") return "not-a-file";
  const bytes = ifReadable(() => reader.bytes(path));
  return bytes === undefined ? "too-large" : hunksBetween(before, new TextDecoder().decode(bytes));
}

/**
 * The paths that the gate holds a task to, each from the commit that the task began on to the file as it is now.
 * Without `lines` they are only named, and Git is not asked.
 */
export const diffTask = Effect.fn("diffTask")(function* (task: OpenTask, { survey, documents }: Proof, lines: boolean) {
  const git = yield* Git;
  const { reader } = yield* Workspace;
  const closing = task.closeoutStatus === "closed" ? eventsOf(task.records, "closed").at(-1)?.paths ?? {} : undefined;
  const changed = Object.entries(closing ?? survey?.changed ?? {});
  const start = startOf(task.folder, task.facts.record);
  const base = !lines ? null : start === undefined ? survey?.snapshot.head ?? null : yield* git.baseOf(start);
  const old = base === null ? [] : yield* git.filesAt(changed.map(([path]) => ({ sha: base, path })));
  const look = lastLook(task.records);
  const files = changed.map(([path, hash], index): FileDiff => {
    const compared = !lines || index >= MOST_COMPARED
      ? "left-out"
      : hash !== survey?.snapshot.hashOf(path)
      ? "changed-since-closing"
      : compare(reader, path, old[index] ?? "", hash !== ABSENT);
    const hunks = typeof compared === "string" ? [] : compared;
    return {
      path,
      change: hash === ABSENT ? "deleted" : lines && old[index] === undefined ? "added" : "modified",
      sinceReview: look === undefined ? null : look.paths[path] === hash ? "same" : "changed",
      added: countLines(hunks, "+"),
      removed: countLines(hunks, "-"),
      hunks,
      omitted: typeof compared === "string" ? compared : null,
    };
  });
  return {
    base,
    /** Without a recorded start, all that can be told is what is not committed. */
    started: start !== undefined,
    files,
    lastReview: look === undefined ? null : {
      at: look.at,
      request: look.type === "returned" ? look.reason : null,
      changedDocuments: Object.keys(documents).filter((file) => documents[file] !== look.documents[file]),
    },
  };
});
