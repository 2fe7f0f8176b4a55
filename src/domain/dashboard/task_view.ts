// One task as its page and its review screen show it.
import { traceOf } from "../contracts/trace.ts";
import { localCopyOf } from "../handoff/artifacts.ts";
import { evaluateGate } from "../gate/gate.ts";
import { coach } from "../gate/next_step.ts";
import type { Proof } from "../proof/proof.ts";
import { evidenceRecords } from "../reports/evidence_record.ts";
import type { Records } from "../records/records.ts";
import { sayingOf } from "../records/saying.ts";
import type { TaskEvent } from "../records/schemas.ts";
import { isBlocking } from "../tasks/findings.ts";
import { type OpenTask, pathIn, type Task } from "../tasks/task.ts";
import { lessonsOf, taskRow } from "./overview.ts";

const LOGGED_AS: Partial<Record<TaskEvent["type"], string>> = {
  started: "task-start",
  returned: "changes-requested",
  seal: "review-confirm",
  closed: "task-complete",
};

const kindOf = (event: TaskEvent): string =>
  event.type === "note" ? event.kind : event.type === "review" ? "independent-review" : event.type;

export const taskFacts = (task: Task, records: Records | undefined, files: ReadonlyArray<string>) => ({
  row: taskRow(task),
  files,
  walkthrough: task.walkthrough,
  phases: task.facts.map.phases,
  findings: task.facts.review.findings.map((finding) => ({ ...finding, blocking: isBlocking(finding) })),
  lessons: lessonsOf(task),
  logged: task.facts.progress.evidence,
  reasons: task.queueReasons.map((reason) => ({ ...reason, file: pathIn(task, reason.file) })),
  submission: task.facts.review.submission,
  confirmation: task.confirmation && {
    reviewer: task.confirmation.claim.values.reviewer ?? "",
    at: task.confirmation.claim.values.confirmedAt ?? "",
    gaps: task.confirmation.gaps,
  },
  events: (records?.events ?? []).flatMap((event) => {
    const text = sayingOf(event);
    return text === undefined ? [] : [{ at: event.at, kind: kindOf(event), text }];
  }),
  /** The exact times of steps that the log gives to the minute, under the log's names for them. */
  steps: (records?.events ?? []).flatMap(({ type, at }) => LOGGED_AS[type] ? [{ kind: LOGGED_AS[type], at }] : []),
  /** Where this machine keeps the attachments that were not published. */
  attachments: (records?.events ?? []).flatMap((event) =>
    event.type === "artifact" && event.copied && event.published === null ? [localCopyOf(event)] : []
  ),
});

export const runsOf = (task: OpenTask, proof: Proof) =>
  evidenceRecords(task, proof).map((
    { id, at, command, why, status, exitCode, durationMs, standing, dismissedBecause },
  ) => ({ id, at, command, why, status, exitCode, durationMs, standing, dismissedBecause }));
export type RunView = ReturnType<typeof runsOf>[number];

export const gateOf = (task: OpenTask, proof: Proof) => ({
  trace: traceOf(task, proof),
  next: coach(task, proof).next ?? null,
  toConfirm: evaluateGate(task, proof, "confirm"),
  toComplete: evaluateGate(task, proof, "complete"),
});
