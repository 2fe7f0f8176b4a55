import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Refused, Unreadable, WriteFailed } from "../domain/errors.ts";
import type { Found, InstallScope, PresetSource } from "../domain/presets/discovery.ts";
import type { Files, Package } from "../domain/presets/package.ts";
import type { Values } from "../domain/presets/values.ts";

export type PresetError = Refused | Unreadable | WriteFailed;

/** Preset packages on this machine, and the user's consent to their scripts. Typed paths start at the working folder. */
export interface Library {
  /** Where a preset is or would be. Absolute, but for a builtin one. */
  readonly folderOf: (source: PresetSource, id: string) => string;
  /** The preset in effect, or else the one on the shelf that is named. */
  readonly open: (id: string, shelf?: PresetSource) => Effect.Effect<Package | undefined, PresetError>;
  /** A folder or a zip; `undefined` if nothing is there. */
  readonly openPath: (typed: string) => Effect.Effect<Package | undefined, PresetError>;
  /** The ids on one shelf. */
  readonly idsOn: (shelf: PresetSource) => Effect.Effect<ReadonlyArray<string>>;
  readonly has: (scope: InstallScope, id: string) => Effect.Effect<boolean, PresetError>;
  /** Replaces a preset's folder whole, or with no files removes it. */
  readonly put: (scope: InstallScope, id: string, files: Files | undefined) => Effect.Effect<void, PresetError>;
  /** Consent is to a package's hash, and is kept in the user's state folder. */
  readonly isAllowed: (sha256: string) => Effect.Effect<boolean, PresetError>;
  readonly setAllowed: (sha256: string, allowed: boolean) => Effect.Effect<void, PresetError>;
  /** The object in a JSON file, with the file's absolute `sourcePath`. */
  readonly readJson: (typed: string, maxBytes?: number) => Effect.Effect<Values, PresetError>;
  /** A folder's real path; `undefined` if it is none. */
  readonly realFolder: (typed: string) => Effect.Effect<string | undefined>;
}

/** The presets in effect: the project's, the user's, then the builtin ones. A broken one is found as invalid. */
export class Presets extends Context.Service<Presets, {
  /** Looks up presets, keyed by the ids as they were given. Those that are not installed are left out. */
  readonly find: (ids: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, Found>>;
  /** All of them, by source and then by name. */
  readonly list: Effect.Effect<ReadonlyArray<Found>>;
  readonly library: Effect.Effect<Library>;
}>()("harness/Presets") {}
