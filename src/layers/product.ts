import * as Effect from "effect/Effect";
import { digest } from "../domain/digest.ts";
import type { Layout } from "../domain/project/layout.ts";
import { ownedBy, ownedIn } from "../domain/proof/owned.ts";
import { ABSENT, type Snapshot } from "../domain/proof/snapshot.ts";
import type { Contents, Git } from "../services/git.ts";
import type { Product } from "../services/product.ts";
import { nameFromBinary, nameToBinary } from "./git/bytes.ts";
import { below, differences, only, recordsIn, splice, startingWith } from "./git/listing.ts";
import { fromProject, toProject } from "./git/repository.ts";
import { fingerprintOf, recallListing, rememberListing } from "./remembered.ts";

const SHORT_HASH = 16;

export interface ProductOptions {
  readonly git: Git["Service"];
  readonly layout: Layout;
  /** The absolute folder that stands for `.harness-local`. */
  readonly localFolder: string;
}

export function makeProduct({ git, layout, localFolder }: ProductOptions): Product["Service"] {
  const listings = new WeakMap<Snapshot, Pick<Contents, "listing" | "prefix">>();

  async function snapshotOf(contents: Contents, alsoOwned: ReadonlyArray<string>): Promise<Snapshot> {
    const keyOf = (path: string) => nameToBinary(fromProject(contents, path));
    const { places, stems } = ownedIn(layout, alsoOwned);
    const owned = [
      ...places.map(keyOf).flatMap((key) => [only(key), below(key)]),
      ...stems.map(keyOf).map(startingWith),
    ];
    const listing = splice(contents.listing, owned.map((span) => ({ ...span, records: "" })));
    const snapshot: Snapshot = {
      fingerprint: await fingerprintOf(listing),
      // A submodule can be a changed path, and then stands for all its files.
      hashOf: (path) => {
        const records = recordsIn(listing, (contents.nested.includes(path) ? below : only)(keyOf(path)));
        return records === "" ? ABSENT : digest(records).slice(0, SHORT_HASH);
      },
      dirty: contents.dirty,
      untracked: contents.untracked,
      head: contents.head.sha,
      branch: contents.head.branch,
    };
    listings.set(snapshot, { listing, prefix: contents.prefix });
    return snapshot;
  }

  return {
    snapshot: (alsoOwned) =>
      Effect.flatMap(
        git.contents(ownedBy(layout, alsoOwned)),
        (contents) => Effect.promise(async () => contents && await snapshotOf(contents, alsoOwned)),
      ),

    committedSince: (start, alsoOwned) =>
      Effect.map(git.changedSince(start), ({ paths, complete }) => {
        const isOwned = ownedBy(layout, alsoOwned);
        return { paths: paths.filter((path) => !isOwned(path)), complete };
      }),

    remember: (snapshot) =>
      Effect.ignore(Effect.try(() => {
        const known = listings.get(snapshot);
        if (known !== undefined) rememberListing(localFolder, snapshot.fingerprint, known.listing);
      })),

    movedSince: (fingerprint, now) =>
      Effect.promise(async () => {
        if (fingerprint === now.fingerprint) return [];
        const [before, known] = [await recallListing(localFolder, fingerprint), listings.get(now)];
        if (before === undefined || known === undefined) return undefined;
        return differences(before, known.listing).map((path) => toProject(known, nameFromBinary(path))).sort();
      }),
  };
}
