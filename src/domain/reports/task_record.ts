// A task as JSON shows it. These names are public: scripts read them.
import { migrationSnapshot } from "../presets/bundle.ts";
import { targetPath } from "../project/paths.ts";
import { AUDIT_KEYS } from "../tasks/audit.ts";
import { classify, mapStandingOf, migrationClassOf } from "../tasks/classification.ts";
import { GAP } from "../tasks/confirmation.ts";
import { FILE } from "../tasks/files.ts";
import { isLessonDecided, openLessonCount } from "../tasks/lessons.ts";
import { missingAudit } from "../tasks/materials.ts";
import type { QueueReason } from "../tasks/queues.ts";
import { pathIn, presetUseOf, type Task } from "../tasks/task.ts";
import { isLocal } from "../project/layout.ts";

const FORBIDDEN = ["human-confirm", "edit-unrelated-task", "fabricate-evidence"];
const VALIDATION = ["harness check"];

function reasonRecord(task: Task, { code, queue, file, line, message, fix }: QueueReason) {
  const sourcePath = targetPath(pathIn(task, file));
  const audit = /-task-audit-|-?scaffold-/.test(code);
  const template = code === "unedited-template-material";
  const finding = task.blockingFindings.find((found) => code === "open-blocking-finding" && found.line === line);
  return {
    code,
    severity: finding?.severity ?? (audit || queue === "blocked" ? "P1" : "P2"),
    queue,
    sourcePath,
    sourceLine: line,
    owner: "agent",
    message,
    fix,
    allowedWritePaths: [audit || code === "invalid-task-state" ? sourcePath : targetPath(`${task.folder}/**`)],
    forbiddenActions: code === "invalid-task-state" ? [...FORBIDDEN, "add-task-state"] : FORBIDDEN,
    validationCommands: VALIDATION,
    confidence: template ? "high" : "exact",
    repairable: true,
    ...template && { enforceFailure: task.confirmation !== null },
  };
}

const repairPrompt = (task: Task): string =>
  task.queueReasons.length === 0 ? "" : [
    `Repair task ${task.id}, in ${task.folder}:`,
    ...task.queueReasons.map(({ queue, code, file, message, fix }) =>
      `- [${queue}/${code}] ${file}: ${message}. Fix: ${fix}`
    ),
    "Write only inside that folder. Do not confirm the review, touch another task or make up evidence.",
    `Then run: ${VALIDATION.join(", ")}`,
  ].join("\n");

function auditRecords(task: Task) {
  const { audit, plan } = task.facts;
  const values = audit?.values ?? {};
  const issues = [...missingAudit(task), ...audit?.flaws ?? []].map(({ code, message }) => ({ code, message }));
  const inIndex = audit?.file === FILE.index;
  const { createdBy = "", command = "", createdAt = "", budget = "", templateSource = "", exceptionReason = "" } =
    values;
  return {
    scaffoldProvenance: {
      required: plan.generated || plan.provenanceRequired,
      present: audit !== null,
      ...{ createdBy, command, createdAt, budget, templateSource, exceptionReason },
      issues,
    },
    taskAudit: {
      present: inIndex,
      ...Object.fromEntries(AUDIT_KEYS.map((key) => [key, inIndex ? values[key] ?? "n/a" : ""])),
      issues: audit === null || inIndex ? issues : [],
    },
  };
}

function submissionRecord({ facts, submitted, submissionKeyMismatch }: Task) {
  if (facts.review.submission === null) return null;
  const { line: _, unfilled, ...fields } = facts.review.submission;
  const missingFields = submissionKeyMismatch ? [...unfilled, GAP.taskKey] : unfilled;
  return { submitted, missingFields, ...fields, taskKeyMismatch: submissionKeyMismatch };
}

function confirmationRecord({ confirmation, confirmed, facts, key }: Task) {
  if (confirmation === null) return facts.audit?.file === FILE.index ? { confirmed, missingFields: [] } : null;
  const { claim: { values, taskKey }, verdict, gaps } = confirmation;
  const sealed = facts.sealed !== null;
  return {
    confirmed,
    missingFields: gaps,
    confirmationId: values.confirmationId ?? "",
    confirmedAt: values.confirmedAt ?? "",
    reviewer: values.reviewer ?? "",
    reviewerEmail: values.reviewerEmail ?? "",
    taskKey: taskKey ?? key,
    taskKeyMismatch: gaps.includes(GAP.taskKey),
    confirmText: values.confirmText ?? "",
    confirmTextMismatch: gaps.includes(GAP.confirmText),
    evidenceChecked: values.evidenceChecked ?? "",
    commitSha: values.reviewCommitSha ?? "",
    commitShaInvalid: gaps.includes(GAP.sha),
    auditStatus: values.auditStatus ?? "",
    auditStatusInvalid: gaps.includes(GAP.status),
    gitAudit: verdict && !sealed
      ? { valid: verdict.issues.length === 0, issues: verdict.issues, ...verdict.commit }
      : null,
    gitAuditInvalid: gaps.includes(GAP.audit),
    auditSource: values.auditSource ?? "",
    migratedFrom: values.migratedFrom ?? "",
    sealed,
    changedSince: verdict?.changed ?? [],
  };
}

