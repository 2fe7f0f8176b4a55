// Replaces, moves and restores single files and folders of a project, each in one step.
import * as Effect from "effect/Effect";
import type { FileSystem } from "effect/FileSystem";
import type { PlatformError } from "effect/PlatformError";
import { bytesOf, type Change, type Content, type Move } from "../../domain/changes/change.ts";
import { WriteFailed } from "../../domain/errors.ts";
import { confine, parentOf } from "../../domain/project/paths.ts";
import type { Site } from "../../domain/project/project.ts";
import { excessOf } from "../../domain/project/limits.ts";
import { onDisk } from "../../domain/project/site.ts";
import { exists, lstat } from "../files.ts";

type Step = Effect.Effect<void, WriteFailed>;

export interface Writer {
  /** Writes a file or, given no content, removes it or an empty folder. */
  readonly put: (path: string, content: Content | undefined) => Step;
  readonly move: (move: Move) => Step;
  /** Takes back a move, however far it got. */
  readonly moveBack: (move: Move) => Step;
  /** Removes what a `put` or a `move` of this path has left beside it. */
  readonly tidy: (path: string) => Step;
}

const asideOf = (path: string): string => `${path}.harness-tmp`;

export function makeWriter(site: Site, fs: FileSystem): Writer {
  const about = (file: string) =>
    Effect.mapError(({ reason }: PlatformError) =>
      new WriteFailed({ file, reason: reason.description ?? reason._tag })
    );
  const remove = (path: string, recursive: boolean) =>
    Effect.suspend(() => exists(path) ? fs.remove(path, { recursive }) : Effect.void);
  const ends = ({ from, to }: Move) => [onDisk(site, from), onDisk(site, to)] as const;
  return {
    tidy: (path) => remove(asideOf(onDisk(site, path)), true).pipe(about(path)),
    put: (path, content) =>
      Effect.gen(function* () {
        const target = onDisk(site, path);
        if (content === undefined) return yield* remove(target, false);
        const mode = lstat(target)?.mode;
        if (mode === undefined) yield* fs.makeDirectory(parentOf(target), { recursive: true });
        yield* remove(asideOf(target), false);
        yield* fs.writeFile(asideOf(target), bytesOf(content), { flag: "wx" });
        if (mode && Deno.build.os !== "windows") yield* fs.chmod(asideOf(target), mode & 0o777);
        yield* fs.rename(asideOf(target), target);
      }).pipe(about(path)),
    move: (move) =>
      Effect.gen(function* () {
        const [from, to] = ends(move);
        yield* fs.makeDirectory(parentOf(to), { recursive: true });
        if (lstat(from)?.dev === lstat(parentOf(to))?.dev) return yield* fs.rename(from, to);
        // Between two file systems, the original is only set aside until the change stands.
        yield* fs.copy(from, to);
        yield* fs.rename(from, asideOf(from));
      }).pipe(about(move.to)),
    moveBack: (move) =>
      Effect.gen(function* () {
        const [from, to] = ends(move);
        if (exists(asideOf(from))) yield* fs.rename(asideOf(from), from);
        if (!exists(to)) return;
        if (!exists(from)) return yield* fs.rename(to, from);
        if (lstat(from)?.dev !== lstat(to)?.dev) yield* remove(to, true);
      }).pipe(about(move.from)),
  };
}

/** The folders that a change would make, the deepest first. Fails for a path that must not be written. */
export function foldersToMake(site: Site, { files, moves }: Change): Effect.Effect<Array<string>, WriteFailed> {
  const refuse = (file: string, reason: string) => Effect.fail(new WriteFailed({ file, reason }));
  for (const { path, after } of files) {
    const excess = after && excessOf(path, after);
    if (excess) return refuse(path, `it would be too large to be read again, over ${excess}`);
  }
  const taken = moves.find(({ to }) => exists(onDisk(site, to)));
  if (taken !== undefined) return refuse(taken.to, "it exists already");
  const absent = new Set<string>();
  const seen = new Set([""]);
  for (const path of [...files.map(({ path }) => path), ...moves.flatMap(({ from, to }) => [from, to])]) {
    if (confine(path) !== path || path === "") return refuse(path, "it is outside the project");
    for (let folder = parentOf(path); !seen.has(folder); folder = parentOf(folder)) {
      seen.add(folder);
      const info = lstat(onDisk(site, folder));
      if (info === undefined) absent.add(folder);
      else if (!info.isDirectory) {
        return refuse(path, `${folder} is ${info.isSymlink ? "a symbolic link" : "not a folder"}`);
      }
    }
  }
  return Effect.succeed([...absent].sort((a, b) => b.length - a.length));
}
