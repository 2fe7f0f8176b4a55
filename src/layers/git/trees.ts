import { joinPath } from "../../domain/project/paths.ts";
import { type Entry, Mode } from "./backend.ts";
import { decode, encode, fromBinary, toBinary } from "./bytes.ts";

/** A tree's records, `<mode> <name>\0<id>` in binary text, by the name they sort under: a folder's ends in `/`. */
type Records = ReadonlyMap<string, string>;

/** New entries by path. `undefined` removes a file. */
export type TreeEdits = ReadonlyMap<string, Entry | undefined>;

const keyOf = (name: string): string => toBinary(encode(name));

function entryOf(record: string): Entry {
  const id = fromBinary(record.slice(record.indexOf("\0") + 1)).toHex();
  return { mode: record.slice(0, record.indexOf(" ")), id };
}

const recordOf = (name: string, { mode, id }: Entry): string =>
  `${mode} ${keyOf(name)}\0${toBinary(Uint8Array.fromHex(id))}`;

const nameOf = (key: string): string => decode(fromBinary(key.replace(/\/$/, "")));

function parse(bytes: Uint8Array, idSize: number): Records {
  const text = toBinary(bytes);
  const records = new Map<string, string>();
  for (let start = 0; start < text.length;) {
    const space = text.indexOf(" ", start);
    const nul = text.indexOf("\0", space);
    if (space < 0 || nul < 0) throw new Error("a tree object is damaged");
    const slash = text.startsWith(Mode.folder, space - Mode.folder.length) ? "/" : "";
    const end = nul + 1 + idSize;
    records.set(text.slice(space + 1, nul) + slash, text.slice(start, end));
    start = end;
  }
  return records;
}

/** Reads and rewrites trees, opening only the folders on the way to a path, and each once. `undefined` is empty. */
export class Trees {
  readonly #read: (id: string) => Promise<Uint8Array>;
  readonly #opened = new Map<string, Promise<Records>>();

  constructor(read: (id: string) => Promise<Uint8Array>) {
    this.#read = read;
  }

  async ofCommit(sha: string | null): Promise<string | undefined> {
    return sha === null ? undefined : /^tree (\w+)/.exec(decode(await this.#read(sha)))?.[1];
  }

  async entryAt(tree: string | undefined, path: string): Promise<Entry | undefined> {
    let entry = tree === undefined ? undefined : { mode: Mode.folder, id: tree };
    for (const name of path === "" ? [] : path.split("/")) {
      if (entry?.mode !== Mode.folder) return undefined;
      const records = await this.#open(entry.id);
      const record = records.get(keyOf(name)) ?? records.get(keyOf(`${name}/`));
      entry = record === undefined ? undefined : entryOf(record);
    }
    return entry;
  }

  /** Everything but folders that is, or lies under, one of `paths`. */
  async filesUnder(tree: string | undefined, paths: ReadonlyArray<string>): Promise<Map<string, Entry>> {
    const files = new Map<string, Entry>();
    const collect = async (path: string, entry: Entry | undefined): Promise<void> => {
      if (entry === undefined) return;
      if (entry.mode !== Mode.folder) return void files.set(path, entry);
      const records = [...await this.#open(entry.id)];
      await Promise.all(records.map(([key, record]) => collect(joinPath(path, nameOf(key)), entryOf(record))));
    };
    await Promise.all(paths.map(async (path) => collect(path, await this.entryAt(tree, path))));
    return files;
  }

  /** The paths of the files that differ. */
  async diff(from: string | undefined, to: string | undefined, folder = ""): Promise<Array<string>> {
    const [before, after] = await Promise.all([this.#open(from), this.#open(to)]);
    const idOf = (record: string | undefined) => record && entryOf(record).id;
    const paths: Array<Array<string>> = [];
    for (const key of new Set([...before.keys(), ...after.keys()])) {
      const [a, b] = [before.get(key), after.get(key)];
      if (a === b) continue;
      const path = joinPath(folder, nameOf(key));
      paths.push(key.endsWith("/") ? await this.diff(idOf(a), idOf(b), path) : [path]);
    }
    return paths.flat();
  }

  /** Stores the edited tree. A folder that ends up empty disappears. */
  async edit(tree: string | undefined, edits: TreeEdits, store: (tree: Uint8Array) => Promise<string>) {
    const rewrite = async (id: string | undefined, edits: TreeEdits): Promise<string | undefined> => {
      const records = new Map(await this.#open(id));
      // One name cannot be both a file and a folder, so each displaces the other.
      const put = (name: string, slash: "" | "/", entry: Entry | undefined) => {
        if (entry === undefined) return void records.delete(keyOf(name + slash));
        records.delete(keyOf(slash ? name : `${name}/`));
        records.set(keyOf(name + slash), recordOf(name, entry));
      };
      const below = new Map<string, Map<string, Entry | undefined>>();
      for (const [path, entry] of edits) {
        const slash = path.indexOf("/");
        const name = path.slice(0, slash);
        if (slash < 0) put(path, "", entry);
        else below.set(name, (below.get(name) ?? new Map()).set(path.slice(slash + 1), entry));
      }
      await Promise.all([...below].map(async ([name, edits]) => {
        const old = records.get(keyOf(`${name}/`));
        const id = await rewrite(old && entryOf(old).id, edits);
        put(name, "/", id === undefined ? undefined : { mode: Mode.folder, id });
      }));
      if (records.size === 0) return undefined;
      return store(fromBinary([...records.keys()].sort().map((key) => records.get(key)).join("")));
    };
    return await rewrite(tree, edits) ?? await store(new Uint8Array());
  }

  #open(id: string | undefined): Promise<Records> {
    if (id === undefined) return Promise.resolve(new Map());
    const records = this.#opened.get(id) ?? this.#read(id).then((bytes) => parse(bytes, id.length / 2));
    this.#opened.set(id, records);
    return records;
  }
}
