// A project that lists no reviewers loads none of the other files here.
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { reading, refuse } from "../../domain/errors.ts";
import { REVIEWERS_FILE } from "../../domain/project/layout.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { Git } from "../../services/git.ts";
import { Signatures } from "../../services/signatures.ts";
import { Workspace } from "../../services/workspace.ts";
import type { Cache } from "../cache/cache.ts";
import type { ScannedTask } from "../scanner/commit_audits.ts";

/** `reader` is the Workspace's, which may serve the file from a commit. */
const reviewersIn = Effect.fnUntraced(function* (reader: Reader) {
  const text = yield* reading(() => reader.text(REVIEWERS_FILE));
  if (text === undefined) return undefined;
  const { readReviewers } = yield* Effect.promise(() => import("../../domain/signing/reviewers.ts"));
  return yield* reading(() => readReviewers(text));
});

/** The tasks' endorsements by folder; `undefined` where the project lists no reviewers. */
export const endorse = Effect.fnUntraced(
  function* (reader: Reader, cache: Cache, scanned: ReadonlyArray<ScannedTask>, openVerdicts = (): Cache => cache) {
    const reviewers = yield* reviewersIn(reader);
    if (reviewers === undefined) return undefined;
    const { endorsementsOf } = yield* Effect.promise(() => import("./endorsements.ts"));
    return yield* endorsementsOf(reviewers, reader, cache, scanned, openVerdicts());
  },
);

export const SignaturesLive = Layer.effect(
  Signatures,
  Effect.gen(function* () {
    const { project, reader } = yield* Workspace;
    const git = yield* Git;
    return {
      signer: Effect.fnUntraced(function* (key) {
        const reviewers = yield* reviewersIn(reader);
        if (reviewers === undefined) {
          if (key === undefined) return undefined;
          const hint = `List the key's .pub in ${REVIEWERS_FILE}, or leave --key out.`;
          return yield* refuse("no-reviewers", "The project lists no reviewers, so nothing would be signed", hint);
        }
        const { signerFor } = yield* Effect.promise(() => import("./signer.ts"));
        return yield* signerFor(reviewers, key, key === undefined ? yield* git.signingKey : undefined, project.root);
      }),
      accepts: Effect.fnUntraced(function* (statement, signature) {
        const reviewers = yield* reviewersIn(reader);
        if (reviewers === undefined || signature === undefined) return reviewers === undefined;
        const { verify } = yield* Effect.promise(() => import("./keygen.ts"));
        return (yield* verify(reviewers, [{ ...statement, signature }]))[0] === "good";
      }),
    };
  }),
);
