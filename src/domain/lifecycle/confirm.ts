// Recording a person's confirmation. It takes two commits, because the record names the commit that made it.
import { oneLine } from "../markdown/inline.ts";
import { targetPath } from "../project/paths.ts";
import { closingOf } from "../records/summary.ts";
import type { AuditValues } from "../tasks/audit.ts";
import { NO_COMMIT, type Reviewed, sealDigest } from "../tasks/confirmation.ts";
import type { Proof } from "../proof/proof.ts";
import { sealStatement, type Statement } from "../signing/statements.ts";
import { FILE } from "../tasks/files.ts";
import { FINISHED, isHumanGate } from "../tasks/phases.ts";
import { type OpenTask, pathIn, type Task } from "../tasks/task.ts";
import { compactTimeOf, timestampOf } from "../time.ts";
import { setAudit } from "./audit.ts";
import { log, type Note, record, setPhase, type TaskDesk } from "./edit.ts";

export interface Approval extends Note {
  readonly reviewer: string;
  readonly email: string;
  readonly at: Date;
  readonly signature?: string | undefined;
}

const claimOf = (task: Task, { reviewer, email, at, evidence, message }: Approval): AuditValues => ({
  humanReviewStatus: "confirmed",
  confirmationId: `HRC-${compactTimeOf(at)}`,
  confirmedAt: timestampOf(at),
  reviewer: oneLine(reviewer),
  reviewerEmail: oneLine(email),
  confirmText: task.shortId,
  evidenceChecked: oneLine(evidence || targetPath(pathIn(task, FILE.review))),
  auditSource: "native-index",
  ...message && { message },
});

/** A closed task is judged by its closing record, so that is what is approved of it. */
const reviewedOf = (task: OpenTask, { documents, survey }: Proof): Reviewed => ({
  documents,
  paths: closingOf(task)?.paths ?? survey?.changed ?? {},
});

/** What the person's key signs. */
export const statementOf = (task: OpenTask, proof: Proof, approval: Approval): Statement =>
  sealStatement(task.id, claimOf(task, approval), reviewedOf(task, proof));

export function planClaim(desk: TaskDesk, approval: Approval): void {
  setAudit(desk, { ...claimOf(desk.task, approval), reviewCommitSha: "pending", auditStatus: "commit-pending" });
}

/** Completes the claim with the first commit's id, and seals it. */
export function planSeal(desk: TaskDesk, proof: Proof, approval: Approval, sha: string | undefined): void {
  const { task } = desk;
  const values = { ...claimOf(task, approval), reviewCommitSha: sha ?? NO_COMMIT, auditStatus: "committed" };
  setAudit(desk, values);
  log(desk, "review-confirm", approval, approval.reviewer);
  setPhase(desk, isHumanGate, FINISHED);
  const reviewed = reviewedOf(task, proof);
  const { signature } = approval;
  record(desk, {
    type: "seal",
    digest: sealDigest(task.shortId, values, reviewed),
    ...reviewed,
    ...signature && { signature },
  });
}
