import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import type { GitFailed } from "../domain/errors.ts";
import type { Exported } from "../domain/proof/exported.ts";
import type { Snapshot, Start } from "../domain/proof/snapshot.ts";
import { startOf, type Survey, surveyOf } from "../domain/proof/survey.ts";
import type { RecordFacts } from "../domain/records/summary.ts";
import type { Git, Sift, WalkMemory } from "./git.ts";

export interface ChangedPaths {
  readonly paths: ReadonlyArray<string>;
  /** `false` where history ends too soon to tell all of them, as in a shallow clone. */
  readonly complete: boolean;
}

/** More to leave out of the product: a file or folder by its path, or an export for as long as it is one. */
export type AlsoOwned = ReadonlyArray<string | Exported>;

interface Operations {
  /** Picks the product's paths from those of one commit. */
  readonly sift: Sift;
  /** The product as it is now; `undefined` outside a repository. */
  readonly snapshot: (alsoOwned: AlsoOwned) => Effect.Effect<Snapshot | undefined, GitFailed>;
  /** The product's paths in a task's commits and its merged branches. Dirty files are the snapshot's. */
  readonly committedSince: (start: Start, alsoOwned: AlsoOwned) => Effect.Effect<ChangedPaths, GitFailed>;
  /** What a snapshot has at a path, as an `Exported` holds it. */
  readonly entryAt: (snapshot: Snapshot, path: string) => string;
  /** Keeps a snapshot's listing on this machine, so that `movedSince` can name paths. Failing to is no error. */
  readonly remember: (snapshot: Snapshot) => Effect.Effect<void>;
  /** The paths that differ between a remembered snapshot and another; `undefined` if it is not remembered. */
  readonly movedSince: (fingerprint: string, now: Snapshot) => Effect.Effect<ReadonlyArray<string> | undefined>;
  /** For judging many tasks: a product that asks `git` about the work tree once, and sees no later change. */
  readonly lookingOnce: (git: Git["Service"]) => Effect.Effect<Operations>;
}

/** The product: every tracked or unignored file of the repository, but for those that the tool owns. */
export class Product extends Context.Service<Product, Operations>()("harness/Product") {}

/** The product, and what the task in `folder` has changed of it: the dirty files, and those of its commits. */
export const surveyTask = Effect.fnUntraced(function* (
  product: Pick<Product["Service"], "snapshot" | "committedSince">,
  folder: string,
  record: RecordFacts | null,
): Effect.fn.Return<Survey | undefined, GitFailed> {
  const start = startOf(folder, record);
  const exported = record?.exported ?? [];
  const [snapshot, committed] = yield* Effect.all([
    product.snapshot(exported),
    start === undefined ? Effect.succeed(undefined) : product.committedSince(start, exported),
  ], { concurrency: 2 });
  const recalled = [...record?.started?.carried ?? [], ...committed?.complete === false ? record?.seenPaths ?? [] : []];
  return snapshot && surveyOf(snapshot, [...snapshot.dirty, ...committed?.paths ?? [], ...recalled]);
});

/** Git and the product for judging all these tasks, with a number of processes that does not grow with theirs. */
export const forManyTasks = Effect.fnUntraced(function* (
  git: Git["Service"],
  product: Product["Service"],
  tasks: ReadonlyArray<{ readonly folder: string; readonly record: RecordFacts | null }>,
  memory?: Omit<WalkMemory, "sift">,
) {
  const starts = tasks.flatMap(({ folder, record }) => startOf(folder, record) ?? []);
  const walked = yield* git.forMany(starts, memory && { ...memory, sift: product.sift });
  return { git: walked, product: yield* product.lookingOnce(walked) };
});
