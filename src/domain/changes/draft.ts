import type { Outline } from "../markdown/outline.ts";
import { editOutline, type Splice } from "../markdown/splice.ts";
import { compareText, isWithin } from "../project/paths.ts";
import type { Entry, EntryKind, Reader } from "../project/reader.ts";
import { bytesOf, type Change, type Content, type FileWrite, type Move, sameContent } from "./change.ts";

/** Collects a change. It reads as the project would with the change made, and touches nothing. */
export class Draft implements Reader {
  readonly #base: Reader;
  readonly #read = new Map<string, string | undefined>();
  readonly #written = new Map<string, Omit<FileWrite, "before">>();
  readonly #moves: Array<Move> = [];

  constructor(base: Reader) {
    this.#base = base;
  }

  /** Where what will be at `path` is now; `undefined` if it is moving away. */
  #source(path: string): string | undefined {
    for (const { from, to } of this.#moves.toReversed()) {
      if (isWithin(path, to)) path = from + path.slice(to.length);
      else if (isWithin(path, from)) return undefined;
    }
    return path;
  }

  #fromBase<A>(path: string, read: (source: string) => A): A | undefined {
    const source = this.#source(path);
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
    return this.#fromBase(path, this.#base.kind) ?? (this.#arrivals(path).length > 0 ? "folder" : undefined);
  };

  /** The names in a folder that the change brings there. */
  #arrivals(folder: string): Array<string> {
    const paths = [...this.#written.values()].filter(({ after }) => after !== undefined).map(({ path }) => path);
    return [...paths, ...this.#moves.map(({ to }) => to)].filter((path) => path !== folder && isWithin(path, folder))
      .map((path) => path.slice(folder && folder.length + 1 || 0).split("/", 1)[0] ?? "");
  }

  readonly list = (folder: string): ReadonlyArray<Entry> => {
    const at = (name: string): string => folder === "" ? name : `${folder}/${name}`;
    const entries = new Map<string, EntryKind | undefined>();
    for (const { name, kind } of this.#fromBase(folder, this.#base.list) ?? []) {
      entries.set(
        name,
        this.#written.has(at(name)) ? this.kind(at(name)) : this.#source(at(name)) && kind || undefined,
      );
    }
    for (const name of this.#arrivals(folder)) entries.set(name, entries.get(name) ?? this.kind(at(name)));
    return [...entries].flatMap(([name, kind]) => kind === undefined ? [] : [{ name, kind }]).sort((a, b) =>
      compareText(a.name, b.name)
    );
  };

  write(path: string, after: Content): void {
    this.#written.set(path, { path, after });
  }

  /** Deletes a file. */
  remove(path: string): void {
    this.#written.set(path, { path, after: undefined });
  }

  /** Moves a file or a folder, with what the draft has written in it so far. */
  move(from: string, to: string): void {
    this.#moves.push({ from, to });
    for (const file of [...this.#written.values()].filter(({ path }) => isWithin(path, from))) {
      const path = to + file.path.slice(from.length);
      this.#written.delete(file.path);
      this.#written.set(path, { ...file, path });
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
    this.#written.set(path, { path, after, edit: first ? (text) => edit(first(text) ?? text) : edit });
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
