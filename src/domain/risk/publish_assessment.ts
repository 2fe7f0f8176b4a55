import type { Assessed } from "../contracts/assessments.ts";
import { record, type TaskDesk } from "../lifecycle/edit.ts";
import type { Hashes } from "../records/schemas.ts";
import { findingHistories, isSettled } from "./facts.ts";
import { findingNumberer, stepSoFar, takeStep } from "./findings.ts";
import type { Assessment } from "./levels.ts";

export interface Published {
  readonly added: ReadonlyArray<string>;
  readonly closed: ReadonlyArray<string>;
  readonly failed: ReadonlyArray<string>;
}

/** Records a review that holds up. New proposals become findings, and earlier ones whose checks now pass are closed. */
export function publishAssessment(
  desk: TaskDesk,
  kind: Assessment,
  review: Assessed,
  documents: Hashes,
  inputs: ReadonlyArray<string>,
): Published {
  const { task } = desk;
  const histories = findingHistories(task.records);
  const open = task.facts.review.findings.filter(({ id }) => !isSettled(histories.get(id))).map((finding) =>
    stepSoFar(task, finding)
  )
    .filter(({ source }) => source?.kind === kind);
  const closed = open.filter(({ source }) => source?.checks.every((check) => review.verdicts[check] === "pass"));
  for (const step of closed) takeStep(desk, { ...step, step: "closed", note: `a later ${kind} review passed` });

  const known = new Set(open.map(({ source }) => source?.key));
  const nextId = findingNumberer(task);
  const added = review.proposals.filter(({ key }) => known.size < known.add(key).size).map(
    ({ key, checks, severity, summary, target }) => {
      const finding = nextId();
      takeStep(desk, {
        finding,
        step: "proposed",
        severity,
        summary,
        target,
        source: { kind, key, checks },
        test: null,
        run: null,
        note: "",
      });
      return finding;
    },
  );
  const failed = Object.keys(review.verdicts).filter((check) => review.verdicts[check] === "fail");
  record(desk, {
    type: "assessed",
    kind,
    fingerprint: review.fingerprint,
    documents,
    verdicts: review.verdicts,
    failed,
    inputs,
  });
  return { added, closed: closed.map(({ finding }) => finding), failed };
}
