// The task index: what other programs need in order to find tasks and to tell when one has changed.
import type { Layout } from "../project/layout.ts";
import { targetPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { residualOf } from "../tasks/classification.ts";
import { FILE } from "../tasks/files.ts";
import { SCANNER_VERSION } from "../tasks/review.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import { scopeCounts, scopesOf } from "./scopes.ts";
import { type TaskRecord, taskRecord } from "./task_record.ts";

const SHARED_WITH_STATUS = [
  "taskKey",
  "id",
  "shortId",
  "title",
  "currentPath",
  "originalPath",
  "aliases",
  "identitySource",
  "state",
  "lifecycleState",
  "presetVersion",
  "evidenceBundle",
  "reviewStatus",
  "reviewSubmitted",
  "reviewQueueState",
  "reviewPath",
  "closeoutStatus",
  "walkthroughPath",
  "inferredModule",
  "completion",
  "lessonCandidateStatus",
  "lessonCandidateReviewDecision",
  "lessonCandidatePromotionState",
  "lessonCandidateRows",
  "lessonCandidateIssues",
  "risks",
  "materialsReady",
  "materialIssues",
  "taskQueues",
  "queueReasons",
  "supersedes",
  "supersededBy",
  "deletionState",
  "deleteReason",
  "archiveMetadata",
  "hiddenByDefault",
  "repairPrompt",
] as const satisfies ReadonlyArray<keyof TaskRecord>;

const HASHED = [
  FILE.index,
  FILE.plan,
  FILE.brief,
  FILE.map,
  FILE.progress,
  FILE.review,
  FILE.findings,
  FILE.lessons,
  FILE.walkthrough,
  FILE.longRunning,
];

/** The text whose hash stands for a task's documents. Those that cannot be read are left out. */
export const sourceTextOf = (task: Task, reader: Reader): string =>
  HASHED.filter((file) =>
    task.facts.files.includes(file) &&
    !task.facts.unreadable.some((flaw) => flaw.file === file && flaw.code === "unreadable-file")
  ).map((file) => `${pathIn(task, file)}\0${reader.text(pathIn(task, file))}\0`).join("");

function indexEntry(task: Task) {
  const record = taskRecord(task);
  const residual = residualOf(task);
  const lessonIssues = task.facts.lessons.issues.length;
  const documents = {
    "index": targetPath(pathIn(task, FILE.index)),
    "brief": record.briefPath,
    "task-plan": record.taskPlanPath,
    "execution-strategy": record.executionStrategyPath,
    "visual-map": record.visualMapPath,
    "progress": record.progressPath,
    "findings": record.findingsPath,
    "review": record.reviewPath,
    "lesson-candidates": record.lessonCandidatePath,
    "walkthrough": record.walkthroughPath,
  };
  return {
    ...Object.fromEntries(SHARED_WITH_STATUS.map((key) => [key, record[key]])),
    kind: record.taskKind,
    preset: record.taskPreset,
    queues: task.queues,
    module: task.module ?? "",
    residual: residual === "none" && lessonIssues > 0 ? `lesson-issues:${lessonIssues}` : residual,
    visibilityScopes: scopesOf(task),
    namespace: "main",
    packageRole: "local",
    taskRootKind: task.module === null ? "project-task" : "module-task",
    repairActions: record.queueReasons.map(({ code, sourcePath, message }, index) => (
      { kind: index < task.materialIssues.length ? "material" : "queue", code, sourcePath, message }
    )),
    documentRefs: Object.entries(documents).filter(([, path]) => path !== "").map(([kind, path]) => ({ kind, path })),
  };
}

export const indexVersion = (layout: Layout): string => `task-index/${layout.name}`;

export const indexRecord = (
  layout: Layout,
  tasks: ReadonlyArray<Task>,
  sourceFileHashes: Readonly<Record<string, string>>,
  now: Date,
) => ({
  schemaVersion: indexVersion(layout),
  scannerVersion: SCANNER_VERSION,
  sourceRoot: targetPath(""),
  harnessRoot: targetPath(layout.harnessRoot),
  planningRoot: targetPath(layout.planningRoot),
  generatedRoot: targetPath(layout.generatedRoot),
  generatedAt: now.toISOString(),
  scope: "all",
  taskScopes: scopeCounts(tasks),
  sourceFileHashes,
  tasks: tasks.map(indexEntry),
});
