// Recording a person's confirmation. It takes two commits, because the record names the commit that made it.
import { oneLine } from "../markdown/inline.ts";
import { targetPath } from "../project/paths.ts";
import type { AuditValues } from "../tasks/audit.ts";
import { NO_COMMIT, sealDigest } from "../tasks/confirmation.ts";
import type { Proof } from "../proof/proof.ts";
import { FILE } from "../tasks/files.ts";
import { FINISHED, isHumanGate } from "../tasks/phases.ts";
import { pathIn } from "../tasks/task.ts";
import { compactTimeOf, timestampOf } from "../time.ts";
import { setAudit } from "./audit.ts";
import { log, type Note, record, setPhase, type TaskDesk } from "./edit.ts";

export interface Approval extends Note {
  readonly reviewer: string;
  readonly email: string;
}

const claimOf = ({ task, now }: TaskDesk, { reviewer, email, evidence, message }: Approval): AuditValues => ({
  humanReviewStatus: "confirmed",
  confirmationId: `HRC-${compactTimeOf(now)}`,
  confirmedAt: timestampOf(now),
  reviewer: oneLine(reviewer),
  reviewerEmail: oneLine(email),
  confirmText: task.shortId,
  evidenceChecked: oneLine(evidence || targetPath(pathIn(task, FILE.review))),
  auditSource: "native-index",
  ...message && { message },
});

export function planClaim(desk: TaskDesk, approval: Approval): void {
  setAudit(desk, { ...claimOf(desk, approval), reviewCommitSha: "pending", auditStatus: "commit-pending" });
}

/** Completes the claim with the first commit's id, and seals it. */
export function planSeal(desk: TaskDesk, proof: Proof, approval: Approval, sha: string | undefined): void {
  const { task } = desk;
  const values = { ...claimOf(desk, approval), reviewCommitSha: sha ?? NO_COMMIT, auditStatus: "committed" };
  setAudit(desk, values);
  log(desk, "review-confirm", approval, approval.reviewer);
  setPhase(desk, isHumanGate, FINISHED);
  const reviewed = { documents: proof.documents, paths: proof.survey?.changed ?? {} };
  record(desk, { type: "seal", digest: sealDigest(task.shortId, values, reviewed), ...reviewed });
}
