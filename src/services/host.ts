import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Unreadable } from "../domain/errors.ts";

/** The machine around the project. */
export class Host extends Context.Service<Host, {
  /** The text of a file that the user named, from the working folder; of standard input for `-`. */
  readonly readNamed: (file: string) => Effect.Effect<string, Unreadable>;
  readonly exists: (absolutePath: string) => boolean;
}>()("harness/Host") {}
