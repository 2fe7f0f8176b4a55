// What is said of findings, lessons, reviews, risk levels and checkpoints.
import type { findingRecord } from "../app/findings/findings.ts";
import type { TaskChanged } from "../app/tasks/change_task.ts";
import { coach, likelyNextStep } from "../domain/gate/next_step.ts";
import { oneLine, plain } from "../domain/markdown/inline.ts";
import type { Proof } from "../domain/proof/proof.ts";
import { isAccepted } from "../domain/proof/reviews.ts";
import type { EventOf } from "../domain/records/schemas.ts";
import type { Move } from "../domain/risk/findings.ts";
import { isContracted, type Level } from "../domain/risk/levels.ts";
import { FILE } from "../domain/tasks/files.ts";
import { isBlocking } from "../domain/tasks/findings.ts";
import { commandFor, commandOnActive } from "../domain/tasks/location.ts";
import { findingFix, lessonCommand, phaseCommand } from "../domain/tasks/remedies.ts";
import { type OpenTask, pathIn } from "../domain/tasks/task.ts";
import { noCommitNote } from "./tasks.ts";
import { counted, type Step } from "./words.ts";

const FINDING_IS: Readonly<Record<Move | "add", string>> = {
  "add": "proposed",
  "reproduce": "confirmed",
  "fix": "fixed",
  "verify": "closed",
  "reject": "rejected",
  "resume-review": "back in review",
};

export function findingStep(task: OpenTask, finding: string, move: Move | "add") {
  const row = task.facts.review.findings.find(({ id }) => id === finding);
  const next = row && isBlocking(row) ? findingFix(task, row) : commandFor(task, "next");
  return { headline: `${finding} is ${FINDING_IS[move]}.`, next, open: row?.open };
}

export const findingLine = ({ id, severity, status, summary }: ReturnType<typeof findingRecord>): string =>
  [id, severity, status, oneLine(summary)].join("\t");

export const stepAfterLesson = (task: OpenTask): string | undefined => lessonCommand(task) ?? likelyNextStep(task);

export function lessonStep(task: OpenTask, candidateId: string) {
  const status = task.facts.lessons.rows.find(({ id }) => id === candidateId)?.status;
  return { headline: `${candidateId}: ${status}`, next: stepAfterLesson(task), status };
}

export const lessonLine = (
  { taskId, id, status, title }: Record<"taskId" | "id" | "status" | "title", string>,
): string => [taskId, id, status, plain(title)].map(oneLine).join("\t");

export const reviewStep = (task: OpenTask, review: EventOf<"review">, proof: Proof): Step => ({
  headline: `Recorded a review of ${counted(Object.keys(review.paths).length, "path")}${
    isAccepted(review) ? "" : ", which does not accept the work"
  }.`,
  next: isAccepted(review)
    ? coach(task, proof).next
    : `# Make the changes that it asks for, then: ${commandOnActive(task, "review prompt")}`,
});

export function classifiedStep(task: OpenTask, level: Level): Step {
  const toWrite = isContracted(level) && task.state === "planned";
  const contract = toWrite ? ` Write its requirements in ${pathIn(task, FILE.contract)}` : "";
  const atWork = level === "Q1" ? phaseCommand(task, "red") : commandFor(task, "next");
  return {
    headline: `${task.id} is ${level}, ${task.budget}.${contract}`,
    next: task.state === "in_progress" ? atWork : commandFor(task, "task-start"),
  };
}

export const syncedStep = ({ task, outcome }: TaskChanged): Step => ({
  headline: `Checkpoint recorded. ${noCommitNote(outcome) ?? "The task's records are committed."}`,
  next: commandFor(task, "ready"),
});
