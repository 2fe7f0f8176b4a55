import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Refused, WriteFailed } from "../domain/errors.ts";

export interface CaptureRequest {
  /** A program and its arguments or, with `shell`, one line for the system's shell. */
  readonly argv: ReadonlyArray<string>;
  readonly shell: boolean;
  /** Absolute. */
  readonly cwd: string;
  /** The absolute path of the transcript to write; `undefined` for none. Its folder is made if need be. */
  readonly transcript: string | undefined;
  /** Leaves the transcript and the live output unredacted. The command line is redacted all the same. */
  readonly raw: boolean;
  /** Where the command's output, stdout and stderr together, is shown as it comes. */
  readonly live: "stdout" | "stderr" | "none";
  readonly timeoutSeconds: number | undefined;
  /** Interrupts the command, as SIGTERM to this process would. */
  readonly cancel?: AbortSignal | undefined;
  /** 0 for no limit. */
  readonly maxLogBytes: number;
  /** A program and its arguments that finds more secrets. */
  readonly scanner: ReadonlyArray<string> | undefined;
}

export interface Captured {
  readonly status: "passed" | "failed" | "timed-out" | "interrupted" | "not-started";
  /** The command's own; 124 after a timeout, 127 if it could not start, 128 plus the number of a signal. */
  readonly exitCode: number;
  /** Why it could not start, if it could not. */
  readonly problem: string | undefined;
  readonly startedAt: Date;
  readonly endedAt: Date;
  readonly transcriptBytes: number;
  readonly truncated: boolean;
  /** How many secrets were replaced. */
  readonly redactions: number;
}

/** Runs the user's own commands. Git's are run elsewhere, and the two never share code. */
export class Capture extends Context.Service<Capture, {
  /** A command that fails, hangs or cannot start is a result, not an error. */
  readonly run: (request: CaptureRequest) => Effect.Effect<Captured, Refused | WriteFailed>;
  /** A command line without its secrets, word for word. */
  readonly redactWords: (argv: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<string>>;
  /** Free text, such as a note, without its secrets. */
  readonly redactText: (text: string) => Effect.Effect<string>;
  /** What someone wrote, without secrets, and with paths from the project's `root` or from `~`. */
  readonly redactProse: (text: string, root: string) => Effect.Effect<string>;
}>()("harness/Capture") {}
