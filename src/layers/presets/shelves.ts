import * as Effect from "effect/Effect";
import {
  type Candidate,
  type Found,
  loadPreset,
  locatePreset,
  locatePresets,
  type Shelf,
} from "../../domain/presets/discovery.ts";
import { filesReader } from "../../domain/changes/files_reader.ts";
import { needsYaml } from "../../domain/presets/manifest.ts";
import { PRESETS_FOLDER } from "../../domain/presets/preset.ts";
import { diskReader } from "../disk.ts";
import { homeOf, withSlashes } from "../files.ts";

/** The text of each file below presets/, as JSON. The bundler fills it in. */
declare const BUILTIN_PRESETS: string | undefined;

const builtinReader = () =>
  typeof BUILTIN_PRESETS === "undefined"
    ? diskReader(`${import.meta.dirname}/../../../presets`)
    : filesReader(Object.entries<string>(JSON.parse(BUILTIN_PRESETS)));

export interface PlacedShelf extends Shelf {
  readonly folder: string;
}

/** In the order of the search. There is no user's shelf where there is no home folder. */
export function shelvesOf(root: string): Array<PlacedShelf> {
  const below = (source: Shelf["source"], base: string): PlacedShelf => {
    const folder = `${withSlashes(base)}/${PRESETS_FOLDER}`;
    return { source, folder, reader: diskReader(folder) };
  };
  const home = homeOf();
  return [
    below("project", root),
    ...home ? [below("user", home)] : [],
    { source: "builtin", folder: "presets", reader: builtinReader() },
  ];
}

/** The YAML parser is slow to load, and most manifests can do without it. */
export const load = (candidate: Candidate): Effect.Effect<Found> =>
  typeof candidate.manifest === "string" && needsYaml(candidate.manifest)
    ? Effect.promise(async () => loadPreset(candidate, await import("yaml")))
    : Effect.succeed(loadPreset(candidate));

export const findPresets = Effect.fnUntraced(function* (root: string, ids: ReadonlyArray<string>) {
  const shelves = shelvesOf(root);
  const found = new Map<string, Found>();
  for (const id of new Set(ids)) {
    const candidate = locatePreset(shelves, id);
    if (candidate !== undefined) found.set(id, yield* load(candidate));
  }
  return found;
});

export const listPresets = (root: string): Effect.Effect<Array<Found>> =>
  Effect.forEach(locatePresets(shelvesOf(root)), load);
