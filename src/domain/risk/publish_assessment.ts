import type { Assessed, Proposal } from "../contracts/assessments.ts";
import { record, type TaskDesk } from "../lifecycle/edit.ts";
import type { EventOf } from "../records/schemas.ts";
import { findingHistories, isSettled } from "./facts.ts";
import { findingNumberer, proposeFinding, stepSoFar, takeStep } from "./findings.ts";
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
  of: Pick<EventOf<"assessed">, "fingerprint" | "documents" | "inputs">,
): Published {
  const { task } = desk;
  const histories = findingHistories(task.records);
  const open = task.facts.review.findings.filter(({ id }) => !isSettled(histories.get(id))).map((finding) =>
    stepSoFar(task, finding)
  )
    .filter(({ source }) => source?.kind === kind);
  const closed = open.filter(({ source }) => source?.checks.every((check) => review.verdicts[check] === "pass"));
  for (const step of closed) takeStep(desk, { ...step, step: "closed", note: `a later ${kind} review passed` });

  // A proposal is news unless one that says the same, and is at least as grave, stays open.
  const known = open.filter((step) => !closed.includes(step)).map(({ source, severity }) => ({ ...source, severity }));
  const isNews = (proposal: Proposal): boolean =>
    !known.some(({ key, severity }) => key === proposal.key && severity <= proposal.severity) &&
    known.push(proposal) > 0;
  const nextId = findingNumberer(task);
  const added = review.proposals.filter(isNews).map(
    ({ key, checks, severity, summary, target }) => {
      const finding = nextId();
      proposeFinding(desk, { finding, severity, summary, target, source: { kind, key, checks } });
      return finding;
    },
  );
  const failed = Object.keys(review.verdicts).filter((check) => review.verdicts[check] === "fail");
  record(desk, { type: "assessed", kind, ...of, verdicts: review.verdicts, failed });
  return { added, closed: closed.map(({ finding }) => finding), failed };
}
