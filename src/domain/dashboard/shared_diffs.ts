import type { FileDiff } from "../proof/diff.ts";

/** Tasks that are open together have changed the same files, so a snapshot holds each diff once and refers to it. */
export class SharedDiffs {
  readonly all: Array<FileDiff> = [];
  readonly #places = new Map<string, Array<number>>();

  /** Its place in `all`. Hunks count as equal when they are one object. */
  placeOf(diff: FileDiff): number {
    const places = this.#places.getOrInsert(diff.path, []);
    const known = places.find((place) => {
      const other = this.all[place];
      return other?.change === diff.change && other.sinceReview === diff.sinceReview &&
        other.omitted === diff.omitted && (other.hunks === diff.hunks || other.hunks.length + diff.hunks.length === 0);
    });
    if (known !== undefined) return known;
    places.push(this.all.length);
    return this.all.push(diff) - 1;
  }
}
