// What a run of a preset's script may use, and what comes of it.
import * as Schema from "effect/Schema";

export const MIB = 2 ** 20;

export const DEFAULT_LIMITS = {
  seconds: 120,
  /** Stdout and stderr together. */
  outputBytes: 10 * MIB,
  memoryBytes: 1024 * MIB,
  /** What the script adds to the stage, scratch files included. */
  diskBytes: 256 * MIB,
  /** The files that it may give back, and the size of each. */
  files: 500,
  fileBytes: 10 * MIB,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;

export interface ScriptWrite {
  /** Relative to the project; in scope, not protected, and reached through no link. */
  readonly destination: string;
  readonly bytes: Uint8Array;
  /** Its path below `outputRoot`, or else the destination again. */
  readonly source: string;
  readonly type: string;
  /** Whether the script wrote it into its copy of the project, and did not declare it. */
  readonly inPlace: boolean;
}

export interface ScriptResult {
  /** What the materialization manifest says, if it does. */
  readonly status: string | undefined;
  readonly writes: ReadonlyArray<ScriptWrite>;
}

/** A script that was stopped, failed, or gave back what it may not. Nothing of its work is kept. */
export class ScriptFailed extends Schema.TaggedError<ScriptFailed>()("ScriptFailed", {
  code: Schema.Literals(["script-denied", "script-limit", "script-failed", "script-bad-output", "sandbox-unavailable"]),
  message: Schema.String,
  hint: Schema.String,
}) {}

const HINTS: Readonly<Record<string, string>> = {
  read: "Add the path to `reads` in preset.yaml. Only paths in the project can be listed there.",
  write: "A script writes to outputRoot, and to what both `writes` and `writeScopes` cover in preset.yaml.",
  import: "A script imports only its preset's own ES modules and JSON, runtime.module, and some node: modules.",
};

export const denied = (permission: string, subject: string, hint = HINTS[permission]): ScriptFailed =>
  new ScriptFailed({
    code: "script-denied",
    message: `The script was denied ${permission} access${subject && ` to ${subject}`}`,
    hint: hint ?? "No preset can be given this permission. Change the script to do without it.",
  });

const sizeOf = (bytes: number): string => bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes / 1024} KiB`;

const LIMIT_NAMES: Readonly<Record<keyof Limits, (amount: number) => string>> = {
  seconds: (amount) => `time limit of ${amount} s`,
  outputBytes: (amount) => `output limit of ${sizeOf(amount)}`,
  memoryBytes: (amount) => `memory limit of ${sizeOf(amount)}`,
  diskBytes: (amount) => `disk limit of ${sizeOf(amount)}`,
  files: (amount) => `limit of ${amount} files`,
  fileBytes: (amount) => `file size limit of ${sizeOf(amount)}`,
};

export const overLimit = (limits: Limits, limit: keyof Limits, file = ""): ScriptFailed =>
  new ScriptFailed({
    code: "script-limit",
    message: `The script went over the ${LIMIT_NAMES[limit](limits[limit])}${file && ` with ${file}`}`,
    hint: limit === "seconds"
      ? "Look in the script for a loop that never ends, or allow it more time with HARNESS_SCRIPT_SECONDS."
      : "Nothing was changed. Make the script do less, or look in it for a loop that never ends.",
  });
