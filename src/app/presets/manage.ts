// Putting presets on a shelf, and taking them off.
import * as Effect from "effect/Effect";
import { BadUsage, deciding, Refused } from "../../domain/errors.ts";
import { needsConsent } from "../../domain/presets/consent.ts";
import type { InstallScope } from "../../domain/presets/discovery.ts";
import { hashOf, manifestPathOf, type Package, usable } from "../../domain/presets/package.ts";
import { ID_SYNTAX, presetId } from "../../domain/presets/preset.ts";
import { starterFiles } from "../../domain/presets/starter.ts";
import { requireConsent } from "./consent.ts";
import { openLibrary, orNotFound } from "./open.ts";

export interface ShelfOptions {
  readonly scope: InstallScope;
  readonly force: boolean;
}

function idOf(typed: string): string | BadUsage {
  const id = presetId(typed);
  if (id !== undefined && id !== "none") return id;
  return new BadUsage({ message: `"${typed}" is no preset id`, hint: `An id is ${ID_SYNTAX}, and is not "none".` });
}

const requireRoom = Effect.fnUntraced(function* (id: string, { scope, force }: ShelfOptions) {
  const library = yield* openLibrary;
  const folder = library.folderOf(scope, id);
  if (force || !(yield* library.has(scope, id))) return folder;
  return yield* new Refused({
    code: "preset-exists",
    message: `${folder} exists already`,
    hint: "--force replaces it.",
  });
});

/** From a folder or a zip, or else the builtin preset of that id. */
export const installPreset = Effect.fn("installPreset")(
  function* (typed: string, options: ShelfOptions & { readonly allowScripts: boolean }) {
    const library = yield* openLibrary;
    const atPath = yield* library.openPath(typed);
    const id = presetId(typed);
    const builtin = id === undefined || atPath?.files.size ? undefined : yield* library.open(id, "builtin");
    const found = yield* orNotFound(typed, builtin ?? atPath);
    const from = yield* deciding(() => usable(found));
    const destination = yield* requireRoom(from.preset.id, options);
    yield* requireConsent(from, options.allowScripts);
    if (needsConsent(from)) yield* library.setAllowed(from.sha256, true);
    yield* library.put(options.scope, from.preset.id, from.files);
    return { from, destination };
  },
);

/** Consent to its scripts goes with it. */
export const uninstallPreset = Effect.fn("uninstallPreset")(function* (typed: string, scope: InstallScope) {
  const library = yield* openLibrary;
  const id = yield* deciding(() => idOf(typed));
  const installed = yield* library.open(id, scope);
  if (installed !== undefined) {
    yield* library.put(scope, id, undefined);
    yield* library.setAllowed(hashOf(installed.files), false);
  }
  return { removed: installed !== undefined, id, destination: library.folderOf(scope, id) };
});

export const newPreset = Effect.fn("newPreset")(function* (typed: string, options: ShelfOptions) {
  const id = yield* deciding(() => idOf(typed));
  const destination = yield* requireRoom(id, options);
  const files = starterFiles(id);
  yield* (yield* openLibrary).put(options.scope, id, files);
  return { id, destination, files: [...files.keys()] };
});

const versionOf = (one: Package | undefined): number | null => one?.found.valid ? one.found.preset.version : null;

/** Copies every builtin preset to a shelf. */
export const seedPresets = Effect.fn("seedPresets")(function* (options: ShelfOptions & { readonly dryRun: boolean }) {
  const { scope, force, dryRun } = options;
  const library = yield* openLibrary;
  return yield* Effect.forEach(
    yield* library.idsOn("builtin"),
    Effect.fnUntraced(function* (id) {
      const builtin = yield* orNotFound(id, yield* library.open(id, "builtin"));
      const deed = !(yield* library.has(scope, id)) ? "create" : force ? "overwrite" : "skip-existing";
      const skips = deed === "skip-existing";
      if (!dryRun && !skips) yield* library.put(scope, id, builtin.files);
      const action = dryRun && !skips ? `would-${deed}` : deed;
      return { id, version: versionOf(builtin), source: "builtin", destination: library.folderOf(scope, id), action };
    }),
  );
});

/** Compares each builtin preset with the copy on a shelf. */
export const auditPresets = Effect.fn("auditPresets")(function* (scope: InstallScope) {
  const library = yield* openLibrary;
  return yield* Effect.forEach(
    yield* library.idsOn("builtin"),
    Effect.fnUntraced(function* (id) {
      const builtin = yield* orNotFound(id, yield* library.open(id, "builtin"));
      const installed = yield* library.open(id, scope);
      const source = (yield* library.open(id))?.found.source ?? "builtin";
      const [builtinSha256, installedSha256] = [hashOf(builtin.files), installed ? hashOf(installed.files) : null];
      const differs = installed !== undefined && installedSha256 !== builtinSha256;
      return {
        id,
        scope,
        source,
        effective: source === scope || (source === "builtin" && installed !== undefined && !differs),
        builtinVersion: versionOf(builtin),
        installedVersion: versionOf(installed),
        builtinSha256,
        installedSha256,
        sameVersionDifferentHash: differs && versionOf(installed) === versionOf(builtin),
        upgradeAction: differs ? "manual-review" : installed ? "up-to-date" : "install-available",
        installedPath: installed ? manifestPathOf(installed) : null,
      };
    }),
  );
});
