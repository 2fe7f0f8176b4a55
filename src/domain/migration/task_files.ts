// The files that an older task lacks, made from what it already says.
import type { Draft } from "../changes/draft.ts";
import { newTaskFiles, type TaskFile } from "../lifecycle/create.ts";
import { isPlaceholder } from "../markdown/inline.ts";
import { readOutline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import type { Locale } from "../project/project.ts";
import { mapStandingOf, migrationClassOf } from "../tasks/classification.ts";
import { FILE, FILES_BY_BUDGET } from "../tasks/files.ts";
import { GOAL_TITLES } from "../tasks/plan.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import { withoutBom } from "../text.ts";

/** A finished task gets only what restates its own files. Blank forms would pass for work that was never done. */
export function filesToAdd(task: Task): Array<TaskFile> {
  const wanted: ReadonlyArray<TaskFile> = migrationClassOf(task) === "active"
    ? FILES_BY_BUDGET[task.budget].filter((file) => file !== FILE.index && file !== FILE.walkthrough)
    : [FILE.brief, ...mapStandingOf(task).source === "legacy" ? [FILE.map] : []];
  return wanted.filter((file) => !task.facts.files.includes(file));
}

const NO_GOAL = "[outcome: say what this task is for]";

/** The older map under the line that marks the format: a roadmap in whole, and of a plan its phase table. */
function carriedMap(draft: Draft, task: Task): string {
  const { file, line } = task.facts.map;
  const text = draft.text(pathIn(task, file ?? FILE.plan)) ?? "";
  const table = readOutline(text).tables.find(({ header }) => header.number === line);
  const kept = file === FILE.plan && table ? text.slice(table.header.start, table.rows.at(-1)?.end) : text;
  return `Visual Map Contract: v1.0\n\n${withoutBom(kept).trimEnd()}\n`;
}

export function planTaskFiles(draft: Draft, task: Task, locale: Locale): void {
  const plan = readOutline(draft.text(pathIn(task, FILE.plan)) ?? "");
  const section = findSection(plan, GOAL_TITLES);
  const hasGoal = section?.lines.some(({ text }) => !isPlaceholder(text));
  const goal = section && hasGoal ? plan.text.slice(section.heading.line.end, section.end).trim() : NO_GOAL;
  const textOf = newTaskFiles(locale, { title: task.title, budget: task.budget, goal });
  for (const file of filesToAdd(task)) {
    const isCarried = file === FILE.map && mapStandingOf(task).source === "legacy";
    draft.create(pathIn(task, file), isCarried ? carriedMap(draft, task) : textOf(file));
  }
}
