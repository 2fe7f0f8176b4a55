import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { GitFailed, Refused, Unreadable } from "../domain/errors.ts";
import type { Statement } from "../domain/signing/statements.ts";

/** Gives a signature that the list of reviewers accepts. It may ask for a passphrase, so hold no lock. */
export type Sign = (statement: Statement) => Effect.Effect<string, Refused>;

/** The keys of the project's reviewers. */
export class Signatures extends Context.Service<Signatures, {
  /** Finds the key to sign with, unless `key` names its file. `undefined` where the project lists no reviewers. */
  readonly signer: (key: string | undefined) => Effect.Effect<Sign | undefined, Refused | Unreadable | GitFailed>;
  /** Whether a listed key signed this. Where the project lists none, nothing needs to be signed. */
  readonly accepts: (
    statement: Statement,
    signature: string | undefined,
  ) => Effect.Effect<boolean, Refused | Unreadable>;
}>()("harness/Signatures") {}
