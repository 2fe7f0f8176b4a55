import * as Effect from "effect/Effect";
import { digest, digestLater } from "../../domain/digest.ts";
import { withoutLayoutChange } from "../../domain/migration/places.ts";
import type { Layout } from "../../domain/project/layout.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { type Exported, isStillExport } from "../../domain/proof/exported.ts";
import { ownedBy, ownedIn } from "../../domain/proof/owned.ts";
import { ABSENT, type Snapshot } from "../../domain/proof/snapshot.ts";
import type { Contents, Git, Sift } from "../../services/git.ts";
import type { AlsoOwned, Product } from "../../services/product.ts";
import { nameFromBinary, nameToBinary } from "../git/bytes.ts";
import { below, differences, only, recordsIn, splice, startingWith } from "../git/listing.ts";
import { fromProject, toProject } from "../git/repository.ts";
import { recallListing, rememberListing } from "./remembered.ts";

const SHORT_HASH = 16;

export interface ProductOptions {
  readonly git: Git["Service"];
  readonly layout: Layout;
  readonly reader: Reader;
  /** The absolute folder that stands for `.harness-local`. */
  readonly localFolder: string;
}

export function makeProduct({ git, layout, reader, localFolder }: ProductOptions): Product["Service"] {
  const listings = new WeakMap<Snapshot, Pick<Contents, "listing" | "prefix">>();
  // Many tasks are asked about the same paths.
  const [owns, asked] = [ownedBy(layout), new Map<string, boolean>()];
  const isOwned = (path: string): boolean => asked.getOrInsertComputed(path, owns);
  const taskFolders = layout.taskRoots.map(({ folder }) => folder).filter(isOwned);
  const sift: Sift = (paths) => withoutLayoutChange(layout, paths).filter((path) => !isOwned(path));

  function leftOut(alsoOwned: AlsoOwned) {
    const named = alsoOwned.filter((one) => typeof one === "string");
    const isNamed = named.length === 0 ? isOwned : ownedBy(layout, named);
    const exports = alsoOwned.filter((one) => typeof one !== "string")
      .filter(({ path }) => !isNamed(path) && isStillExport(reader, path));
    return { named, exports, has: (path: string) => isNamed(path) || exports.some((one) => one.path === path) };
  }

  async function snapshotOf(contents: Contents, { named, exports }: ReturnType<typeof leftOut>): Promise<Snapshot> {
    const keyOf = (path: string) => nameToBinary(fromProject(contents, path));
    const { places, stems } = ownedIn(layout, named);
    const owned = [
      ...places.map(keyOf).flatMap((key) => [only(key), below(key)]),
      ...stems.map(keyOf).map(startingWith),
    ];
    const asBefore = ({ path, entry }: Exported) => ({
      ...only(keyOf(path)),
      records: /^\d+ [0-9a-f]+ 0$/.test(entry) ? `${entry}\t${keyOf(path)}\0` : "",
    });
    const listing = splice(contents.listing, [
      ...owned.map((span) => ({ ...span, records: "" })),
      ...exports.map(asBefore),
    ]);
    const hashes = new Map<string, string>();
    const snapshot: Snapshot = {
      fingerprint: await digestLater(listing),
      // A submodule can be a changed path, and then stands for all its files.
      hashOf: (path) =>
        hashes.getOrInsertComputed(path, () => {
          const records = recordsIn(listing, (contents.nested.includes(path) ? below : only)(keyOf(path)));
          return records === "" ? ABSENT : digest(records).slice(0, SHORT_HASH);
        }),
      dirty: withoutLayoutChange(layout, contents.dirty),
      untracked: contents.untracked,
      head: contents.head.sha,
      branch: contents.head.branch,
    };
    listings.set(snapshot, { listing, prefix: contents.prefix });
    return snapshot;
  }

  return {
    sift,

    snapshot: (alsoOwned) =>
      Effect.suspend(() => {
        const left = leftOut(alsoOwned);
        return Effect.flatMap(
          git.contents(left.has, taskFolders),
          (contents) => Effect.promise(async () => contents && await snapshotOf(contents, left)),
        );
      }),

    entryAt: (snapshot, path) => {
      const known = listings.get(snapshot);
      return (known && recordsIn(known.listing, only(nameToBinary(fromProject(known, path)))).split("\t", 1)[0]) ?? "";
    },

    committedSince: (start, alsoOwned) =>
      Effect.map(git.changedSince(start, sift, taskFolders), ({ paths, complete }) => {
        const left = leftOut(alsoOwned);
        return { paths: paths.filter((path) => !left.has(path)), complete };
      }),

    lookingOnce: (git) =>
      Effect.flatMap(
        Effect.promise(() => import("./once.ts")),
        ({ lookingOnce }) =>
          lookingOnce(git, git.contents(isOwned, taskFolders), (git) =>
            makeProduct({ git, layout, reader, localFolder })),
      ),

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
