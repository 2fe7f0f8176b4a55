import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Move } from "../domain/changes/change.ts";
import { GitFailed } from "../domain/errors.ts";
import type { BranchWork } from "../domain/modules/check.ts";
import type { Start } from "../domain/proof/snapshot.ts";
import type { ChangedPaths } from "./product.ts";

export interface Identity {
  readonly name: string;
  readonly email: string;
}

export const noIdentity = (): GitFailed =>
  new GitFailed({
    code: "git-no-identity",
    message: "Git has no name and email for you",
    hint: 'Run: git config --global user.name "Your Name" && git config --global user.email you@example.com',
  });

/** A path that differs from HEAD or is untracked, with its two porcelain letters (" " for unchanged). */
export interface StatusEntry {
  readonly path: string;
  readonly index: string;
  readonly worktree: string;
}

export interface Checkout {
  /** `null` before the first commit. */
  readonly sha: string | null;
  /** `null` when HEAD is detached. */
  readonly branch: string | null;
}

/** The tracked and unignored files of the whole work tree, and of the repositories inside it, as they are on disk. */
export interface Contents {
  /** Their modes, ids and paths, as `git ls-files -z --stage` would print them at the top after `git add --all`. */
  readonly listing: string;
  /** The project's folder, as the listing names it. */
  readonly prefix: string;
  /** The paths that differ from HEAD, sorted. */
  readonly dirty: ReadonlyArray<string>;
  readonly untracked: ReadonlyArray<string>;
  /** The submodules and other repositories whose files are listed. */
  readonly nested: ReadonlyArray<string>;
  readonly head: Checkout;
}

export interface LocatedCommit {
  readonly sha: string;
  /** Whether HEAD is this commit or descends from it. */
  readonly reachable: boolean;
}

export interface NamedCommit {
  readonly sha: string;
  readonly author: string;
  readonly time: string;
}

export interface CommitSummary {
  readonly subject: string;
  /** What differs from the first parent. A path outside the project starts with `../`. */
  readonly paths: ReadonlyArray<string>;
}

/** How the checkout relates to a commit that it is to be merged into. */
export interface Divergence {
  readonly ref: string;
  /** The merge base of that commit and HEAD. */
  readonly base: string;
  /** What the branch has changed in all, and what any one of its commits did. */
  readonly changed: ReadonlyArray<string>;
  readonly visited: ReadonlyArray<string>;
  /** If HEAD merges the branch into `base`: what the branch has at each path that merging alone has changed. */
  readonly beforeMerge: ReadonlyMap<string, { readonly mode: string; readonly id: string } | undefined>;
  readonly filesAtRef: ReadonlyArray<string>;
}

/** A file that the tool and the user both edit, such as the ledger. Only the tool's edit is committed. */
export interface SharedEdit {
  readonly path: string;
  /** The working file as it was before `edit` was applied to it. */
  readonly before: string | undefined;
  /** The same edit for another version of the file. `undefined` in: no such file. `undefined` out: leave it. */
  readonly edit: (text: string | undefined) => string | undefined;
}

export interface CommitRequest {
  readonly message: string;
  /** Files and folders to commit as they now are on disk, deletions included and ignored files left out. */
  readonly paths: ReadonlyArray<string>;
  /** Files under `paths` that go in even if they are ignored, unless all that is beside them is ignored too. */
  readonly essential?: ReadonlyArray<string>;
  readonly shared: ReadonlyArray<SharedEdit>;
  /** An unpublished commit to build on instead of HEAD. Publishing the result publishes both. */
  readonly after?: PreparedCommit | undefined;
}

/** A commit that exists as objects only. It is plain JSON, so that a journal can hold it. */
export interface PreparedCommit {
  readonly sha: string;
  /** The branch that was checked out, as a full ref name, or `HEAD` when detached. */
  readonly ref: string;
  /** What `ref` pointed at; `null` before the first commit. */
  readonly base: string | null;
  readonly message: string;
  /** What the index must hold once the commit is published. A `null` blob removes the path. */
  readonly index: ReadonlyArray<{ readonly path: string; readonly mode: string; readonly blob: string | null }>;
}

/** Picks those of one commit's paths that count. */
export type Sift = (paths: ReadonlyArray<string>) => ReadonlyArray<string>;

/** Where a walk keeps what it learnt of commits, which never change, for the next one. */
export interface WalkMemory {
  /** Only what it picks is kept, so the walk must be asked with the same one. */
  readonly sift: Sift;
  readonly recall: <A>(key: string) => A | undefined;
  readonly keep: (key: string, value: unknown) => void;
}

export interface Publication {
  /** Whether the ref has the commit, so that the change counts as made. `false` when the ref has gone elsewhere. */
  readonly stands: boolean;
  /** Why the index could not follow, if it could not. */
  readonly indexFailure?: GitFailed;
}

/** `ready`, or why files are written without a commit. */
export type Committability = "ready" | "not-git" | "read-only-git";

/** A repository that the settings list. Its `git` names paths from its own top. */
export interface Child {
  readonly path: string;
  readonly git: Operations;
}

