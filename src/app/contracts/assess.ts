import * as Effect from "effect/Effect";
import {
  blankReview,
  ComplexityReview,
  DiagnosabilityReview,
  faultsOfReview,
  fromComplexity,
  fromDiagnosability,
  type Subject,
} from "../../domain/contracts/assessments.ts";
import { deciding, Refused } from "../../domain/errors.ts";
import { contractRefusal } from "../../domain/gate/gate.ts";
import { refusalOfWork } from "../../domain/lifecycle/work.ts";
import type { Assessment } from "../../domain/risk/levels.ts";
import { publishAssessment, type Published } from "../../domain/risk/publish_assessment.ts";
import { scopeOf } from "../../domain/risk/scope.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import type { WriteOptions } from "../desk.ts";
import { examineTask, gatherProof, leavingOut } from "../proof/gather.ts";
import { requireSurvey } from "../records/add_records.ts";
import { changeTask } from "../tasks/change_task.ts";
import { requireRisk } from "./contract.ts";
import { readInput } from "./read_input.ts";
import { repositoryPaths } from "./repository_paths.ts";
import type { Proof } from "../../domain/proof/proof.ts";

const subjectOf = Effect.fnUntraced(function* (task: OpenTask, proof: Proof) {
  yield* requireRisk(task);
  const { snapshot } = yield* requireSurvey(proof.survey);
  yield* deciding(() => refusalOfWork(task) ?? contractRefusal(task, proof, "review"));
  const contract = proof.risk?.contract ??
    (yield* new Refused({
      code: "contract-invalid",
      message: "The contract cannot be read",
      hint: "harness contract check",
    }));
  const scope = scopeOf(task, proof).owned.filter((path) => proof.code.includes(path));
  return { taskNames: [task.id, task.shortId], fingerprint: snapshot.fingerprint, scope, contract } satisfies Subject;
});

export const blankAssessment = Effect.fn("blankAssessment")(
  function* (reference: string | undefined, kind: Assessment) {
    const { task, proof } = yield* examineTask(reference);
    return blankReview(kind, yield* subjectOf(task, proof));
  },
);

/** Checks a review against the contract, the scope and the code as it is, and publishes all of it or nothing. */
export const assess = Effect.fn("assess")(
  function* (reference: string | undefined, kind: Assessment, file: string, options: WriteOptions) {
    const { review, unless } = kind === "complexity"
      ? yield* Effect.map(
        readInput(file, ComplexityReview, "review-invalid"),
        ({ value, unless }) => ({ review: fromComplexity(value), unless }),
      )
      : yield* Effect.map(
        readInput(file, DiagnosabilityReview, "review-invalid"),
        ({ value, unless }) => ({ review: fromDiagnosability(value), unless }),
      );
    const paths = yield* repositoryPaths;
    const inRepository = file === "-" ? undefined : yield* paths.fromTyped(file);
    let published: Published = { added: [], closed: [], failed: [] };
    const changed = yield* changeTask(
      reference,
      options,
      Effect.fnUntraced(function* (desk) {
        // A review that was saved among the product's files is no part of what it reviews.
        const own = inRepository === undefined ? [] : [paths.inProject(inRepository)];
        const proof = yield* gatherProof(leavingOut(desk.task, own));
        const subject = yield* subjectOf(desk.task, proof);
        const scope = review.scope.filter((path) => !own.includes(path));
        yield* unless(faultsOfReview({ ...review, scope }, subject));
        published = yield* deciding(() => publishAssessment(desk, kind, review, proof.documents, own));
      }),
      ({ id }) => `chore(harness): record a ${kind} review of ${id}`,
    );
    return { ...changed, published };
  },
);
