import { unescapeText } from "../markdown/inline.ts";
import { readOutline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import { isWork } from "../tasks/phases.ts";
import { GOAL_TITLES } from "../tasks/placeholders.ts";
import type { Task } from "../tasks/task.ts";

const MOST_LINES = 8;

function labelled(label: string, lines: ReadonlyArray<string>): Array<string> {
  const more = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
  return [...lines.length > 0 ? lines.slice(0, MOST_LINES) : ["none"], ...more]
    .map((line, index) => `  ${(index === 0 ? label : "").padEnd(10)}${line}`);
}

/** What a person is shown before they confirm a task. */
export function describeForApproval(task: Task, plan: string): Array<string> {
  const { map, review, progress } = task.facts;
  const goal = findSection(readOutline(plan), GOAL_TITLES)?.lines ?? [];
  return [
    `${task.id}: ${task.title}`,
    ...labelled("Goal", goal.map(({ text }) => unescapeText(text.replace(/^> ?/, "")))),
    ...labelled("Submitted", review.submission ? [review.submission.evidenceSummary] : []),
    ...labelled("Phases", map.phases.filter(isWork).map(({ id, state, output }) => `${id} ${state}: ${output}`)),
    ...labelled("Evidence", progress.evidence.map(({ type, path, summary }) => `${type} ${path}: ${summary}`)),
    ...labelled(
      "Findings",
      review.findings.map(({ id, severity, disposition, summary }) => `${id} ${severity} ${disposition}: ${summary}`),
    ),
    ...labelled("Files", [task.folder]),
  ];
}
