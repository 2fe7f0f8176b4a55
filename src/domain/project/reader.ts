export type EntryKind = "file" | "folder" | "other";

export interface Entry {
  readonly name: string;
  /** A symbolic link is `other`, whatever it points at. */
  readonly kind: EntryKind;
}

/**
 * A view of a folder tree, by relative path. Rules read through it, so the same rule runs on the disk, on a draft of
 * a change, and under the cache, which notes what was looked at.
 */
export interface Reader {
  /** A folder's entries by name; none if it is absent. Throws `Unreadable`. */
  readonly list: (folder: string) => ReadonlyArray<Entry>;
  /** A file's text; `undefined` if it is absent. Throws `Unreadable` for a link, an oversized file or bad UTF-8. */
  readonly text: (path: string) => string | undefined;
  /** The same for a file that need not be text. */
  readonly bytes: (path: string) => Uint8Array | undefined;
  readonly kind: (path: string) => EntryKind | undefined;
}

/** Computes a plain JSON value from files, or recalls it if none of them has changed since. */
export type Memo = <A>(key: string, compute: (reader: Reader) => A) => A;

/** All that is below a folder and is no folder itself, by its path from there. */
export const filesBelow = (reader: Reader, folder: string): Array<string> =>
  reader.list(folder).flatMap(({ name, kind }) =>
    kind === "folder" ? filesBelow(reader, `${folder}/${name}`).map((path) => `${name}/${path}`) : name
  );

/** A reader that lists each folder once, for a job in which no folder changes. */
export function listingOnce({ list, text, bytes, kind }: Reader): Reader {
  const listings = new Map<string, ReadonlyArray<Entry>>();
  return { text, bytes, kind, list: (folder) => listings.getOrInsertComputed(folder, list) };
}
