import { contractTampered } from "../risk/tampering.ts";
import { FILE, type Flaw } from "./files.ts";
import { hasLessonWork } from "./lessons.ts";
import { budgetLowered, missingWalkthrough, openFindings, staleSubmission, submitCommand } from "./materials.ts";
import type { Standing } from "./task.ts";

export const QUEUES = [
  "missing-materials",
  "blocked",
  "review",
  "lessons",
  "confirmed",
  "finalized",
  "active",
  "soft-deleted-superseded",
] as const;
export type Queue = typeof QUEUES[number];

export interface QueueReason extends Flaw {
  readonly queue: "missing-materials" | "blocked";
}

export interface StateConflict {
  readonly code: string;
  readonly severity: "warn" | "block";
  readonly message: string;
}

export interface Queues {
  readonly stateConflicts: ReadonlyArray<StateConflict>;
  readonly reviewQueueState:
    | "not-in-queue"
    | "blocked"
    | "confirmed"
    | "needs-material"
    | "closed-debt"
    | "ready-to-confirm";
  readonly queueReasons: ReadonlyArray<QueueReason>;
  readonly queues: ReadonlyArray<Queue>;
}

function conflictsOf({ state, closeoutStatus, confirmed, lifecycleState }: Standing): Array<StateConflict> {
  const conflicts: Array<StateConflict> = [];
  if (state === "done" && closeoutStatus !== "closed" && !confirmed) {
    conflicts.push({ code: "done-without-closeout", severity: "warn", message: "It says done, and is not closed" });
  }
  if (lifecycleState === "closed-review-pending") {
    conflicts.push({ code: "closed-without-human-review", severity: "warn", message: "It was closed unconfirmed" });
  }
  if (lifecycleState === "review-blocked") {
    conflicts.push({ code: "review-blocked-open-findings", severity: "block", message: "Findings block its review" });
  }
  return conflicts;
}

function reviewQueueStateOf(task: Standing, issues: ReadonlyArray<Flaw>): Queues["reviewQueueState"] {
  const closed = task.closeoutStatus === "closed";
  if (task.facts.plan.tombstone !== null) return "not-in-queue";
  if (task.lifecycleState === "review-blocked") return "blocked";
  if (["not_started", "planned", "in_progress"].includes(task.state) || !task.reviewStage) return "not-in-queue";
  if (task.confirmed) return closed ? "not-in-queue" : "confirmed";
  if (task.budget === "simple" && task.reviewStatus === "missing") return "not-in-queue";
  const noWalkthrough = task.budget !== "simple" && task.walkthrough === "";
  if (issues.length > 0 || task.reviewStatus !== "agent-reviewed" || noWalkthrough) return "needs-material";
  return closed ? "closed-debt" : "ready-to-confirm";
}

export function queuesOf(task: Standing, issues: ReadonlyArray<Flaw>): Queues {
  const stateConflicts = conflictsOf(task);
  const reviewQueueState = reviewQueueStateOf(task, issues);
  const blocked: ReadonlyArray<Flaw> = [
    ...task.facts.unreadable,
    ...budgetLowered(task),
    ...contractTampered(task),
    ...openFindings(task),
    ...stateConflicts.filter(({ severity }) => severity === "block")
      .map(({ code, message }) => ({ code, message, file: FILE.progress, line: 0, fix: "Resolve the findings." })),
    ...staleSubmission(task),
  ];
  const incomplete = task.budget !== "simple" && task.submitted && reviewQueueState === "needs-material" &&
    issues.length === 0;
  const closeout = !incomplete ? [] : missingWalkthrough(task)
    .map((flaw) => ({ ...flaw, code: "review-closeout-materials-incomplete", fix: submitCommand(task) }));
  const queueReasons: Array<QueueReason> = [
    ...issues.map((flaw) => ({ ...flaw, queue: "missing-materials" as const })),
    ...blocked.map((flaw) => ({ ...flaw, queue: "blocked" as const })),
    ...closeout.map((flaw) => ({ ...flaw, queue: "missing-materials" as const })),
  ];

  const queues: Array<Queue> = [];
  const lessonWork = hasLessonWork(task.facts.lessons);
  if (issues.length + closeout.length > 0) queues.push("missing-materials");
  if (blocked.length > 0 || task.state === "blocked") queues.push("blocked");
  if (queues.length === 0 && task.submitted && reviewQueueState === "ready-to-confirm" && !lessonWork) {
    queues.push("review");
  }
  if (lessonWork) queues.push("lessons");
  if (task.lifecycleState === "closed") queues.push("finalized");
  else if (task.reviewStatus === "confirmed") queues.push("confirmed");
  if (queues.length === 0) queues.push("active");
  return {
    stateConflicts,
    reviewQueueState,
    queueReasons,
    queues: task.facts.plan.tombstone === null ? queues : ["soft-deleted-superseded"],
  };
}
