// Whether a listed reviewer stands behind a task's confirmation. Only a project that lists reviewers asks.
import { REVIEWERS_FILE } from "../project/layout.ts";
import { FILE, type Flaw } from "../tasks/files.ts";
import { commandFor } from "../tasks/location.ts";
import type { Standing } from "../tasks/task.ts";
import type { SignatureVerdict } from "./statements.ts";

export interface Endorsement {
  readonly verdict: SignatureVerdict | "unsigned" | "outgrown";
  /** How the list of reviewers would name the task as it is, and whether it does. */
  readonly entry: string;
  readonly listed: boolean;
}

const FAULTS: Readonly<Record<Exclude<Endorsement["verdict"], "good">, string>> = {
  unsigned: `The confirmation is not signed, and ${REVIEWERS_FILE} requires that`,
  unlisted: `The confirmation is signed by a key that ${REVIEWERS_FILE} does not accept`,
  mismatch: "The confirmation's signature was made for another task or other content",
  outgrown: "The task was closed with other content than the reviewer signed",
};

/** What is wrong with it, if anything. The list excuses a task only while that stays closed. */
export const faultIn = (endorsement: Endorsement | undefined, closed: boolean): keyof typeof FAULTS | undefined =>
  endorsement === undefined || endorsement.verdict === "good" || (closed && endorsement.listed)
    ? undefined
    : endorsement.verdict;

/** A confirmation that no listed reviewer stands behind, or a task that needed one and was closed without. */
export function unendorsed(task: Standing): Array<Flaw> {
  const { endorsement, confirmation } = task;
  const closed = task.closeoutStatus === "closed";
  if (endorsement === undefined || (closed && endorsement.listed)) return [];
  const fault = confirmation ? faultIn(endorsement, closed) : undefined;
  // Taking the confirmation out, or spoiling it, must not be a way round its signature.
  if (fault === undefined && (!closed || task.confirmed || task.budget === "simple")) return [];
  const confirm = `Have a listed reviewer run: ${commandFor({ id: task.id }, "review-confirm")}`;
  return [{
    code: "confirmation-unsigned",
    file: confirmation?.claim.file ?? FILE.progress,
    line: confirmation?.claim.line ?? 0,
    message: fault ? FAULTS[fault] : `The task is closed, and no reviewer in ${REVIEWERS_FILE} has confirmed it`,
    fix: closed
      ? `${confirm}. If it was closed before they were listed: harness closed-earlier >> ${REVIEWERS_FILE}`
      : confirm,
  }];
}
