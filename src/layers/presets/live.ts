import * as Effect from "effect/Effect";
import type { Presets } from "../../services/presets.ts";

/** Nothing of presets is loaded until one is asked for. */
export function makePresets(root: string): Presets["Service"] {
  const shelves = Effect.promise(() => import("./shelves.ts"));
  return {
    find: (ids) =>
      ids.length === 0
        ? Effect.succeed(new Map())
        : Effect.flatMap(shelves, ({ findPresets }) => findPresets(root, ids)),
    list: Effect.flatMap(shelves, ({ listPresets }) => listPresets(root)),
    library: Effect.promise(async () => (await import("./library.ts")).makeLibrary(root)),
  };
}
