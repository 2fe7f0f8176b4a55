import type { Outline } from "../markdown/outline.ts";
import { editOutline, type Splice } from "../markdown/splice.ts";
import { baseName, compareText, isWithin, joinPath, parentOf } from "../project/paths.ts";
import type { Entry, EntryKind, Reader } from "../project/reader.ts";
import { bytesOf, type Change, type Content, type FileWrite, type Move, sameContent } from "./change.ts";

/** Collects a change. It reads as the project would with the change made, and touches nothing. */
export class Draft implements Reader {
  readonly #base: Reader;
  readonly #read = new Map<string, string | undefined>();
  readonly #written = new Map<string, Omit<FileWrite, "before">>();
  readonly #moves: Array<Move> = [];
  /** For each path that a move starts or ends at, those moves' places in the order. */
  readonly #movesAt = new Map<string, Array<number>>();
  /** For each folder, the names in it that have been written or moved to, or that lead to such a path. */
  readonly #touched = new Map<string, Set<string>>();

  constructor(base: Reader) {
    this.#base = base;
  }

  /** The place of the last move before the `limit`th that starts or ends at `path` or above it; -1 if there is none. */
  #lastMove(path: string, limit: number): number {
    let last = -1;
    for (; limit > 0 && path !== ""; path = parentOf(path)) {
      last = Math.max(last, this.#movesAt.get(path)?.findLast((place) => place < limit) ?? -1);
    }
    return last;
  }

  /** Where what will be at `path` is now; `undefined` if it is moving away. */
  source(path: string): string | undefined {
    for (let place = this.#moves.length;;) {
      const move = this.#moves[place = this.#lastMove(path, place)];
      if (move === undefined) return path;
      if (!isWithin(path, move.to)) return undefined;
      path = move.from + path.slice(move.to.length);
    }
  }

  #touch(path: string): void {
    for (; path !== ""; path = parentOf(path)) {
      const names = this.#touched.get(parentOf(path)) ?? new Set();
      this.#touched.set(parentOf(path), names.add(baseName(path)));
    }
  }

  #put(file: Omit<FileWrite, "before">): void {
    this.#written.set(file.path, file);
    this.#touch(file.path);
  }

  #fromBase<A>(path: string, read: (source: string) => A): A | undefined {
    const source = this.source(path);
    return source === undefined ? undefined : read(source);
  }

  #original(path: string): string | undefined {
    return this.#fromBase(path, (source) => {
      if (!this.#read.has(source)) this.#read.set(source, this.#base.text(source));
      return this.#read.get(source);
    });
  }

  readonly text = (path: string): string | undefined => {
    if (!this.#written.has(path)) return this.#original(path);
    const after = this.#written.get(path)?.after;
    return after instanceof Uint8Array ? new TextDecoder().decode(after) : after;
  };

  readonly bytes = (path: string): Uint8Array | undefined => {
    if (!this.#written.has(path)) return this.#fromBase(path, this.#base.bytes);
    const after = this.#written.get(path)?.after;
    return after === undefined ? undefined : bytesOf(after);
  };

  readonly kind = (path: string): EntryKind | undefined => {
    if (this.#written.has(path)) return this.#written.get(path)?.after === undefined ? undefined : "file";
    const isFilled = () => this.#touched.get(path)?.values().some((name) => this.kind(joinPath(path, name)));
    return this.#fromBase(path, this.#base.kind) ?? (isFilled() ? "folder" : undefined);
  };

  readonly list = (folder: string): ReadonlyArray<Entry> => {
    const entries = new Map<string, EntryKind | undefined>();
    for (const { name, kind } of this.#fromBase(folder, this.#base.list) ?? []) {
      const path = joinPath(folder, name);
      entries.set(
        name,
        this.#written.has(path) ? this.kind(path) : this.source(path) === undefined ? undefined : kind,
      );
    }
    for (const name of this.#touched.get(folder) ?? []) {
      entries.set(name, entries.get(name) ?? this.kind(joinPath(folder, name)));
    }
    return [...entries].flatMap(([name, kind]) => kind === undefined ? [] : [{ name, kind }]).sort((a, b) =>
      compareText(a.name, b.name)
    );
  };

  write(path: string, after: Content): void {
    this.#put({ path, after });
  }

  /** Deletes a file. */
  remove(path: string): void {
    this.#put({ path, after: undefined });
  }

  /** Moves a file or a folder, with what the draft has written in it so far. */
  move(from: string, to: string): void {
    for (const end of [from, to]) this.#movesAt.set(end, [...this.#movesAt.get(end) ?? [], this.#moves.length]);
    this.#moves.push({ from, to });
    const carried = [from];
    for (const old of carried) {
      const [path, file] = [to + old.slice(from.length), this.#written.get(old)];
      for (const name of this.#touched.get(old) ?? []) carried.push(`${old}/${name}`);
      this.#written.delete(old);
      if (file === undefined) this.#touch(path);
      else this.#put({ ...file, path });
    }
  }

  /** Writes a file unless something is there. Says whether it did. */
  create(path: string, content: Content): boolean {
    const absent = this.kind(path) === undefined;
    if (absent) this.write(path, content);
    return absent;
  }

  /** Splices a Markdown file. One that is missing starts as `blank`, and without that is left missing. */
  edit(path: string, splices: (outline: Outline) => ReadonlyArray<Splice>, blank?: () => string): void {
    const text = this.text(path) ?? blank?.();
    if (text !== undefined) this.write(path, editOutline(text, splices));
  }

  /** Edits a file that may hold the user's own uncommitted work. */
  share(path: string, edit: NonNullable<FileWrite["edit"]>): void {
    const after = edit(this.text(path));
    if (after === undefined) return;
    const earlier = this.#written.get(path);
    if (earlier !== undefined && earlier.edit === undefined) return this.write(path, after);
    const first = earlier?.edit;
    this.#put({ path, after, edit: first ? (text) => edit(first(text) ?? text) : edit });
  }

  toChange(message: string | undefined, folders: ReadonlyArray<string> = []): Change {
    const files = [...this.#written.values()].map((file) => ({
      ...file,
      before: typeof file.after === "string" ? this.#original(file.path) : this.#fromBase(file.path, this.#base.bytes),
    }));
    return {
      message,
      folders,
      moves: [...this.#moves],
      files: files.filter(({ before, after }) => !sameContent(before, after)),
    };
  }
}
