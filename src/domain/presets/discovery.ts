// Presets are found in two steps, so that a caller can see from the first whether the second needs the YAML parser.
import { digest } from "../digest.ts";
import { unlessUnreadable } from "../errors.ts";
import { compareText, joinPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { withLf } from "../text.ts";
import { inOrder, readManifest } from "./manifest.ts";
import { isReal } from "../project/real_path.ts";
import { MANIFEST_FILE, type Named, type Preset, presetId, type Remark, scriptsOf } from "./preset.ts";
import type { Yaml } from "./syntax.ts";

/** Where presets can be installed. */
export type InstallScope = "project" | "user";
/** A `local` preset is a folder or a zip that was named by its path. */
export type PresetSource = InstallScope | "builtin" | "local";

/** A folder of presets, with a reader rooted at it. */
export interface Shelf {
  readonly source: PresetSource;
  readonly reader: Reader;
}

/** A preset's folder, not yet validated. */
export interface Candidate extends Shelf {
  readonly id: string;
  /** The manifest's text, or why there is none. */
  readonly manifest: string | Remark;
}

interface Located {
  /** Also the name of its folder. */
  readonly id: string;
  readonly source: PresetSource;
  readonly warnings: ReadonlyArray<Remark>;
}

export type Found =
  | Located & { readonly valid: true; readonly preset: Preset; readonly scriptSha256s: Named<string> }
  | Located & { readonly valid: false; readonly failures: ReadonlyArray<Remark> };

const NO_MANIFEST: Remark = { line: 0, message: `the folder has no ${MANIFEST_FILE}` };

const attempt = <A>(read: () => A): A | Remark => unlessUnreadable(read, ({ message }) => ({ line: 0, message }));

export function candidateOn(shelf: Shelf, id: string): Candidate | undefined {
  const manifest = attempt(() => {
    const kind = shelf.reader.kind(id);
    if (kind === "other") return { line: 0, message: "the folder is a link, and a preset must be a real folder" };
    return kind === "folder" ? shelf.reader.text(joinPath(id, MANIFEST_FILE)) ?? NO_MANIFEST : undefined;
  });
  return manifest === undefined ? undefined : { ...shelf, id, manifest };
}

function haveSameFiles(a: Reader, b: Reader, folder: string): boolean {
  const entries = a.list(folder);
  return entries.length === b.list(folder).length && entries.every(({ name, kind }) => {
    const path = joinPath(folder, name);
    if (kind !== b.kind(path)) return false;
    return kind === "folder" ? haveSameFiles(a, b, path) : a.text(path) === b.text(path);
  });
}

/** The preset of that id on the first shelf that has it. An unchanged copy of a builtin preset counts as the builtin. */
export function locatePreset(shelves: ReadonlyArray<Shelf>, typed: string): Candidate | undefined {
  const id = presetId(typed);
  if (id === undefined || id === "none") return undefined;
  const candidates = shelves.flatMap((shelf) => candidateOn(shelf, id) ?? []);
  // A folder with no manifest, such as the remains of an uninstall, hides nothing.
  const first = candidates.find(({ manifest }) => manifest !== NO_MANIFEST) ?? candidates[0];
  const builtin = candidates.find(({ source }) => source === "builtin");
  if (first === undefined || builtin === undefined || first === builtin) return first;
  return attempt(() => haveSameFiles(first.reader, builtin.reader, id)) === true ? builtin : first;
}

/** Every preset in effect, broken ones too, by shelf and then by name. */
export function locatePresets(shelves: ReadonlyArray<Shelf>): Array<Candidate> {
  const names = shelves.flatMap(({ reader }) => {
    const entries = attempt(() => reader.list(""));
    return "message" in entries ? [] : entries.map(({ name }) => name);
  });
  const rank = ({ source }: Shelf): number => shelves.findIndex((shelf) => shelf.source === source);
  return [...new Set(names)].filter((name) => presetId(name) === name)
    .flatMap((id) => locatePreset(shelves, id) ?? [])
    .sort((a, b) => rank(a) - rank(b) || compareText(a.id, b.id));
}

/** Validates a preset's manifest and the files that it names. */
export function loadPreset({ id, source, reader, manifest }: Candidate, yaml?: Yaml): Found {
  if (typeof manifest !== "string") return { id, source, valid: false, failures: [manifest], warnings: [] };
  const { preset, failures, warnings, files } = readManifest(manifest, id, yaml);
  const invalid = (...more: ReadonlyArray<Remark>): Found => {
    return { id, source, valid: false, failures: inOrder([...failures, ...more]), warnings };
  };
  const absent = files.filter(({ path }) => attempt(() => isReal(reader, joinPath(id, path), "file", id)) !== true)
    .map(({ line, key, path }) => ({ line, message: `${key} names ${path}, which is not a real file of the preset` }));
  if (preset === undefined || absent.length > 0) return invalid(...absent);

  const hashes = attempt(() =>
    scriptsOf(preset).map(([key, file]) => [key, digest(withLf(reader.text(joinPath(id, file)) ?? ""))] as const)
  );
  if (!Array.isArray(hashes)) return invalid(hashes);
  return { id, source, valid: true, preset, scriptSha256s: Object.fromEntries(hashes), warnings };
}
