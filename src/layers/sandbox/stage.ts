// The throwaway folder in which a script runs. It holds copies, so no link in the project leads anywhere from it.
import { pathToFileURL } from "node:url";
import { sameContent } from "../../domain/changes/change.ts";
import { type Leavings, type Left, MATERIALIZATION_MANIFEST } from "../../domain/presets/materialization.ts";
import { isReal } from "../../domain/project/real_path.ts";
import { type Area, areasOf, covers } from "../../domain/presets/scopes.ts";
import type { Limits } from "../../domain/presets/script.ts";
import { LOCAL_FOLDER } from "../../domain/project/layout.ts";
import { compareText, confine, isGitsOwn, joinPath, parentOf } from "../../domain/project/paths.ts";
import type { Reader } from "../../domain/project/reader.ts";
import type { ScriptRequest, StagePaths } from "../../services/sandbox.ts";
import { ifPresent, lstat } from "../files.ts";
import type { Job } from "./job.ts";

export interface Stage {
  readonly root: string;
  readonly paths: StagePaths;
  readonly job: Job;
  readonly writes: ReadonlyArray<Area>;
  /** The copies that the script is able to change, as they were. */
  readonly originals: ReadonlyMap<string, Uint8Array>;
}

/** What an empty file or a folder is counted as, since a million of them fill a disk too. */
const ENTRY_BYTES = 4096;

function put(path: string, content: Uint8Array | string): void {
  Deno.mkdirSync(parentOf(path), { recursive: true });
  if (typeof content === "string") Deno.writeTextFileSync(path, content);
  else Deno.writeFileSync(path, content);
}

/** Regular files only. Git's folder and the local one can hold secrets, so a scope above them leaves them out. */
function* filesBelow(reader: Reader, folder: string): Generator<string> {
  for (const { name, kind } of reader.list(folder)) {
    if (name === ".git" || name === LOCAL_FOLDER) continue;
    if (kind === "file") yield joinPath(folder, name);
    else if (kind === "folder") yield* filesBelow(reader, joinPath(folder, name));
  }
}

function filesOf(reader: Reader, { path, deep }: Area): Iterable<string> {
  if (isGitsOwn(path)) return [];
  if (deep) return path === "" || isReal(reader, path, "folder", "") ? filesBelow(reader, path) : [];
  return isReal(reader, path, "file", "") ? [path] : [];
}

export function buildStage(root: string, request: ScriptRequest, limits: Limits): Stage {
  const { reader } = request.project;
  const urlOf = (path: string): string => pathToFileURL(`${root}/${path}`).href;
  const [preset, scratch, context] = [`${root}/preset`, `${root}/tmp`, `${root}/context.json`];
  const paths: StagePaths = {
    targetRoot: `${root}/project`,
    outputRoot: `${root}/output`,
    materializationManifestPath: `${root}/output/${MATERIALIZATION_MANIFEST}`,
    runtimeModule: urlOf("runtime.mjs"),
  };
  const inProject = ({ path }: Pick<Area, "path">): string => joinPath(paths.targetRoot, path);
  for (const folder of [paths.targetRoot, paths.outputRoot, scratch]) Deno.mkdirSync(folder);

  const names = [...request.files.keys()].filter((name) => confine(name) === name);
  for (const name of names) put(`${preset}/${name}`, request.files.get(name) ?? "");
  put(context, JSON.stringify(request.context(paths), null, 2));
  put(`${root}/runtime.mjs`, typeof request.runtime === "string" ? request.runtime : request.runtime(paths));

  const [reads, writes] = [areasOf(request.reads), areasOf(request.writes)];
  const originals = new Map<string, Uint8Array>();
  for (const path of new Set(reads.flatMap((area) => [...filesOf(reader, area)]))) {
    const bytes = reader.bytes(path);
    if (bytes === undefined) continue;
    put(inProject({ path }), bytes);
    if (covers(writes, path)) originals.set(path, bytes);
  }
  for (const area of writes) {
    Deno.mkdirSync(area.deep ? inProject(area) : parentOf(inProject(area)), { recursive: true });
  }

  const write = [paths.outputRoot, scratch, ...writes.map(inProject)];
  const job: Job = {
    entry: urlOf(`preset/${confine(request.entry)}`),
    modules: [
      paths.runtimeModule,
      ...names.filter((name) => /\.(m?js|json)$/.test(name)).map((name) => urlOf(`preset/${name}`)),
    ],
    read: [...write, preset, context, `${root}/runtime.mjs`, ...reads.map(inProject)],
    write,
    env: { HARNESS_PRESET_CONTEXT: context, TMPDIR: scratch, TEMP: scratch, TMP: scratch },
    memoryBytes: limits.memoryBytes,
    report: `${root}/ending.json`,
    parent: Deno.pid,
    stage: root,
  };
  return { root, paths, job, writes, originals };
}

/** Everything at or below a path, without following links. The script may be changing it meanwhile. */
function* walk(path: string): Generator<[string, Deno.FileInfo]> {
  const info = lstat(path);
  if (info === undefined) return;
  yield [path, info];
  if (!info.isDirectory) return;
  // A script could hide a folder's content by taking away its permissions.
  if (Deno.build.os !== "windows" && ((info.mode ?? 0) & 0o700) !== 0o700) ifPresent(() => Deno.chmodSync(path, 0o700));
  for (const { name } of ifPresent(() => [...Deno.readDirSync(path)]) ?? []) yield* walk(`${path}/${name}`);
}

/** The size of all that the script can write to. */
export function weigh({ job }: Stage): number {
  const sizes = new Map(job.write.flatMap((top) => Array.from(walk(top), ([path, { size }]) => [path, size] as const)));
  return sizes.values().reduce((sum, size) => sum + Math.max(size, ENTRY_BYTES), 0);
}

function filesLeft(base: string, tops: ReadonlyArray<string>): Map<string, Left> {
  const files = tops.flatMap((top) => [...walk(joinPath(base, top))]).filter(([, info]) => info.isFile);
  return new Map(
    files.map(([path, { size }]) => [path.slice(base.length + 1), { size, read: () => Deno.readFileSync(path) }]),
  );
}

export function leavingsOf({ paths, writes, originals }: Stage): Leavings {
  const now = filesLeft(paths.targetRoot, writes.map(({ path }) => path));
  const isChanged = ([path, file]: [string, Left]): boolean => {
    const original = originals.get(path);
    return original?.length !== file.size || !sameContent(original, file.read());
  };
  return {
    output: filesLeft(paths.outputRoot, [""]),
    changed: new Map([...now].filter(isChanged).sort(([a], [b]) => compareText(a, b))),
    removed: [...originals.keys()].filter((path) => !now.has(path)),
  };
}

export function removeStage(root: string): void {
  try {
    Deno.removeSync(root, { recursive: true });
  } catch {
    // The walk gives back the permissions that the script took from its folders.
    Array.from(walk(root));
    Deno.removeSync(root, { recursive: true });
  }
}
