import * as Effect from "effect/Effect";
import { deciding, Refused } from "../../domain/errors.ts";
import { oneLine } from "../../domain/markdown/inline.ts";
import { type Package, usable } from "../../domain/presets/package.ts";
import { presetId } from "../../domain/presets/preset.ts";
import { suggest } from "../../domain/suggest.ts";
import { Presets } from "../../services/presets.ts";

export const openLibrary = Effect.flatMap(Presets, ({ library }) => library);

export const orNotFound = Effect.fnUntraced(function* (typed: string, found: Package | undefined) {
  if (found !== undefined) return found;
  const near = suggest(typed, yield* (yield* Presets).list, ({ id }) => id).map(({ id }) => id);
  return yield* new Refused({
    code: "preset-not-found",
    message: `There is no preset ${presetId(typed) === undefined ? "at" : "called"} "${oneLine(typed)}"`,
    hint: near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "See the presets with: harness preset list",
  });
});

/** The preset in effect under an id, which must be valid. */
export const openPreset = Effect.fnUntraced(function* (id: string) {
  const found = yield* orNotFound(id, yield* (yield* openLibrary).open(id));
  return yield* deciding(() => usable(found));
});

/** The preset in effect under an id, or else the folder or zip at that path. It may be invalid. */
export const openNamed = Effect.fnUntraced(function* (typed: string) {
  const library = yield* openLibrary;
  return yield* orNotFound(typed, (yield* library.open(typed)) ?? (yield* library.openPath(typed)));
});
