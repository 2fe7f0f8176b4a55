// Effect's platform services, on Deno's own calls: loading `node:fs` would cost more than most commands take.
import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Layer from "effect/Layer";
import * as PlatformError from "effect/PlatformError";
import { causeOf } from "../domain/errors.ts";

const call = <A>(method: string, path: string, operation: () => A): Effect.Effect<A, PlatformError.PlatformError> =>
  Effect.try({
    try: operation,
    catch: (cause) =>
      PlatformError.systemError({
        _tag: cause instanceof Deno.errors.NotFound ? "NotFound" : "Unknown",
        module: "FileSystem",
        method,
        pathOrDescriptor: path,
        description: causeOf(cause),
        cause,
      }),
  });

const RENAME_TRIES = 40;
const RENAME_PAUSE_MS = 50;

/** Windows refuses to rename over a file, or a folder, while an editor or a virus scanner has it open. That passes. */
export const outwaitingHolders = (
  rename: Effect.Effect<void, PlatformError.PlatformError>,
  tries = RENAME_TRIES,
): Effect.Effect<void, PlatformError.PlatformError> =>
  Effect.catch(
    rename,
    (error) =>
      tries === 1 || error.reason._tag === "NotFound"
        ? Effect.fail(error)
        : Effect.flatMap(Effect.sleep(RENAME_PAUSE_MS), () => outwaitingHolders(rename, tries - 1)),
  );

/** The calls that writing needs. Reading goes through a `Reader`. */
export const FileSystemLive = Layer.sync(FileSystem.FileSystem, () =>
  FileSystem.makeNoop({
    chmod: (path, mode) => call("chmod", path, () => Deno.chmodSync(path, mode)),
    makeDirectory: (path, options) => call("makeDirectory", path, () => Deno.mkdirSync(path, options)),
    remove: (path, options) => call("remove", path, () => Deno.removeSync(path, { recursive: options?.recursive })),
    rename: (from, to) => {
      const rename = call("rename", to, () => Deno.renameSync(from, to));
      return Deno.build.os === "windows" ? outwaitingHolders(rename) : rename;
    },
    writeFile: (path, bytes, options) =>
      call("writeFile", path, () => Deno.writeFileSync(path, bytes, { createNew: options?.flag === "wx" })),
    copy: (from, to) =>
      Effect.flatMap(Effect.promise(() => import("node:fs")), ({ cpSync }) =>
        call("copy", to, () => cpSync(from, to, { recursive: true, verbatimSymlinks: true }))),
  }));
