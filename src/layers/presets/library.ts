import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import { causeOf, deciding, reading, Refused, Unreadable } from "../../domain/errors.ts";
import { candidateOn, locatePreset, locatePresets, type PresetSource } from "../../domain/presets/discovery.ts";
import { filesReader } from "../../domain/changes/files_reader.ts";
import { badInput } from "../../domain/presets/inputs.ts";
import { type Files, type Package, PACKAGE_LIMITS, readFiles } from "../../domain/presets/package.ts";
import { MANIFEST_FILE, PRESETS_FOLDER } from "../../domain/presets/preset.ts";
import { MIB } from "../../domain/presets/script.ts";
import { baseName, parentOf } from "../../domain/project/paths.ts";
import { isBounded, MAX_DOCUMENT_BYTES, OVER_LEVELS } from "../../domain/project/limits.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { withoutBom } from "../../domain/text.ts";
import type { Library } from "../../services/presets.ts";
import { diskReader } from "../disk.ts";
import { exists, lstat } from "../files.ts";
import { stateFolder } from "../local_folder.ts";
import { readUserFile, realPath } from "../profiles/user_files.ts";
import { swapFolder, writing } from "./install.ts";
import { load, shelvesOf } from "./shelves.ts";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Validates the files as they were read, and not as they are on the disk by now. */
function packageOf(source: PresetSource, id: string, folder: string, files: Files): Effect.Effect<Package> {
  const reader = filesReader(Array.from(files, ([path, bytes]) => [`${id}/${path}`, utf8.decode(bytes)]));
  const manifest = reader.text(`${id}/${MANIFEST_FILE}`) ?? { line: 0, message: `there is no ${MANIFEST_FILE}` };
  return Effect.map(load({ source, id, reader, manifest }), (found) => ({ folder, files, found }));
}

const invalid = (source: PresetSource, id: string, folder: string, message: string): Package => ({
  folder,
  files: new Map(),
  found: { id, source, valid: false, failures: [{ line: 0, message }], warnings: [] },
});

const fromFolder = (source: PresetSource, reader: Reader, id: string, folder: string): Effect.Effect<Package> =>
  reading(() => readFiles(reader, id)).pipe(
    Effect.flatMap((files) => packageOf(source, id, folder, files)),
    Effect.catch(({ message }) => Effect.succeed(invalid(source, id, folder, message))),
  );

const fromZip = Effect.fnUntraced(function* (file: string) {
  const { badZip, unzipPreset } = yield* Effect.promise(() => import("../../domain/presets/zip.ts"));
  const info = lstat(file);
  if (!info?.isFile) return yield* badZip(file, "it is not a regular file");
  if (info.size > PACKAGE_LIMITS.zipBytes) {
    return yield* badZip(file, `it is over ${PACKAGE_LIMITS.zipBytes / MIB} MiB`);
  }
  const zip = yield* Effect.try({ try: () => Deno.readFileSync(file), catch: (error) => badZip(file, causeOf(error)) });
  const { top, files } = yield* deciding(() => unzipPreset(file, zip));
  return yield* packageOf("local", top || baseName(file).replace(/\.zip$/i, ""), file, files);
});

function readJson(typed: string, maxBytes = MAX_DOCUMENT_BYTES) {
  const sourcePath = realPath(typed);
  if (sourcePath === undefined) return badInput(`There is no file ${typed}`, "Give its path from the working folder.");
  if ((lstat(sourcePath)?.size ?? 0) > maxBytes) {
    return badInput(`${typed} is over ${maxBytes / MIB} MiB`, "Give a smaller file.");
  }
  try {
    const json: unknown = JSON.parse(withoutBom(readUserFile(sourcePath) ?? ""));
    if (!isBounded(json)) return badInput(`${typed}: ${OVER_LEVELS}`, "Flatten it.");
    return Predicate.isObject(json)
      ? { ...json, sourcePath }
      : badInput(`${typed} is no JSON object`, "Put its data in { }.");
  } catch (error) {
    return error instanceof Unreadable ? error : badInput(`${typed} is not JSON: ${causeOf(error)}`, "Correct it.");
  }
}

export function makeLibrary(root: string): Library {
  const shelves = shelvesOf(root);
  const only = (source: PresetSource) => shelves.filter((shelf) => shelf.source === source);
  const folderOf = (source: PresetSource, id: string): string => `${only(source)[0]?.folder ?? "~"}/${id}`;
  const consentFile = (sha256: string): string => `${stateFolder()}/allowed-presets/${sha256}`;

  function refusalToWrite(source: PresetSource): Refused | undefined {
    // A link that came with a clone could lead anywhere.
    const link = [parentOf(PRESETS_FOLDER), PRESETS_FOLDER].find((path) => diskReader(root).kind(path) === "other");
    if (source === "project" && link !== undefined) {
      return new Refused({
        code: "not-a-folder",
        message: `${link} is a link`,
        hint: "Put a real folder in its place.",
      });
    }
    if (only(source).length > 0) return;
    return new Refused({ code: "no-home", message: "There is no home folder", hint: "Set HOME, or add --project." });
  }

  return {
    folderOf,
    open: (id, shelf) =>
      Effect.suspend(() => {
        const candidate = shelf ? only(shelf).map((one) => candidateOn(one, id))[0] : locatePreset(shelves, id);
        if (candidate === undefined) return Effect.succeed(undefined);
        const { source, reader, manifest } = candidate;
        const folder = folderOf(source, candidate.id);
        return typeof manifest === "string"
          ? fromFolder(source, reader, candidate.id, folder)
          : Effect.succeed(invalid(source, candidate.id, folder, manifest.message));
      }),
    openPath: Effect.fnUntraced(function* (typed) {
      const path = yield* reading(() => realPath(typed));
      if (path === undefined) return undefined;
      if (!lstat(path)?.isDirectory) return yield* fromZip(path);
      return yield* exists(`${path}/${MANIFEST_FILE}`)
        ? fromFolder("local", diskReader(parentOf(path)), baseName(path), path)
        : packageOf("local", baseName(path), path, new Map());
    }),
    idsOn: (shelf) => Effect.sync(() => locatePresets(only(shelf)).map(({ id }) => id)),
    has: (scope, id) => reading(() => only(scope).some(({ reader }) => reader.kind(id) !== undefined)),
    put: (scope, id, files) =>
      deciding(() =>
        refusalToWrite(scope) ?? writing(folderOf(scope, id), () => swapFolder(folderOf(scope, id), files))
      ),
    isAllowed: (sha256) => reading(() => diskReader(parentOf(consentFile(sha256))).kind(sha256) === "file"),
    setAllowed: (sha256, allowed) =>
      deciding(() => {
        const file = consentFile(sha256);
        return writing(file, () => {
          if (!allowed) return exists(file) ? Deno.removeSync(file) : undefined;
          Deno.mkdirSync(parentOf(file), { recursive: true });
          Deno.writeTextFileSync(file, "");
        });
      }),
    readJson: (typed, maxBytes) => deciding(() => readJson(typed, maxBytes)),
    realFolder: (typed) =>
      reading(() => realPath(typed)).pipe(
        Effect.map((path) => path !== undefined && lstat(path)?.isDirectory ? path : undefined),
        Effect.orElseSucceed(() => undefined),
      ),
  };
}
