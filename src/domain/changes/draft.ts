import type { Outline } from "../markdown/outline.ts";
import { editOutline, type Splice } from "../markdown/splice.ts";
import { baseName, parentOf } from "../project/paths.ts";
import type { Entry, EntryKind, Reader } from "../project/reader.ts";
import type { Change, FileWrite } from "./change.ts";

/** Collects a change. It reads as the project would with the change made, and touches nothing. */
export class Draft implements Reader {
  readonly #base: Reader;
  readonly #read = new Map<string, string | undefined>();
  readonly #written = new Map<string, Omit<FileWrite, "before">>();

  constructor(base: Reader) {
    this.#base = base;
  }

  #original(path: string): string | undefined {
    if (!this.#read.has(path)) this.#read.set(path, this.#base.text(path));
    return this.#read.get(path);
  }

  readonly text = (path: string): string | undefined => this.#written.get(path)?.after ?? this.#original(path);

  readonly kind = (path: string): EntryKind | undefined => this.#written.has(path) ? "file" : this.#base.kind(path);

  readonly list = (folder: string): ReadonlyArray<Entry> => {
    const entries = new Map(this.#base.list(folder).map((entry) => [entry.name, entry]));
    for (const path of this.#written.keys()) {
      const kind = parentOf(path) === folder ? "file" : "folder";
      const name = kind === "file" ? baseName(path) : path.slice(folder.length + 1).split("/", 1)[0];
      if (name !== undefined && (kind === "file" || path.startsWith(`${folder}/`))) entries.set(name, { name, kind });
    }
    return [...entries.values()];
  };

  write(path: string, after: string): void {
    this.#written.set(path, { path, after });
  }

  /** Writes a file unless something is there. Says whether it did. */
  create(path: string, text: string): boolean {
    const absent = this.kind(path) === undefined;
    if (absent) this.write(path, text);
    return absent;
  }

  /** Splices a Markdown file. One that is missing starts as `blank`, and without that is left missing. */
  edit(path: string, splices: (outline: Outline) => ReadonlyArray<Splice>, blank?: () => string): void {
    const text = this.text(path) ?? blank?.();
    if (text !== undefined) this.write(path, editOutline(text, splices));
  }

  /** Edits, once, a file that may hold the user's own uncommitted work. */
  share(path: string, edit: NonNullable<FileWrite["edit"]>): void {
    const after = edit(this.#original(path));
    if (after !== undefined) this.#written.set(path, { path, after, edit });
  }

  toChange(message: string, folders: ReadonlyArray<string> = []): Change {
    const files = [...this.#written.values()].map((file) => ({ ...file, before: this.#original(file.path) }));
    return { message, folders, files: files.filter(({ before, after }) => before !== after) };
  }
}
