// The commands that take a finding, a lesson or a phase a step further.
import { shellWord } from "../shell.ts";
import type { Finding } from "./findings.ts";
import { commandFor, commandOnActive } from "./location.ts";
import type { Phase } from "./phases.ts";
import type { Standing } from "./task.ts";

/** A RED or GREEN run. It asks for a report, since an exit code hides a skipped test and a syntax error. */
export function phaseCommand(task: Standing, phase: "red" | "green", finding?: string): string {
  const of = finding === undefined ? "" : `--finding ${shellWord(finding)} `;
  const [covers, why] = phase === "red" ? [" --covers <test>", "it shows the fault"] : ["", "it is fixed"];
  const flags = `${of}--phase ${phase}${covers} --junit <report.xml> --why "${why}"`;
  return commandOnActive(task, "validate", `${flags} -- <test command>`);
}

/** The next step towards closing a finding. */
export function findingFix(task: Standing, { id, provenTo }: Pick<Finding, "id" | "provenTo">): string {
  if (provenTo === undefined) return "Resolve it, then set Open and Blocks Release to no, and Disposition to closed.";
  const then = (move: string): string => commandOnActive(task, `finding ${move}`, shellWord(id));
  if (provenTo === "diagnosability" || provenTo === "complexity") return commandOnActive(task, `review ${provenTo}`);
  if (provenTo === "proposed") return `${phaseCommand(task, "red", id)}; ${then("reproduce")}`;
  return provenTo === "confirmed" ? `${phaseCommand(task, "green", id)} && ${then("fix")}` : then("verify");
}

/** The command that takes a task's first open lesson candidate a step further. */
export function lessonCommand(task: Standing): string | undefined {
  const { rows } = task.facts.lessons;
  const undecided = rows.find(({ status }) => !["needs-promotion", "promoted", "rejected"].includes(status));
  if (undecided !== undefined) return decideCommand(task, undecided.id);
  const accepted = rows.find(({ status }) => status === "needs-promotion");
  return accepted && promoteCommand(task, accepted.id);
}

const decideCommand = (task: Standing, candidate: string): string =>
  `${commandOnActive(task, "lesson decide", `${candidate} promote`)}  # or: reject --reason "why not"`;

const promoteCommand = ({ id }: Standing, candidate: string): string =>
  commandFor({ id }, "lesson-promote", `${candidate} --apply`);

/** With no candidate open, repeating a decision sets the task-level fields right. */
export function lessonFix(task: Standing): string {
  const { rows: [row] } = task.facts.lessons;
  if (row === undefined) return "Set the Task-level status to pending-review, and the Promotion state to not-promoted.";
  return lessonCommand(task) ??
    (row.status === "promoted" ? promoteCommand(task, row.id) : decideCommand(task, row.id));
}

export const finishCommand = (task: Standing, phase: Phase): string =>
  commandFor(task, "task-phase", `${shellWord(phase.id)} --state done --evidence present`);
