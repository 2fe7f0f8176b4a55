// All that someone who takes a task over is told. Every form of a handoff is drawn from this one value.
import { readinessOf } from "../gate/readiness.ts";
import { excludedPaths, whyUnsynced } from "../proof/checkpoint.ts";
import { type Machine, withoutMachine } from "../proof/command_line.ts";
import { isUnmoved, type Proof } from "../proof/proof.ts";
import { standingRequest } from "../proof/request.ts";
import { currentReviews, isAccepted } from "../proof/reviews.ts";
import { eventsOf, notesOf } from "../records/records.ts";
import { closingOf } from "../records/summary.ts";
import { evidenceRecords } from "../reports/evidence_record.ts";
import { FILE } from "../tasks/files.ts";
import { goalOf } from "../tasks/plan.ts";
import type { OpenTask } from "../tasks/task.ts";
import { traceOf } from "../contracts/trace.ts";
import { releaseOf } from "../gate/release.ts";

export function syncOf(task: OpenTask, proof: Proof) {
  if (closingOf(task) !== undefined) return { status: "closed", reason: null } as const;
  const reason = whyUnsynced(task.records, proof) ?? null;
  return { status: reason === null ? "synced" : "needs-sync", reason } as const;
}

function reviewsOf(task: OpenTask, proof: Proof) {
  const closing = closingOf(task);
  const current = currentReviews(task.records, proof);
  const hashOf = (path: string) => closing ? closing.paths[path] : proof.survey?.snapshot.hashOf(path);
  return eventsOf(task.records, "review").map((review) => ({
    name: review.name,
    backend: review.backend,
    reviewer: review.reviewer,
    disposition: review.disposition,
    accepted: isAccepted(review),
    summary: review.summary,
    paths: Object.keys(review.paths),
    changedSince: [
      ...current.includes(review) ? [] : [FILE.plan],
      ...Object.keys(review.paths).filter((path) => review.paths[path] !== hashOf(path)),
    ],
  }));
}

function describe(task: OpenTask, proof: Proof, plan: string) {
  const { records } = task;
  const closing = closingOf(task);
  const snapshot = proof.survey?.snapshot;
  const excused = excludedPaths(records, proof);
  const checkpoint = eventsOf(records, "checkpoint").at(-1);
  return {
    schemaVersion: 1,
    task: { id: task.id, title: task.title, state: task.state, budget: task.budget, closedAt: closing?.at ?? null },
    git: snapshot ? { branch: snapshot.branch, sha: snapshot.head, dirty: snapshot.dirty.length > 0 } : null,
    fingerprint: closing ? closing.fingerprint : snapshot?.fingerprint ?? null,
    // Its reader may have another task active, so the commands in it name this one.
    readiness: readinessOf({ ...task, active: false }, proof),
    release: (({ quality, readiness, reasons }) => ({ quality, readiness, reasons }))(releaseOf(task, proof)),
    riskLevel: task.facts.risk?.level ?? null,
    trace: traceOf(task, proof),
    cautions: (task.facts.record?.caveats ?? []).filter((caveat) => !/^(?:skipped|dismissed) /.test(caveat)),
    authorizations: proof.authorizations,
    confirmed: task.confirmed,
    requestedChanges: standingRequest(records)?.reason ?? null,
    sync: syncOf(task, proof),
    changedPaths: Object.keys(closing?.paths ?? proof.survey?.changed ?? {}),
    context: notesOf(records, "context", "background"),
    plan: task.facts.plan.hasGoal ? goalOf(plan).join("\n") : notesOf(records, "plan").join("\n"),
    decisions: [
      ...eventsOf(records, "decision").map(({ text, specImpact, specRefs }) => ({ text, specImpact, specRefs })),
      ...notesOf(records, "decision").map((text) => ({ text, specImpact: null, specRefs: [] })),
    ],
    specImpact: notesOf(records, "spec-impact"),
    learning: notesOf(records, "learning"),
    gaps: notesOf(records, "gap"),
    evidence: evidenceRecords(task, proof, excused).map((run) => {
      const { id, mode, kind, check, why, command, cwd, status, exitCode, standing, dismissedBecause } = run;
      const proves = status === "passed" && (standing === "fresh" || standing === "closing");
      return { id, mode, kind, check, why, command, cwd, status, exitCode, standing, proves, dismissedBecause };
    }),
    reviews: reviewsOf(task, proof),
    skips: eventsOf(records, "skip").map(({ check, label, reason, mitigation, fingerprint }) => ({
      check,
      label,
      reason,
      mitigation,
      lapsed: closing ? fingerprint !== closing.fingerprint : !isUnmoved(fingerprint, proof, excused),
    })),
    artifacts: eventsOf(records, "artifact").map(({ kind, label, name, sha256, bytes, redaction, published }) => (
      { kind, label, name, sha256, bytes, redaction, published: published !== null }
    )),
    exclusions: Object.keys(checkpoint?.excluded ?? {}).map((path) => ({ path, reason: checkpoint?.reason ?? "" })),
  };
}

export type Handoff = ReturnType<typeof describe>;

/** `plan` is the text of the task's plan. A handoff leaves the machine, so no text in it keeps an absolute path. */
export const handoffOf = (task: OpenTask, proof: Proof, plan: string, machine: Machine): Handoff =>
  JSON.parse(
    JSON.stringify(describe(task, proof, plan)),
    (_, value) => typeof value === "string" ? withoutMachine(value, machine) : value,
  );
