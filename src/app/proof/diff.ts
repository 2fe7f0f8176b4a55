import * as Effect from "effect/Effect";
import { ifReadable } from "../../domain/errors.ts";
import { isWithin, nearestOf } from "../../domain/project/paths.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { countLines, type FileDiff, hunksBetween, lastLook } from "../../domain/proof/diff.ts";
import type { Proof } from "../../domain/proof/proof.ts";
import { ABSENT } from "../../domain/proof/snapshot.ts";
import { startIn, startOf } from "../../domain/proof/survey.ts";
import { eventsOf } from "../../domain/records/records.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Git } from "../../services/git.ts";

/** Files beyond these are named, and not compared. */
const MOST_COMPARED = 500;

function compare(reader: Reader, path: string, before: string, present: boolean) {
  if (!present) return hunksBetween(before, "");
  if (ifReadable(() => reader.kind(path)) !== "file") return "not-a-file";
  const bytes = ifReadable(() => reader.bytes(path));
  return bytes === undefined ? "too-large" : hunksBetween(before, new TextDecoder().decode(bytes));
}

/** Compares a file with an earlier text of it. Tasks that share one of these share equal comparisons. */
export function comparer(reader: Reader) {
  const known = new Map<string, Map<string, ReturnType<typeof compare>>>();
  return (path: string, before: string, present: boolean) =>
    known.getOrInsertComputed(`${present} ${path}`, () => new Map())
      .getOrInsertComputed(before, () => compare(reader, path, before, present));
}
export type Comparer = ReturnType<typeof comparer>;

function changedBy(task: OpenTask, { survey }: Proof) {
  const closing = task.closeoutStatus === "closed" ? eventsOf(task.records, "closed").at(-1)?.paths ?? {} : undefined;
  return Object.entries(closing ?? survey?.changed ?? {});
}

/** The commit that a task began on, and its changed paths there or, in a child repository, where that was then. */
export const beginningOf = Effect.fnUntraced(function* (task: OpenTask, proof: Proof) {
  const start = startOf(task.folder, task.facts.record);
  const base = start === undefined ? proof.survey?.snapshot.head ?? null : yield* (yield* Git).baseOf(start);
  const paths = changedBy(task, proof).map(([path]) => path);
  const bases = new Map<string, string | null>();
  for (const { path, git } of yield* (yield* Git).children) {
    if (!paths.some((changed) => isWithin(changed, path))) continue;
    bases.set(path, start === undefined ? (yield* git.head).sha : yield* git.baseOf(startIn(path, start)));
  }
  const versions = paths.flatMap((path) => {
    const child = nearestOf(bases, path);
    const sha = child === undefined ? base : bases.get(child);
    return sha ? [{ sha, path }] : [];
  });
  return { base, versions };
});

/**
 * The paths that the gate holds a task to, each from the commit that the task began on to the file as it is now.
 * Without `lines` they are only named, and Git is not asked.
 */
export const diffTask = Effect.fn("diffTask")(function* (task: OpenTask, proof: Proof, lines: Comparer | undefined) {
  const { survey, documents } = proof;
  const { base, versions } = lines ? yield* beginningOf(task, proof) : { base: null, versions: [] };
  const texts = yield* (yield* Git).filesAt(versions);
  const old = new Map(versions.map(({ path }, index) => [path, texts[index]]));
  const look = lastLook(task.records);
  const files = changedBy(task, proof).map(([path, hash], index): FileDiff => {
    const compared = !lines || index >= MOST_COMPARED
      ? "left-out"
      : hash !== survey?.snapshot.hashOf(path)
      ? "changed-since-closing"
      : lines(path, old.get(path) ?? "", hash !== ABSENT);
    const hunks = typeof compared === "string" ? [] : compared;
    return {
      path,
      change: hash === ABSENT ? "deleted" : lines && old.get(path) === undefined ? "added" : "modified",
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
    started: !!task.facts.record?.started,
    files,
    lastReview: look === undefined ? null : {
      at: look.at,
      request: look.type === "returned" ? look.reason : null,
      changedDocuments: Object.keys(documents).filter((file) => documents[file] !== look.documents[file]),
    },
  };
});
