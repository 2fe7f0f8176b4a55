import * as Effect from "effect/Effect";
import { Refused } from "../../domain/errors.ts";
import { joinPath } from "../../domain/project/paths.ts";
import { isIndependent } from "../../domain/proof/reviews.ts";
import { hashesOf } from "../../domain/proof/survey.ts";
import { reviewPrompt } from "../../domain/reports/review_prompt.ts";
import { commandOnActive } from "../../domain/tasks/location.ts";
import { named } from "../../domain/text.ts";
import { Profiles } from "../../services/profiles.ts";
import { addRecord, requireSurvey } from "../records/add_records.ts";
import { recordable } from "../records/notes.ts";
import { examineTask, gatherProof, planOf } from "./gather.ts";
import { scopeOf } from "../../domain/risk/scope.ts";

export interface NewReview {
  readonly backend: string;
  readonly reviewer: string;
  readonly summary: string;
  /** By default, `accepted`. */
  readonly disposition: string | undefined;
  /** One of the profile's reviews. */
  readonly name: string | undefined;
  /** None stands for every changed path. */
  readonly paths: ReadonlyArray<string>;
}

const profileReview = Effect.fnUntraced(function* (name: string | undefined) {
  if (name === undefined) return undefined;
  const { reviews } = yield* (yield* Profiles).resolved;
  const hint = reviews.length > 0
    ? `Its reviews are ${reviews.map(({ name }) => name).join(", ")}.`
    : "Leave the name out.";
  return reviews.find((review) => review.name === name) ??
    (yield* new Refused({ code: "review-unknown", message: `The profile has no review "${name}"`, hint }));
});

export const promptForReview = Effect.fn("promptForReview")(
  function* (reference: string | undefined, name: string | undefined) {
    const { task, proof } = yield* examineTask(reference);
    return reviewPrompt(task, proof, yield* planOf(task), yield* profileReview(name));
  },
);

export const addReview = Effect.fn("addReview")(function* (reference: string | undefined, review: NewReview) {
  const backend = yield* recordable("backend", review.backend);
  const reviewer = yield* recordable("reviewer", review.reviewer);
  const summary = yield* recordable("summary", review.summary);
  const disposition = yield* recordable("disposition", review.disposition ?? "accepted");
  const name = (yield* profileReview(review.name))?.name ?? null;
  const added = yield* addRecord(
    reference,
    Effect.fnUntraced(function* ({ task, project }) {
      if (!isIndependent({ backend, reviewer })) {
        const hint = `Give the work to a reviewer with a fresh context: ${commandOnActive(task, "review prompt")}`;
        return yield* new Refused({
          code: "self-review",
          message: `A review by "${reviewer}" through "${backend}" is not independent`,
          hint,
        });
      }
      const proof = yield* gatherProof(task);
      const { snapshot, changed } = yield* requireSurvey(proof.survey);
      const paths: Array<string> = [];
      for (const typed of review.paths.map((path) => path.replace(/^\.\//, ""))) {
        const path = [typed, joinPath(project.workingFolder, typed)].find((path) => Object.hasOwn(changed, path));
        if (path === undefined) {
          const hint = `The task has changed: ${named(Object.keys(changed)) || "nothing"}`;
          return yield* new Refused({ code: "path-not-changed", message: `${typed} is not a changed path`, hint });
        }
        paths.push(path);
      }
      const covered = hashesOf(snapshot, paths.length > 0 ? paths : scopeOf(task, proof).owned);
      return {
        type: "review",
        backend,
        reviewer,
        summary,
        disposition,
        name,
        documents: proof.documents,
        paths: covered,
      } as const;
    }),
  );
  return { ...added, proof: yield* gatherProof(added.task) };
});
