export type Content = string | Uint8Array;

/** One file of a change. `undefined` stands for no file. */
export interface FileWrite {
  readonly path: string;
  readonly before: Content | undefined;
  readonly after: Content | undefined;
  /** For a text file that the user edits too: the edit that led from `before` to `after`. Only that is committed. */
  readonly edit?: ((text: string | undefined) => string | undefined) | undefined;
}

/** A file or a whole folder that goes to a place where nothing is yet. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

/** Everything that one command writes. It is made whole or not at all. */
export interface Change {
  /** The commit's message; `undefined` to make none. What is under the local folder is never committed. */
  readonly message: string | undefined;
  /** Made in order, before the files are written. */
  readonly moves: ReadonlyArray<Move>;
  readonly files: ReadonlyArray<FileWrite>;
  /** Folders that are committed as they stand, with whatever was edited in them by hand. */
  readonly folders: ReadonlyArray<string>;
  /** A second commit that has to name the first. It gets no id where nothing is committed. */
  readonly followUp?: ((sha: string | undefined) => Change) | undefined;
}

export type NoCommitReason = "dry-run" | "no-changes" | "not-git" | "read-only-git" | "disabled" | "local";

/** What came of a change. */
export interface Outcome {
  readonly moves: ReadonlyArray<Move>;
  readonly files: ReadonlyArray<{ readonly path: string; readonly action: "create" | "update" | "delete" }>;
  /** The commits that were made, or why there are none. */
  readonly commits: ReadonlyArray<string>;
  readonly reason: NoCommitReason | undefined;
}

export const bytesOf = (content: Content): Uint8Array =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  if (a === undefined || b === undefined || (typeof a === "string" && typeof b === "string")) return a === b;
  const [first, second] = [bytesOf(a), bytesOf(b)];
  return first.length === second.length && first.every((byte, index) => byte === second[index]);
}
