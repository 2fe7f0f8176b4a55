// Replaces and restores single files of a project, each in one step.
import * as Effect from "effect/Effect";
import type { FileSystem } from "effect/FileSystem";
import type { PlatformError } from "effect/PlatformError";
import type { FileWrite } from "../../domain/changes/change.ts";
import { WriteFailed } from "../../domain/errors.ts";
import { confine, parentOf } from "../../domain/project/paths.ts";
import { MAX_DOCUMENT_BYTES } from "../../domain/project/reader.ts";
import { exists, lstat } from "../files.ts";

export interface Writer {
  readonly put: (path: string, text: string) => Effect.Effect<void, WriteFailed>;
  readonly remove: (path: string) => Effect.Effect<void, WriteFailed>;
  /** Removes what an interrupted `put` may have left beside the file. */
  readonly tidy: (path: string) => Effect.Effect<void, WriteFailed>;
}

const draftOf = (path: string): string => `${path}.harness-new`;

export function makeWriter(root: string, fs: FileSystem): Writer {
  const about = (file: string) =>
    Effect.mapError(({ reason }: PlatformError) =>
      new WriteFailed({ file, reason: reason.description ?? reason._tag })
    );
  const remove = (path: string) =>
    Effect.suspend(() => exists(`${root}/${path}`) ? fs.remove(`${root}/${path}`) : Effect.void).pipe(about(path));
  return {
    remove,
    tidy: (path) => remove(draftOf(path)),
    put: (path, text) =>
      Effect.gen(function* () {
        const target = `${root}/${path}`;
        const mode = lstat(target)?.mode;
        if (mode === undefined) yield* fs.makeDirectory(parentOf(target), { recursive: true });
        if (exists(draftOf(target))) yield* fs.remove(draftOf(target));
        yield* fs.writeFileString(draftOf(target), text, { flag: "wx" });
        if (mode && Deno.build.os !== "windows") yield* fs.chmod(draftOf(target), mode & 0o777);
        yield* fs.rename(draftOf(target), target);
      }).pipe(about(path)),
  };
}

/** The folders that writing `files` would make, the deepest first. Fails for a file that must not be written. */
export function foldersToMake(
  root: string,
  files: ReadonlyArray<FileWrite>,
): Effect.Effect<Array<string>, WriteFailed> {
  const absent = new Set<string>();
  for (const { path, after } of files) {
    const refuse = (reason: string) => Effect.fail(new WriteFailed({ file: path, reason }));
    if (confine(path) !== path) return refuse("it is outside the project");
    if (after.length * 3 > MAX_DOCUMENT_BYTES && new TextEncoder().encode(after).length > MAX_DOCUMENT_BYTES) {
      return refuse("it would be too large to be read again");
    }
    for (let folder = parentOf(path); folder !== ""; folder = parentOf(folder)) {
      const info = lstat(`${root}/${folder}`);
      if (info === undefined) absent.add(folder);
      else if (!info.isDirectory) return refuse(`${folder} is ${info.isSymlink ? "a symbolic link" : "not a folder"}`);
    }
  }
  return Effect.succeed([...absent].sort((a, b) => b.length - a.length));
}
