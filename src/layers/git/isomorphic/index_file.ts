// Version 2 of gitformat-index(5). isomorphic-git's own writer ignores `index.lock`.
import { compareText, parentOf } from "../../../domain/project/paths.ts";
import type { PreparedCommit } from "../../../services/git.ts";
import type { Entry } from "../backend.ts";
import { concat, decode, encode, toBinary } from "../bytes.ts";
import { ifPresent, lstat } from "../../files.ts";
import { notPlain } from "./refusal.ts";

const SIGNATURE = "DIRC";
const HEADER_SIZE = 12;
const HASH_SIZE = 20;
/** Where an entry's fields begin. */
const At = { ctime: 0, mtime: 8, inode: 20, mode: 24, size: 36, id: 40, flags: 60, name: 62 };
const Flag = { assumeUnchanged: 0x8000, stage: 0x3000, nameLength: 0x0fff };

export interface IndexEntry extends Entry {
  readonly path: string;
  /** 0, or 1 to 3 for the base, our side and their side of a conflict. */
  readonly stage: number;
  readonly assumeUnchanged: boolean;
  readonly raw: Uint8Array;
}

export interface Index {
  readonly entries: ReadonlyArray<IndexEntry>;
  readonly writtenSecond: number;
}

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const secondOf = (time: Date | null | undefined) => Math.floor((time?.getTime() ?? 0) / 1000);
const sha1 = async (bytes: Uint8Array<ArrayBuffer>) => new Uint8Array(await crypto.subtle.digest("SHA-1", bytes));

/** An entry is padded with one to eight NULs, to a multiple of eight bytes. */
const entrySize = (nameSize: number): number => (At.name + nameSize + 8) & ~7;

export async function readIndex(file: string): Promise<Index> {
  const writtenSecond = secondOf(lstat(file)?.mtime);
  const bytes = ifPresent(() => Deno.readFileSync(file));
  if (bytes === undefined) return { entries: [], writtenSecond };
  const end = bytes.length - HASH_SIZE;
  const checksum = bytes.subarray(end).toHex();
  const intact = end >= HEADER_SIZE && decode(bytes.subarray(0, 4)) === SIGNATURE &&
    (/^0+$/.test(checksum) || checksum === (await sha1(bytes.subarray(0, end))).toHex()); // Zero with index.skipHash.
  if (!intact) throw new Error(`${file} is damaged`);

  const view = viewOf(bytes);
  const version = view.getUint32(4);
  if (version !== 2) throw notPlain(`index version ${version}${version === 3 ? " (skip-worktree or git add -N)" : ""}`);
  const entries: Array<IndexEntry> = [];
  let at = HEADER_SIZE;
  for (let left = view.getUint32(8); left > 0; left--) {
    const name = bytes.subarray(at + At.name, bytes.indexOf(0, at + At.name));
    const flags = view.getUint16(at + At.flags);
    entries.push({
      path: decode(name),
      mode: view.getUint32(at + At.mode).toString(8),
      id: bytes.subarray(at + At.id, at + At.flags).toHex(),
      stage: (flags & Flag.stage) >> 12,
      assumeUnchanged: (flags & Flag.assumeUnchanged) !== 0,
      raw: bytes.subarray(at, at += entrySize(name.length)),
    });
  }
  for (; at < end; at += 8 + view.getUint32(at + 4)) {
    // An extension that starts with a capital letter is optional, and is dropped on writing.
    const name = decode(bytes.subarray(at, at + 4));
    if (!/^[A-Z]/.test(name)) throw notPlain(name === "link" ? "a split index" : `the index extension "${name}"`);
  }
  return { entries, writtenSecond };
}

/** Whether the file could have changed, after the index recorded it, without its times changing. */
const isRacy = (index: Index, { raw }: IndexEntry): boolean => viewOf(raw).getUint32(At.mtime) >= index.writtenSecond;

/** Whether the file's metadata alone shows that it still holds what the entry says. */
export function isUntouched(index: Index, entry: IndexEntry, info: Deno.FileInfo): boolean {
  const view = viewOf(entry.raw);
  const mtime = view.getUint32(At.mtime) * 1000 + Math.floor(view.getUint32(At.mtime + 4) / 1e6);
  // Deno gives ctime in whole seconds.
  const sameTimes = mtime === info.mtime?.getTime() && view.getUint32(At.ctime) === secondOf(info.ctime);
  const sameSize = info.size > 0 && view.getUint32(At.size) === info.size;
  return sameTimes && sameSize && view.getUint32(At.inode) === (info.ino ?? 0) >>> 0 && !isRacy(index, entry);
}

export async function editedIndex(index: Index, changes: PreparedCommit["index"]): Promise<Uint8Array> {
  const changed = new Set(changes.map(({ path }) => path));
  const added = new Map(changes.flatMap(({ path, mode, blob }) => blob ? [[path, newEntry(path, mode, blob)]] : []));
  const newFolders = new Set([...added.keys()].flatMap(foldersOf));
  const kept = index.entries
    .filter(({ path }) => !changed.has(path) && !newFolders.has(path) && !foldersOf(path).some((up) => added.has(up)))
    .map((entry) => {
      if (!isRacy(index, entry)) return entry.raw;
      // A newer index would make the entry look safe. A size of zero has Git compare the content instead.
      return entry.raw.slice().fill(0, At.size, At.id);
    });
  // The sort is stable, which keeps a conflict's stages in order.
  const entries = [...kept, ...added.values()].map((raw) => ({ raw, name: toBinary(raw.subarray(At.name)) }))
    .sort((a, b) => compareText(a.name, b.name)).map(({ raw }) => raw);

  const header = concat([encode(SIGNATURE), new Uint8Array(8)]);
  viewOf(header).setUint32(4, 2);
  viewOf(header).setUint32(8, entries.length);
  const body = concat([header, ...entries]);
  return concat([body, await sha1(body)]);
}

function foldersOf(path: string): Array<string> {
  const folder = parentOf(path);
  return folder === "" ? [] : [folder, ...foldersOf(folder)];
}

function newEntry(path: string, mode: string, id: string): Uint8Array {
  const name = encode(path);
  const raw = new Uint8Array(entrySize(name.length));
  viewOf(raw).setUint32(At.mode, parseInt(mode, 8));
  raw.set(Uint8Array.fromHex(id), At.id);
  viewOf(raw).setUint16(At.flags, Math.min(name.length, Flag.nameLength));
  raw.set(name, At.name);
  return raw;
}
