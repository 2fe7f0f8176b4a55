// What a Git layer must supply. The rules built on it are written once, beside this file.
// Paths here are relative to the top of the repository, which is "". A failure is a thrown `GitFailed`.
import type { CommitSummary, LocatedCommit, PreparedCommit, StatusEntry } from "../../services/git.ts";
import type { Config } from "./config.ts";
import type { Head } from "./head.ts";
import type { Signers } from "./identity.ts";
import type { Repository } from "./repository.ts";

export type Environment = Readonly<Record<string, string>>;

export const Mode = { file: "100644", executable: "100755", link: "120000", submodule: "160000", folder: "40000" };

/** What a tree or the index holds at a path. */
export interface Entry {
  readonly mode: string;
  readonly id: string;
}

export const sameEntry = (a: Entry | undefined, b: Entry | undefined): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

export interface Listing {
  readonly staged: ReadonlyMap<string, Entry>;
  /** Staged paths that need not be on disk, as in a sparse checkout. */
  readonly sparse: ReadonlySet<string>;
  /** Paths with an unresolved conflict. */
  readonly unmerged: ReadonlyArray<string>;
  /** Files that are neither staged nor ignored. */
  readonly untracked: ReadonlyArray<string>;
}

/** A path that may be other on disk than in the index or in HEAD. It is binary text. */
export interface Suspect {
  readonly path: string;
  readonly committed: Entry | undefined;
  /** What `git add` would stage. For a repository only the mode counts, unless it is not checked out. */
  readonly now: Entry | undefined;
  readonly tracked: boolean;
}

export interface Survey {
  /** A listing that is true of the disk and of HEAD, but for the suspects and what was skipped. */
  readonly staged: string;
  /** Every submodule is one. */
  readonly suspects: ReadonlyArray<Suspect>;
}

/** Where a walk back through history ends. */
export interface Stretch {
  /** At this commit or an ancestor of it. */
  readonly after?: string;
  /** At a commit made before this Unix time. */
  readonly second?: number;
  /** After this many commits. */
  readonly most?: number;
}

export interface Descent {
  readonly sha: string;
  readonly parents: ReadonlyArray<string>;
}

export interface NewCommit extends Signers {
  readonly tree: string;
  readonly parent: string | null;
  readonly message: string;
  readonly signed: boolean;
}

/** The object database, held open while one commit is built. */
export interface Objects extends AsyncDisposable {
  list(paths: ReadonlyArray<string>): Promise<Listing>;
  read(id: string): Promise<Uint8Array>;
  /** Stores files of the work tree as `git add` would. They must have been listed. */
  storeFiles(paths: ReadonlyArray<string>): Promise<ReadonlyMap<string, Entry>>;
  /** Stores an edit of the text that `blob` would have in the work tree at `path`. */
  storeEdit(
    path: string,
    blob: string | undefined,
    edit: (text: string | undefined) => string | undefined,
  ): Promise<string | undefined>;
  storeTree(tree: Uint8Array): Promise<string>;
  /** Nothing else may be called after this. */
  storeCommit(commit: NewCommit): Promise<string>;
}

export interface Backend {
  head(): Promise<Head>;
  /** What a full ref name, or a name such as `MERGE_HEAD`, points at. */
  resolve(ref: string): Promise<string | null>;
  status(folder: string): Promise<ReadonlyArray<StatusEntry>>;
  tracked(paths: ReadonlyArray<string>): Promise<ReadonlyArray<string>>;
  /** Those of these files that are ignored, going by the `.gitignore` files of the absolute folder `tree`. */
  ignored(paths: ReadonlyArray<string>, tree: string): Promise<ReadonlyArray<string>>;
  /** `skip` is asked in binary text. */
  survey(skip: (path: string) => boolean, unwanted: ReadonlyArray<string>): Promise<Survey>;

  /** `ids` are lowercase hex, and `reachable` is judged from `tip`. */
  locate(ids: ReadonlyArray<string>, tip: string | null): Promise<ReadonlyMap<string, LocatedCommit>>;
  /** A folder that is `unwanted` may be named in place of the paths in it. */
  summarize(shas: ReadonlyArray<string>, unwanted?: ReadonlyArray<string>): Promise<ReadonlyMap<string, CommitSummary>>;
  filesAt(files: ReadonlyArray<{ sha: string; path: string }>): Promise<ReadonlyArray<string | undefined>>;
  firstParents(tip: string, stretch: Stretch): Promise<ReadonlyArray<Descent>>;
  /** The latest first-parent commit that changed how often a file holds `text`, which it must at `tip`. */
  lastRecount(tip: string, path: string, text: string): Promise<{ sha: string; parent: string | undefined }>;
  lastHolding(tip: string, path: string, text: string): Promise<string | undefined>;
  /** The paths that differ between `tip` and its merge base with `base`; `undefined` if they have none. */
  changedSinceFork(tip: string, base: string): Promise<ReadonlyArray<string> | undefined>;
  mergeBase(tip: string, base: string): Promise<string | undefined>;
  /** The paths at which a merge is not what merging its parents gives; `undefined` if this Git cannot tell. */
  editedInMerge(sha: string): Promise<ReadonlyArray<string> | undefined>;

  objects(): Objects;
  /** Removes lock files that a killed run of ours left, in a layer that takes them itself. */
  releaseAbandonedLocks?(): void;
  /** Fails, without waiting, if the ref is locked or is not at `commit.base`. */
  updateRef(commit: PreparedCommit, reason: string): Promise<void>;
  /** Locks the index, and changes it if `whileLocked` then says so. Fails, without waiting, if it is locked already. */
  updateIndex(commit: PreparedCommit, whileLocked: () => Promise<boolean>): Promise<void>;
}

export type History = Pick<
  Backend,
  | "locate"
  | "summarize"
  | "filesAt"
  | "firstParents"
  | "lastRecount"
  | "changedSinceFork"
  | "mergeBase"
  | "editedInMerge"
  | "lastHolding"
>;

export interface Driver {
  init(folder: string): Promise<void>;
  config(repository: Repository | undefined): Promise<Config>;
  open(repository: Repository): Backend | Promise<Backend>;
}
