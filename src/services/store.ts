import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Change, Outcome } from "../domain/changes/change.ts";
import type { GitFailed, Refused, Unreadable, WriteFailed } from "../domain/errors.ts";

export type StoreError = GitFailed | Refused | Unreadable | WriteFailed;

export interface BeginOptions {
  readonly dryRun: boolean;
  /** `false` when no commit is expected, which spares asking Git whether one can be made. */
  readonly commits?: boolean;
}

export interface Transaction {
  /** Whether a change to the committed store will be committed. */
  readonly commits: Effect.Effect<boolean, GitFailed>;
  /** Makes a change, whole or not at all, and commits it where the store commits. */
  readonly apply: (change: Change) => Effect.Effect<Outcome, StoreError>;
}

/** The one way to write. */
export class Store extends Context.Service<Store, {
  /** Finishes or undoes a change that a killed command left half made. Readers call it first. */
  readonly settle: Effect.Effect<void, StoreError>;
  /** Takes the lock for the scope, and settles. Read after this, or the change may be planned on stale files. */
  readonly begin: (options: BeginOptions) => Effect.Effect<Transaction, StoreError, Scope.Scope>;
}>()("harness/Store") {}
