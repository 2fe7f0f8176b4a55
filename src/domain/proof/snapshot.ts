/** The hash of a path that is not there. */
export const ABSENT = "absent";

/** The product at one moment. Paths are relative to the project, and start with `../` outside it. */
export interface Snapshot {
  /** Depends on names, content and executable bits alone, so it is the same before and after a commit. */
  readonly fingerprint: string;
  /** A short hash of one path's content and mode, the same on every machine; or `ABSENT`. */
  readonly hashOf: (path: string) => string;
  /** The paths that differ from HEAD. */
  readonly dirty: ReadonlyArray<string>;
  /** Those of them that Git does not track. */
  readonly untracked: ReadonlyArray<string>;
  readonly head: string | null;
  /** `null` when HEAD is detached. */
  readonly branch: string | null;
}

/** Where a task's work begins in history, in three ways. The first that still holds counts. */
export interface Start {
  /** The commit that put `text` into the file at `path`, whatever a rebase or a squash has named it since. */
  readonly marker:
    | { readonly path: string; readonly text: string; readonly formerPath?: string | undefined }
    | undefined;
  /** HEAD at the time; `null` before the first commit. */
  readonly base: string | null;
  readonly time: Date;
  /** The HEAD of each child repository at the time; empty before its first commit. */
  readonly children?: Readonly<Record<string, string>> | undefined;
}
