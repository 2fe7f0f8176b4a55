import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Unreadable } from "../domain/errors.ts";
import type { Limits, ScriptFailed, ScriptResult } from "../domain/presets/script.ts";
import type { Layout } from "../domain/project/layout.ts";
import type { Reader } from "../domain/project/reader.ts";

/** What a script is told of the stage: absolute paths, and the file URL for `runtime.module`. */
export interface StagePaths {
  /** Stands for the project, and holds a copy of what `reads` covers. */
  readonly targetRoot: string;
  readonly outputRoot: string;
  readonly materializationManifestPath: string;
  readonly runtimeModule: string;
}

export interface ScriptRequest {
  /** Every file of the preset, by its path in the package. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The one of them to run. */
  readonly entry: string;
  readonly project: { readonly reader: Reader; readonly layout: Layout };
  /** Scopes with their tokens filled in: `dir/**`, or one exact path. Only these are copied to the stage. */
  readonly reads: ReadonlyArray<string>;
  readonly writes: ReadonlyArray<string>;
  /** The JSON value of the file that `HARNESS_PRESET_CONTEXT` names. */
  readonly context: (stage: StagePaths) => unknown;
  /** The source of `runtime.module`: an ES module with its data inside it. */
  readonly runtime: string | ((stage: StagePaths) => string);
  readonly limits?: Partial<Limits>;
}

/** Runs a preset's script on a copy. It never writes to the project: the caller publishes what it gives back. */
export class Sandbox extends Context.Service<Sandbox, {
  readonly run: (request: ScriptRequest) => Effect.Effect<ScriptResult, ScriptFailed | Unreadable>;
}>()("harness/Sandbox") {}
