import * as Effect from "effect/Effect";
import type { GitFailed } from "../../domain/errors.ts";
import type { Start } from "../../domain/proof/snapshot.ts";
import type { Git, WalkMemory } from "../../services/git.ts";
import type { Backend } from "./backend.ts";
import type { Repository } from "./repository.ts";
import { walk } from "./since_many.ts";

/** The service, answering from one walk wherever that has the answer. */
export async function forMany(
  git: Git["Service"],
  attempt: <A>(run: () => Promise<A>) => Effect.Effect<A, GitFailed>,
  repository: Repository,
  backend: Backend,
  starts: ReadonlyArray<Start>,
  memory: WalkMemory | undefined,
): Promise<Git["Service"]> {
  const walked = await walk(repository, backend, starts, memory);
  const orAsking = <A>(known: A | undefined, asking: Effect.Effect<A, GitFailed>) =>
    known === undefined ? asking : Effect.succeed(known);
  return walked === undefined ? git : {
    ...git,
    changedSince: (start, sift = (paths) => paths, unwanted) =>
      orAsking(walked.changedSince(start, sift), git.changedSince(start, sift, unwanted)),
    baseOf: (start) => orAsking(walked.baseOf(start), git.baseOf(start)),
    filesAt: (files) => attempt(() => walked.filesAt(files)),
  };
}
