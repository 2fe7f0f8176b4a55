import * as Effect from "effect/Effect";
import { FileSystem } from "effect/FileSystem";
import * as Layer from "effect/Layer";
import { baseName, parentOf } from "../../domain/project/paths.ts";
import { MAX_DOCUMENT_BYTES, tooLarge } from "../../domain/project/limits.ts";
import { siteAt } from "../../domain/project/site.ts";
import { withoutBom } from "../../domain/text.ts";
import { Host } from "../../services/host.ts";
import { decode, diskReader } from "../disk.ts";
import { cannotRead, cannotWrite } from "../faults.ts";
import { homeOf, lstat, realPathToBe, resolveFrom, withSlashes } from "../files.ts";
import { FileSystemLive } from "../platform.ts";
import { findProgram } from "../programs.ts";
import { foldersToMake, makeWriter } from "../store/writer.ts";

async function readAll(file: string): Promise<string> {
  const chunks: Array<Uint8Array<ArrayBuffer>> = [];
  let size = 0;
  using opened = file === "-" ? undefined : await Deno.open(file);
  const buffer = new Uint8Array(2 ** 16);
  // Not as a stream: the first one takes 5 ms to set up.
  for (let count; (count = await (opened ?? Deno.stdin).read(buffer)) !== null;) {
    if ((size += count) > MAX_DOCUMENT_BYTES) throw tooLarge(file);
    chunks.push(buffer.slice(0, count));
  }
  return withoutBom(decode(file, await new Blob(chunks).bytes()));
}

function locate(typed: string): string {
  const path = withSlashes(resolveFrom(Deno.cwd(), typed)).replace(/\/+$/, "");
  return /^\.{0,2}$/.test(baseName(path)) ? realPathToBe(path) : `${realPathToBe(parentOf(path))}/${baseName(path)}`;
}

export const HostLive = Layer.succeed(Host, {
  readNamed: (file) =>
    Effect.tryPromise({
      try: () => readAll(file),
      catch: (error) => cannotRead(file, error),
    }),
  takeIn: (file, intake) =>
    Effect.flatMap(Effect.promise(() => import("./intake.ts")), ({ takeIn }) => takeIn(file, intake)),
  locate: (file) =>
    Effect.try({
      try: () => locate(file),
      catch: (error) => cannotRead(file, error),
    }),
  outside: (folder) => ({
    reader: diskReader(folder),
    apply: Effect.fnUntraced(function* (change) {
      const writer = makeWriter(siteAt(folder), yield* FileSystem);
      yield* foldersToMake(siteAt(folder), change);
      for (const { path, after } of change.files) yield* writer.put(path, after);
    }, Effect.provide(FileSystemLive)),
  }),
  temporaryFolder: (prefix) =>
    Effect.try({
      try: () => locate(Deno.makeTempDirSync({ prefix })),
      catch: (error) => cannotWrite("a temporary folder", error),
    }),
  identityOf: (path) => {
    const info = lstat(path);
    return info && [info.ino, info.size, info.mtime?.getTime(), info.ctime?.getTime()].join();
  },
  home: homeOf,
  realPath: (path) => {
    try {
      return realPathToBe(path);
    } catch {
      return path;
    }
  },
  onPath: (name) => [".exe", ".cmd"].some((ending) => findProgram(name, Deno.env.toObject(), ending)),
  exists: (path) => {
    try {
      return Deno.statSync(path) !== undefined;
    } catch {
      return false;
    }
  },
});