function tombstoneFields(task: Task) {
  const { tombstone, supersedes } = task.facts.plan;
  return {
    deletionState: tombstone?.state ?? "active",
    supersededBy: tombstone?.supersededBy ?? "",
    supersedes,
    deleteReason: tombstone?.reason ?? "",
    archiveMetadata: tombstone?.metadata ?? {},
    hiddenByDefault: tombstone !== null,
    reopenEligible: tombstone?.reopenEligible ?? false,
    archiveEligible: tombstone?.archiveEligible ?? false,
    tombstoneSourcePath: tombstone === null ? "" : `${targetPath(pathIn(task, FILE.plan))}#Task Tombstone`,
  };
}

export const handoffsOf = (task: Task) =>
  !task.facts.progress.handoffPending ? [] : [{
    id: `H-${task.title}`,
    from: "worker",
    to: "coordinator",
    state: "pending",
    summary: `${task.id} waits for the coordinator`,
  }];

export function taskRecord(task: Task) {
  const { plan, brief, progress, map, review, lessons, files } = task.facts;
  const at = (file: string): string => targetPath(pathIn(task, file));
  const ifPresent = (file: string): string => files.includes(file) ? at(file) : "";
  const path = targetPath(task.folder);
  const mapStanding = mapStandingOf(task);
  const use = presetUseOf(task);
  const queueReasons = task.queueReasons.map((reason) => reasonRecord(task, reason));
  return {
    id: task.id,
    taskKey: task.key,
    currentPath: path,
    originalPath: targetPath(plan.tombstone?.originalPath || task.folder),
    aliases: [],
    identitySource: task.key === task.id ? "path-derived-legacy" : "explicit",
    shortId: task.shortId,
    title: task.title,
    path,
    taskPlanPath: at(FILE.plan),
    executionStrategyPath: at(FILE.strategy),
    progressPath: at(FILE.progress),
    reviewPath: at(FILE.review),
    findingsPath: at(FILE.findings),
    module: task.module,
    ...classify(task),
    briefSource: brief.present ? "standalone" : "missing",
    briefPath: at(FILE.brief),
    visualMapSource: mapStanding.source,
    visualMapStatus: mapStanding.status,
    visualMapPath: at(map.file === FILE.roadmap ? FILE.roadmap : FILE.map),
    legacyVisualRoadmapPresent: files.includes(FILE.roadmap),
    briefQuality: { status: brief.issues.length === 0 ? "pass" : "fail", issues: brief.issues },
    migrationClassification: migrationClassOf(task),
    roadmapSource: mapStanding.source,
    state: task.state,
    budget: task.budget,
    taskContractVersion: plan.contractVersion,
    taskContractGenerated: plan.generated,
    stateSource: progress.state.source,
    stateRaw: progress.state.raw,
    taskKind: plan.kind,
    taskPreset: plan.preset,
    presetVersion: plan.presetVersion,
    migrationTargetLevel: plan.targetLevel,
    migrationAchievedLevel: plan.achievedLevel,
    evidenceBundle: plan.evidenceBundle && targetPath(plan.evidenceBundle),
    migrationSnapshot: use === undefined ? null : migrationSnapshot(use),
    ...auditRecords(task),
    lifecycleState: task.lifecycleState,
    reviewStatus: task.reviewStatus,
    reviewSubmitted: task.submitted,
    reviewSubmission: submissionRecord(task),
    reviewQueueState: task.reviewQueueState,
    reviewConfirmation: confirmationRecord(task),
    materialsReady: task.materialIssues.length === 0,
    materialIssues: queueReasons.slice(0, task.materialIssues.length),
    taskQueues: task.queues,
    queueReasons,
    repairPrompt: repairPrompt(task),
    closeoutStatus: task.closeoutStatus,
    walkthroughPath: task.walkthrough && targetPath(task.walkthrough),
    lessonCandidatePath: ifPresent(FILE.lessons),
    lessonCandidateStatus: lessons.status,
    lessonCandidateReviewDecision: lessons.reviewDecision,
    lessonCandidatePromotionState: lessons.promotionState,
    lessonCandidateCloseoutToken: lessons.closeoutToken,
    lessonCandidateRowCount: lessons.rows.length,
    lessonCandidateRows: lessons.rows,
    lessonCandidateOpenCount: openLessonCount(lessons),
    lessonCandidateIssues: lessons.issues,
    lessonCandidateDecisionComplete: isLessonDecided(lessons),
    longRunningContractPath: ifPresent(FILE.longRunning),
    longRunningContractStatus: files.includes(FILE.longRunning) ? "present" : "missing",
    ...tombstoneFields(task),
    stateConflicts: task.stateConflicts,
    completion: task.completion,
    phases: map.phases.map(({ line: _, ...phase }) => phase),
    risks: review.findings.map(({ line: _, cites: _cites, followUp: _followUp, ...risk }) => risk),
    evidence: progress.evidence.map(({ type, path, summary }, index) => (
      { id: `E-${String(index + 1).padStart(3, "0")}`, type, path, status: "present", summary }
    )),
    handoffs: handoffsOf(task),
    dependencies: [],
    store: isLocal(task.folder) ? "local" : "committed",
    active: task.active,
    riskLevel: task.facts.risk?.level ?? null,
    caveats: task.facts.record?.caveats ?? [],
  };
}

export type TaskRecord = ReturnType<typeof taskRecord>;

/** The record that `task-list` and the lifecycle commands give. */
export const listedTaskRecord = (task: Task) => ({
  ...taskRecord(task),
  kind: task.facts.plan.kind,
  preset: task.facts.plan.preset,
  presetAudit: null,
  longRunning: task.facts.files.includes(FILE.longRunning),
});
