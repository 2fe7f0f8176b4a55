import * as Effect from "effect/Effect";
import { refuse } from "../../domain/errors.ts";
import { isWithin } from "../../domain/project/paths.ts";
import { validateCommand } from "../../domain/gate/runs.ts";
import { freshnessOf, standingRuns } from "../../domain/proof/proof.ts";
import type { EventOf } from "../../domain/records/schemas.ts";
import { scopeOf } from "../../domain/risk/scope.ts";
import { named } from "../../domain/text.ts";
import { Git } from "../../services/git.ts";
import { gatherProof } from "../proof/gather.ts";
import { addRecord, requireSurvey } from "../records/add_records.ts";
import { recordable } from "../records/notes.ts";
import { requireRisk } from "./contract.ts";

export interface Existing extends Pick<EventOf<"existing">, "reference" | "reason" | "conclusion" | "acceptDiff"> {
  /** The commit that brought the behaviour in, or else why none can be named. */
  readonly introducedBy: string | undefined;
  readonly untraceable: string | undefined;
}

/** Stands in for a RED run when there is nothing to fix, because the work is already there. */
export const verifyExisting = (task: string | undefined, claim: Existing) =>
  addRecord(
    task,
    Effect.fnUntraced(function* ({ task }) {
      const git = yield* Git;
      yield* requireRisk(task);
      const reason = yield* recordable("reason", claim.reason);
      const proof = yield* gatherProof(task);
      const { snapshot } = yield* requireSurvey(proof.survey);
      const reference = (yield* git.commitNamed(claim.reference)) ??
        (yield* refuse(
          "reference-unknown",
          `"${claim.reference}" names no commit`,
          "Give a branch, a tag or a commit.",
        ));

      const code = scopeOf(task, proof).owned.filter((path) => proof.code.includes(path));
      const passing = standingRuns(task.records).filter((run) =>
        run.status === "passed" && freshnessOf(run, proof) === "fresh"
      );
      if (passing.length === 0) {
        return yield* refuse("run-missing", "No fresh passing run shows that it is there", validateCommand(task));
      }
      const files = [...new Set([...code, ...proof.risk?.contract?.scope?.owned_paths ?? []])];
      const [then, now] = yield* Effect.all(
        [reference.sha, snapshot.head ?? reference.sha].map((sha) => git.filesAt(files.map((path) => ({ sha, path })))),
      );
      // A reference on this branch has whatever the task has committed, which shows nothing.
      const onThisBranch = (sha: string) => Effect.map(git.locate([sha]), (found) => found.get(sha)?.reachable);
      // Nor does it say anything of a child repository.
      const children = yield* git.children;
      const inChildren = code.filter((file) => children.some(({ path }) => isWithin(file, path)));
      const own = [...(yield* onThisBranch(reference.sha)) ? code : inChildren, ...snapshot.dirty];
      const differing = files.filter((path, index) => own.includes(path) || then?.[index] !== now?.[index]);
      if (differing.length > 0 && !claim.acceptDiff) {
        const hint =
          "If you changed the code to fix it, show RED and then GREEN. If the changes are beside the point, add --accept-diff.";
        return yield* refuse(
          "differs-from-reference",
          `The task changed these, or they differ from ${claim.reference}: ${named(differing)}`,
          hint,
        );
      }

      if ((claim.introducedBy === undefined) === (claim.untraceable === undefined)) {
        return yield* refuse(
          "origin-missing",
          "Say where it came from",
          "Give --introduced-by COMMIT or --untraceable-reason TEXT, and only one.",
        );
      }
      const origin = claim.introducedBy === undefined ? undefined : yield* git.commitNamed(claim.introducedBy);
      if (
        claim.introducedBy !== undefined && !(origin && (yield* onThisBranch(origin.sha)))
      ) {
        return yield* refuse(
          "reference-unknown",
          `"${claim.introducedBy}" is no commit of this branch`,
          "Find it with git log or git blame.",
        );
      }
      return {
        type: "existing",
        ...{
          reference: claim.reference,
          sha: reference.sha,
          conclusion: claim.conclusion,
          acceptDiff: claim.acceptDiff,
          reason,
          differing,
        },
        origin: origin ?? null,
        untraceable: claim.untraceable === undefined ? null : yield* recordable("reason", claim.untraceable),
        fingerprint: snapshot.fingerprint,
      } as const;
    }),
  );