interface Operations {
  /** Fails if one is not there. `contents` and `changedSince` count them in, and `filesAt` asks them for their files. */
  readonly children: Effect.Effect<ReadonlyArray<Child>, GitFailed>;
  readonly inRepository: Effect.Effect<boolean>;
  /** Creates a repository at the project's root. Later calls see it. */
  readonly init: Effect.Effect<void, GitFailed>;
  /** Who a commit would be by, from Git's config and variables, never guessed. Works outside a repository too. */
  readonly identity: Effect.Effect<Identity | undefined, GitFailed>;
  /** `user.signingkey`, if Git signs with SSH. */
  readonly signingKey: Effect.Effect<string | undefined, GitFailed>;
  /** Changes inside the project, untracked files singly, sorted by path. It writes nothing, not even the index. */
  readonly status: Effect.Effect<ReadonlyArray<StatusEntry>, GitFailed>;
  /** The index's files that are, or lie under, one of `paths` (`.` for all). */
  readonly tracked: (paths: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<string>, GitFailed>;
  /** Those of these files that an ignore rule matches, tracked or not, there or not, once files have made `moves`. */
  readonly ignored: (
    paths: ReadonlyArray<string>,
    moves: ReadonlyArray<Move>,
  ) => Effect.Effect<ReadonlySet<string>, GitFailed>;
  readonly head: Effect.Effect<Checkout, GitFailed>;
  /** Stays the same for as long as the commits that HEAD has do. */
  readonly ancestry: Effect.Effect<string, GitFailed>;
  /** It writes nothing. Paths to `skip` are not read or called dirty, and what the listing says of them is void. */
  readonly contents: (
    skip: (path: string) => boolean,
    /** Folders that are skipped whole. Git need not go into them, and the listing may lack their files. */
    unwanted?: ReadonlyArray<string>,
  ) => Effect.Effect<Contents | undefined, GitFailed>;
  /**
   * The paths in non-merge, first-parent commits since `start`, and in the commit that holds its marker, sorted.
   * `sift` may be shown an `unwanted` folder in place of the paths in it.
   */
  readonly changedSince: (
    start: Start,
    sift?: Sift,
    unwanted?: ReadonlyArray<string>,
  ) => Effect.Effect<ChangedPaths, GitFailed>;
  /** The names that the branch which everyone merges into may have, the likeliest first. */
  readonly sharedBranches: Effect.Effect<ReadonlyArray<string>, GitFailed>;
  /** The commit of a local branch or, failing that, of a remote one. */
  readonly branchTip: (name: string) => Effect.Effect<string | undefined, GitFailed>;
  /** What a branch, or the worktree at a path, has done since it left the commit `base`; `undefined` if there is none. */
  readonly branchWork: (name: string, base: string) => Effect.Effect<BranchWork | undefined, GitFailed>;
  /** Fails if `ref` names no commit, or history does not reach back to where HEAD left it. */
  readonly divergence: (ref: string) => Effect.Effect<Divergence | undefined, GitFailed>;
  /** The commit that the work since `start` was built on; `null` if it began with the repository. */
  readonly baseOf: (start: Start) => Effect.Effect<string | null, GitFailed>;
  /** Reads history once, and gives a service that needs no more of it for `starts`. That one sees no later commit. */
  readonly forMany: (starts: ReadonlyArray<Start>, memory?: WalkMemory) => Effect.Effect<Operations, GitFailed>;

  /** Looks up full or abbreviated commit ids in one batch. Those that name no single commit are left out. */
  readonly locate: (ids: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, LocatedCommit>, GitFailed>;
  /** The commit that a branch, tag or id names, with who wrote it and when. */
  readonly commitNamed: (name: string) => Effect.Effect<NamedCommit | undefined, GitFailed>;
  /** Describes existing commits, by full id, in one batch. */
  readonly summarize: (shas: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, CommitSummary>, GitFailed>;
  /** A latest commit in HEAD's history, merged branches included, at which a file held `text`. */
  readonly lastHolding: (path: string, text: string) => Effect.Effect<string | undefined, GitFailed>;
  /** The stored text of files at commits, in one batch and in order; `undefined` where there was no such file. */
  readonly filesAt: (
    files: ReadonlyArray<{ readonly sha: string; readonly path: string }>,
  ) => Effect.Effect<ReadonlyArray<string | undefined>, GitFailed>;

  /** Fails with `git-busy` during a merge, rebase or the like, and with `git-no-identity` when no author is set. */
  readonly committability: Effect.Effect<Committability, GitFailed>;
  /**
   * Writes a commit's objects, and changes no ref, index or file. `undefined` when it would change nothing. Fails with
   * `git-busy` if one of its paths has an unresolved conflict.
   */
  readonly prepare: (request: CommitRequest) => Effect.Effect<PreparedCommit | undefined, GitFailed>;
  /** Moves the ref from `base` to the commit, and then the index unless HEAD has gone further. Safe to repeat. */
  readonly publish: (commit: PreparedCommit) => Effect.Effect<Publication, GitFailed>;
}

/**
 * The repository that holds the project. The project may be a subfolder of it: every path in and out is relative to
 * the project, with `/`, and is never a pattern. Outside a repository the queries answer with nothing.
 */
export class Git extends Context.Service<Git, Operations>()("harness/Git") {}
