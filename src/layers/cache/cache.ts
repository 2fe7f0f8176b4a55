// Remembers what was computed from files for as long as those files stay the same. Deleting it loses nothing.
import { build } from "../../build.ts";
import { parentOf } from "../../domain/project/paths.ts";
import type { Site } from "../../domain/project/project.ts";
import type { Memo, Reader } from "../../domain/project/reader.ts";
import { onDisk } from "../../domain/project/site.ts";
import { diskReader } from "../disk.ts";
import { ifPresent, lstat, withSlashes } from "../files.ts";
import { ensureLocalFolder, localPath } from "../local_folder.ts";
import { pack, unpack } from "./packing.ts";

/** A value, the paths that it was computed from, and four numbers for each that tell whether it has changed. */
interface Entry {
  readonly value: unknown;
  readonly paths: ReadonlyArray<string>;
  readonly identities: ReadonlyArray<number>;
}

const changedAt = (info: Deno.FileInfo): number => (info.ctime ?? info.mtime)?.getTime() ?? Infinity;

const identityOf = (info: Deno.FileInfo | undefined): ReadonlyArray<number> =>
  info === undefined ? [0, 0, 0, -1] : [changedAt(info), info.mtime?.getTime() ?? 0, info.ino ?? 0, info.size];

export interface Cache {
  readonly memo: Memo;
  /** What `memo` would give without computing, if anything. */
  readonly recall: <A>(key: string) => A | undefined;
  /** Puts another value in place of the one that `memo` gave, to last as long as that would have. */
  readonly amend: (key: string, value: unknown) => void;
  readonly forget: (key: string) => void;
  /** Keeps what was used since the cache was opened. Failing to is no error: the project may be read-only. */
  readonly save: () => void;
}

export type CacheFor = (site: Site, name: string) => Cache;

export function withoutCache(site: Site): Cache {
  return readingFrom(diskReader(site));
}

/** A cache that keeps nothing, and computes from any view of the files. */
export function readingFrom(reader: Reader): Cache {
  return { memo: (_, compute) => compute(reader), recall: () => undefined, amend() {}, forget() {}, save() {} };
}

function load(file: string): Entries {
  try {
    const stored = unpack(Deno.readTextFileSync(file)) as { build: string; entries: Entries };
    return stored.build === build.id ? stored.entries : {};
  } catch {
    return {};
  }
}

/**
 * The file system's own time, by touching a file. A file that changed at or after it could change again within the
 * same tick and look no different, so nothing computed from such a file is kept. That is Git's rule for its index.
 */
function fileSystemNow(site: Site): number {
  try {
    ensureLocalFolder(site);
    const path = localPath(site, `clock-${Deno.pid}`);
    using file = Deno.openSync(path, { createNew: true, write: true });
    Deno.removeSync(path);
    return changedAt(file.statSync());
  } catch {
    return 0;
  }
}

type Entries = Readonly<Record<string, Entry>>;

/** Where entries stay between one use of a cache and the next. */
interface Keeper {
  readonly load: (file: string) => Entries;
  readonly keep: (file: string, entries: Entries) => void;
}

function keepOnDisk(file: string, entries: Entries): void {
  const draft = `${file}.${Deno.pid}`;
  try {
    Deno.writeTextFileSync(draft, pack({ build: build.id, entries }), { createNew: true });
    Deno.renameSync(draft, file);
  } catch {
    if (lstat(draft) !== undefined) Deno.removeSync(draft);
  }
}

export const openCache: CacheFor = (site, name) => cacheIn({ load, keep: keepOnDisk }, site, name);

const held = new Map<string, Entries>();
const unsaved = new Set<string>();
const inMemory: Keeper = {
  load: (file) => held.get(file) ?? held.set(file, load(file)).get(file) ?? {},
  keep: (file, entries) => void (held.set(file, entries), unsaved.add(file)),
};

/** Writes what the held caches have learnt, for the next process. */
export function saveHeldCaches(): void {
  for (const file of unsaved) keepOnDisk(file, held.get(file) ?? {});
  unsaved.clear();
}

/** For a process that stays. Its entries are held against the files on every use all the same. */
export const openHeldCache: CacheFor = (site, name) => cacheIn(inMemory, site, name);

function cacheIn(keeper: Keeper, site: Site, name: string): Cache {
  // Not `.json`, which Prettier would check whatever its settings say.
  const file = localPath(site, `${name}.cache`);
  const stored = keeper.load(file);
  const forgotten = new Set<string>();
  const used: Record<string, Entry> = {};
  let now: number | undefined;
  let grew = false;

  // The system looks up each name of a path anew, which is most of what a warm run does.
  const here = `${withSlashes(ifPresent(Deno.cwd) ?? "")}/`;
  const shortest = (path: string): string => {
    const whole = onDisk(site, path);
    return here.length > 1 && whole.startsWith(here) ? whole.slice(here.length) : whole;
  };
  // Paths are kept relative to the key where they start with it, as those of a task's files do.
  const isCurrent = (key: string, { paths, identities }: Entry): boolean => {
    const folder = shortest(key);
    try {
      return paths.every((path, index) => {
        const identity = identityOf(lstat(path[0] === "/" || path === "" ? folder + path : shortest(path)));
        return identity.every((part, offset) => part === identities[index * 4 + offset]);
      });
    } catch {
      return false;
    }
  };
  const find = (key: string): Entry | undefined => {
    const entry = forgotten.has(key) ? undefined : stored[key];
    return entry !== undefined && isCurrent(key, entry) ? used[key] = entry : undefined;
  };

  return {
    recall: <A>(key: string) => find(key)?.value as A | undefined,
    memo: <A>(key: string, compute: Parameters<Memo>[1]): A => {
      const found = find(key);
      if (found !== undefined) return found.value as A;
      const started = now ??= fileSystemNow(site);
      const paths: Array<string> = [];
      const identities: Array<number> = [];
      let settled = started > 0;
      const folders = new Set<string>();
      const value = compute(diskReader(site, (path, info) => {
        // A file cannot appear without changing its folder, and looking for one that is absent costs an exception.
        if (folders.has(info === undefined ? parentOf(path) : path)) return;
        if (info?.isDirectory) folders.add(path);
        paths.push(path === key || path.startsWith(`${key}/`) ? path.slice(key.length) : path || ".");
        identities.push(...identityOf(info));
        settled &&= info === undefined || changedAt(info) < started;
      }));
      if (settled) used[key] = { value, paths, identities };
      grew ||= settled;
      return value as A;
    },
    amend: (key, value) => {
      const entry = used[key];
      if (entry !== undefined) used[key] = { ...entry, value };
      grew ||= entry !== undefined;
    },
    forget: (key) => {
      forgotten.add(key);
      delete used[key];
    },
    save: () => {
      if (grew) keeper.keep(file, used);
    },
  };
}
