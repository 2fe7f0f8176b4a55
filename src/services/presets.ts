import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Found } from "../domain/presets/discovery.ts";

/** The presets in effect: the project's, then the user's. A broken one is found as invalid, and fails nothing. */
export class Presets extends Context.Service<Presets, {
  /** Looks up presets, keyed by the ids as they were given. Those that are not installed are left out. */
  readonly find: (ids: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, Found>>;
  /** All of them, by source and then by name. */
  readonly list: Effect.Effect<ReadonlyArray<Found>>;
}>()("harness/Presets") {}
