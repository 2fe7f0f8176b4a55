/** One file of a change. */
export interface FileWrite {
  readonly path: string;
  /** `undefined` for a new file. */
  readonly before: string | undefined;
  readonly after: string;
  /** For a file that the user edits too: the edit that led from `before` to `after`. Only that is committed. */
  readonly edit?: ((text: string | undefined) => string | undefined) | undefined;
}

/** Everything that one command writes. It is made whole or not at all. */
export interface Change {
  readonly message: string;
  readonly files: ReadonlyArray<FileWrite>;
  /** Folders that are committed as they stand, with whatever was edited in them by hand. */
  readonly folders: ReadonlyArray<string>;
  /** A second commit that has to name the first. It gets no id where nothing is committed. */
  readonly followUp?: ((sha: string | undefined) => Change) | undefined;
}

export type NoCommitReason = "dry-run" | "no-changes" | "not-git" | "read-only-git" | "disabled";

/** What came of a change. */
export interface Outcome {
  readonly files: ReadonlyArray<{ readonly path: string; readonly created: boolean }>;
  /** The commits that were made, or why there are none. */
  readonly commits: ReadonlyArray<string>;
  readonly reason: NoCommitReason | undefined;
}
