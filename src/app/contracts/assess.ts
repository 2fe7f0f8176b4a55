import * as Effect from "effect/Effect";
import {
  blankReview,
  ComplexityReview,
  DiagnosabilityReview,
  faultsOfReview,
  fromComplexity,
  fromDiagnosability,
  isReviewFile,
  type Subject,
} from "../../domain/contracts/assessments.ts";
import { deciding, ifReadable, Refused } from "../../domain/errors.ts";
import { contractRefusal } from "../../domain/gate/gate.ts";
import { refusalOfWork } from "../../domain/lifecycle/work.ts";
import type { Assessment } from "../../domain/risk/levels.ts";
import { publishAssessment, type Published } from "../../domain/risk/publish_assessment.ts";
import { scopeOf } from "../../domain/risk/scope.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Workspace } from "../../services/workspace.ts";
import type { WriteOptions } from "../desk.ts";
import { examineTask, gatherProof, leavingOut } from "../proof/gather.ts";
import { requireSurvey } from "../records/add_records.ts";
import { changeTask } from "../tasks/change_task.ts";
import { requireRisk } from "./contract.ts";
import { readInput } from "./read_input.ts";
import { repositoryPaths } from "./repository_paths.ts";
import type { Proof } from "../../domain/proof/proof.ts";

const MAY_BE_REVIEW = /\.(?:ya?ml|json|txt|md)$|(?:^|\/)[^./]+$/i;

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

/**
 * What a review is of. Reviews that were saved among the product's files (`inputs`) are no part of that. Nor is a new
 * file that is empty, as the one is that the shell has just made for a blank review.
 */
const reviewed = Effect.fnUntraced(function* (task: OpenTask, whole: Proof, named: ReadonlyArray<string>) {
  const { reader } = yield* Workspace;
  const inputs = [...named];
  const empty: Array<string> = [];
  for (const path of (yield* requireSurvey(whole.survey)).snapshot.untracked) {
    if (!MAY_BE_REVIEW.test(path) || named.includes(path)) continue;
    const text = ifReadable(() => reader.text(path));
    if (text === "") empty.push(path);
    else if (isReviewFile(text ?? "")) inputs.push(path);
  }
  const without = (paths: ReadonlyArray<string>) => gatherProof(leavingOut(task, paths));
  const proof = inputs.length === 0 ? whole : yield* without(inputs);
  const subject = yield* subjectOf(task, empty.length === 0 ? proof : yield* without([...inputs, ...empty]));
  const { fingerprint } = (yield* requireSurvey(proof.survey)).snapshot;
  return { subject, record: { fingerprint, documents: proof.documents, inputs } };
});

export const blankAssessment = Effect.fn("blankAssessment")(
  function* (reference: string | undefined, kind: Assessment) {
    const { task, proof } = yield* examineTask(reference);
    return blankReview(kind, (yield* reviewed(task, proof, [])).subject);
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
        const named = inRepository === undefined ? [] : [paths.inProject(inRepository)];
        const { subject, record } = yield* reviewed(desk.task, yield* gatherProof(desk.task), named);
        const scope = review.scope.filter((path) => !record.inputs.includes(path));
        yield* unless(faultsOfReview({ ...review, scope }, subject));
        published = yield* deciding(() => publishAssessment(desk, kind, review, record));
      }),
      ({ id }) => `chore(harness): record a ${kind} review of ${id}`,
    );
    return { ...changed, published };
  },
);
