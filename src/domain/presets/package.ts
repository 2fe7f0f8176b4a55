// A preset's files, read once. The bytes that are validated and consented to are the bytes that run.
import { digest } from "../digest.ts";
import { Refused, Unreadable } from "../errors.ts";
import { compareText, joinPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import type { Found, PresetSource } from "./discovery.ts";
import { MANIFEST_FILE, type Named, type Preset, remarkText } from "./preset.ts";
import { MIB } from "./script.ts";

export const PACKAGE_LIMITS = { entries: 500, bytes: 50 * MIB, zipBytes: 25 * MIB };

/** By their paths in the package. */
export type Files = ReadonlyMap<string, Uint8Array>;

export interface Package {
  /** Absolute, but for a builtin preset. It may be a zip. */
  readonly folder: string;
  readonly files: Files;
  readonly found: Found;
}

/** A package that has passed validation. */
export interface Usable {
  readonly folder: string;
  readonly files: Files;
  readonly source: PresetSource;
  readonly preset: Preset;
  readonly scriptSha256s: Named<string>;
  /** Of every file's path and content. */
  readonly sha256: string;
}

/** What other programs leave in a folder, and is no part of a preset. */
export const isLitter = (name: string): boolean =>
  [".git", ".DS_Store", "__MACOSX", ".harness-preset-trust.json"].includes(name);

/** Everything below `folder`. Throws `Unreadable` at a link, or past the limits. */
export function readFiles(reader: Reader, folder: string): Files {
  const files = new Map<string, Uint8Array>();
  let [entries, size] = [0, 0];
  const pending = [""];
  for (const below of pending) {
    for (const { name, kind } of reader.list(joinPath(folder, below)).filter(({ name }) => !isLitter(name))) {
      const path = joinPath(below, name);
      const bytes = kind === "folder" ? undefined : reader.bytes(joinPath(folder, path));
      if (bytes === undefined) pending.push(path);
      else files.set(path, bytes);
      if (++entries > PACKAGE_LIMITS.entries || (size += bytes?.length ?? 0) > PACKAGE_LIMITS.bytes) {
        const reason = `A preset holds at most ${PACKAGE_LIMITS.entries} entries and ${PACKAGE_LIMITS.bytes / MIB} MiB`;
        throw new Unreadable({ file: path, line: 0, reason, hint: "Keep only the preset's own files in its folder." });
      }
    }
  }
  return files;
}

export const hashOf = (files: Files): string =>
  digest(JSON.stringify(
    [...files].sort(([a], [b]) => compareText(a, b)).map(([path, bytes]) => [path, digest(bytes)]),
  ));

export const manifestPathOf = ({ folder }: Pick<Package, "folder">): string => `${folder}/${MANIFEST_FILE}`;

export function usable({ folder, files, found }: Package): Usable | Refused {
  const { id, source } = found;
  if (!found.valid) {
    return new Refused({
      code: "preset-invalid",
      message: [`Preset ${id} is invalid:`, ...found.failures.map(remarkText)].join("\n- "),
      hint: `Correct it in ${folder}.`,
    });
  }
  // An installed preset is found by its folder's name, so that is the id which its tasks must record.
  const preset = source === "local" ? found.preset : { ...found.preset, id };
  return { folder, files, source, preset, scriptSha256s: found.scriptSha256s, sha256: hashOf(files) };
}
