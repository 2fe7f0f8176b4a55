// A listing is what `git ls-files -z --stage` prints, as binary text: `<mode> <id> <stage>\t<path>\0`, sorted by path.
// It is searched and spliced as one string, since parsing tens of thousands of records costs more than Git's own work.
import { compareText } from "../../domain/project/paths.ts";
import type { Entry } from "./backend.ts";

/** The paths from one up to, but without, another. Like all paths here, they are binary text. */
export interface Span {
  readonly from: string;
  readonly to: string;
}

export interface Replacement extends Span {
  /** A listing of paths within the span. */
  readonly records: string;
}

export const only = (path: string): Span => ({ from: path, to: `${path}\0` });

export const startingWith = (stem: string): Span => ({ from: stem, to: `${stem}\uffff` });

export const below = (folder: string): Span => startingWith(`${folder}/`);

export const recordOf = (path: string, entry: Entry | undefined): string =>
  entry === undefined ? "" : `${entry.mode} ${entry.id} 0\t${path}\0`;

/** The record that begins at `start`, and where the next one does. */
export function recordAt(listing: string, start: number): { path: string; entry: Entry; next: number } {
  const tab = listing.indexOf("\t", start);
  const end = listing.indexOf("\0", tab);
  const [mode = "", id = ""] = listing.slice(start, tab).split(" ");
  return { path: listing.slice(tab + 1, end), entry: { mode, id }, next: end + 1 };
}

/** Where the first record begins whose path is not before `path`. */
function seek(listing: string, path: string): number {
  let [low, high] = [0, listing.length];
  while (low < high) {
    const start = listing.lastIndexOf("\0", ((low + high) >>> 1) - 1) + 1;
    const end = listing.indexOf("\0", start);
    if (listing.slice(listing.indexOf("\t", start) + 1, end) < path) low = end + 1;
    else high = start;
  }
  return low;
}

export const recordsIn = (listing: string, { from, to }: Span): string =>
  listing.slice(seek(listing, from), seek(listing, to));

export function entryIn(listing: string, path: string): Entry | undefined {
  const records = recordsIn(listing, only(path));
  return records === "" ? undefined : recordAt(records, 0).entry;
}

/** Spans may overlap where they only remove. */
export function splice(listing: string, replacements: ReadonlyArray<Replacement>): string {
  const parts: Array<string> = [];
  let kept = 0;
  for (const { from, to, records } of replacements.toSorted((a, b) => compareText(a.from, b.from))) {
    parts.push(listing.slice(kept, seek(listing, from)), records);
    kept = Math.max(kept, seek(listing, to));
  }
  return [...parts, listing.slice(kept)].join("");
}

/** The paths that only one listing has, or that have another content or mode in each. */
export function differences(a: string, b: string): Array<string> {
  const [before, after] = [new Set(a.split("\0")), new Set(b.split("\0"))];
  const paths = [...before.symmetricDifference(after)].map((record) => record.slice(record.indexOf("\t") + 1));
  return [...new Set(paths)];
}

/** The same files, as a repository further up names them. */
export const movedInto = (folder: string, listing: string): string =>
  listing.replace(/\t([^\0]*)/g, (_, path) => `\t${folder}/${path}`);
