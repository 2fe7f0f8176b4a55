import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Change } from "../domain/changes/change.ts";
import type { Refused, Unreadable, WriteFailed } from "../domain/errors.ts";
import type { Site } from "../domain/project/project.ts";
import type { Reader } from "../domain/project/reader.ts";

export interface Measured {
  readonly sha256: string;
  readonly bytes: number;
}

export interface Intake {
  /** The project whose local folder gets a copy, and the copy's path there; `undefined` for no copy. */
  readonly copy: { readonly site: Site; readonly path: (measured: Measured) => string } | undefined;
  /** Asked before the file is read. */
  readonly refusalOfSize: (bytes: number) => Refused | undefined;
}

/** The machine around the project. */
export class Host extends Context.Service<Host, {
  /** The text of a file that the user named, from the working folder; of standard input for `-`. */
  readonly readNamed: (file: string) => Effect.Effect<string, Unreadable>;
  /** Hashes a named file of any size, and copies it in the same pass. */
  readonly takeIn: (file: string, intake: Intake) => Effect.Effect<Measured, Refused | Unreadable | WriteFailed>;
  /** Where a named path is or would be: absolute, and with links resolved but for its last name. */
  readonly locate: (path: string) => Effect.Effect<string, Unreadable>;
  /** A folder that is in no project. Each file of a change is replaced in one step. */
  readonly outside: (absoluteFolder: string) => {
    readonly reader: Reader;
    readonly apply: (change: Change) => Effect.Effect<void, WriteFailed>;
  };
  /** Makes a private folder among the system's temporary ones, and gives its absolute path. */
  readonly temporaryFolder: (prefix: string) => Effect.Effect<string, WriteFailed>;
  /** Differs whenever a file has been written; `undefined` if there is none. */
  readonly identityOf: (absolutePath: string) => string | undefined;
  /** The user's home folder; empty if there is none. */
  readonly home: () => string;
  /** An absolute path with every link in it followed, as far as they lead anywhere. */
  readonly realPath: (absolutePath: string) => string;
  /** Whether a program of that name is on the PATH. */
  readonly onPath: (name: string) => boolean;
  readonly exists: (absolutePath: string) => boolean;
}>()("harness/Host") {}
