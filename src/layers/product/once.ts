import * as Effect from "effect/Effect";
import type { Snapshot } from "../../domain/proof/snapshot.ts";
import type { Git } from "../../services/git.ts";
import type { Product } from "../../services/product.ts";

/** A snapshot holds a listing of every file, and each task that has exported something needs its own. */
const MOST_KEPT = 8;

/** A product that runs `looking` once. That must skip only what every snapshot leaves out. */
export const lookingOnce = Effect.fnUntraced(function* (
  git: Git["Service"],
  looking: ReturnType<Git["Service"]["contents"]>,
  over: (git: Git["Service"]) => Product["Service"],
) {
  const look = yield* Effect.cached(looking);
  const product = over({
    ...git,
    contents: (skip) =>
      Effect.map(look, (all) =>
        all && {
          ...all,
          dirty: all.dirty.filter((path) => !skip(path)),
          untracked: all.untracked.filter((path) => !skip(path)),
        }),
  });
  const snapshots = new Map<string, Snapshot | undefined>();
  const moves = new Map<string, ReadonlyArray<string> | undefined>();
  const once: Product["Service"] = {
    ...product,
    snapshot: Effect.fnUntraced(function* (alsoOwned) {
      const key = JSON.stringify(alsoOwned);
      const snapshot = snapshots.has(key) ? snapshots.get(key) : yield* product.snapshot(alsoOwned);
      snapshots.delete(key);
      snapshots.set(key, snapshot);
      if (snapshots.size > MOST_KEPT) snapshots.delete(snapshots.keys().next().value ?? "");
      return snapshot;
    }),
    movedSince: Effect.fnUntraced(function* (fingerprint, now) {
      const key = `${fingerprint} ${now.fingerprint}`;
      if (!moves.has(key)) moves.set(key, yield* product.movedSince(fingerprint, now));
      return moves.get(key);
    }),
  };
  return once;
});
