// Task files as a person or another tool would write them. They bear no mark of ours.
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { SCANNER_VERSION } from "../../src/domain/tasks/review.ts";

export type Files = Readonly<Record<string, string>>;

export const V1_TASKS = layoutV1.tasksRoot;
export const V2_TASKS = layoutV2().tasksRoot;

/** A name with its date, so that no test depends on today's. */
export const dated = (name: string): string => `2026-03-04-${name}`;
export const idOf = (name: string): string => `TASKS/${dated(name)}`;
export const folderOf = (name: string, root = V1_TASKS): string => `${root}/${dated(name)}`;

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

/** A table from its header and rows, each written as cells with ` | ` between them. */
export const table = (header: string, ...rows: Array<string>): string =>
  [header, header.split("|").map(() => "---").join(" | "), ...rows].map((row) => `| ${row} |\n`).join("");

export const fieldTable = (fields: Readonly<Record<string, string>>): string =>
  table("Field | Value", ...Object.entries(fields).map((field) => field.join(" | ")));

export const FINDING_COLUMNS =
  "ID | Severity | Finding | Evidence Checked | Open | Disposition | Blocks Release | Follow-up";
export const OPEN_FINDING = "R-001 | P1 | Totals are rounded twice | E-001 | yes | open | yes | none";

export const PHASE_COLUMNS =
  "Phase ID | Kind | State | Completion | Evidence Status | Depends On | Output | Required Evidence | Blocking Risk | Owner / Handoff";
export const phaseRow = (id: string, kind: string, state: string, completion: number | string): string =>
  `${id} | ${kind} | ${state} | ${completion} | missing | none | A part | A test | none | the team`;

const LESSON_COLUMNS = "ID | Row Status | Title | Scope | Detail Artifact | Boundary Reason | " +
  "Why It Might Matter | Promotion Target | Conflict Check | Required Standard Update | Follow-up Task";
export const lessonRow = (id: string, status: string, detail = "brief.md"): string =>
  `${id} | ${status} | Round once | global | ${detail} | Any sum | It recurs | standards | none found | one line | later`;

export const lessonsFile = (status: string, ...rows: Array<string>): string =>
  `# Lessons\n\n${fieldTable({ "Task-level status": status })}\n${table(LESSON_COLUMNS, ...rows)}
## No-Candidate Reason\n\nNothing here would help another task.\n`;

export const indexFile = (fields: Readonly<Record<string, string>> = {}): string =>
  `# Index\n\n## Task Audit Metadata\n\n${
    fieldTable({
      "Created By": "harness new-task",
      "Created At": "2026-03-04",
      "Budget": "standard",
      "Template Source": "by hand",
      "Task Creator Source": "git-config",
      "Human Review Status": "not-confirmed",
      "Audit Status": "created",
      ...fields,
    })
  }`;

/** The rows of a confirmation that both of its forms have. */
export const confirmationFields = (name: string) => ({
  "Confirmation ID": "HRC-202603051000",
  "Confirmed At": "2026-03-05 10:00",
  "Reviewer": "Test Person",
  "Reviewer Email": "person@example.com",
  "Confirm Text": dated(name),
  "Evidence Checked": "The review",
});

export interface TaskOptions {
  readonly budget?: "simple" | "standard";
  /** From `review` on, the task is submitted, with its work and its lessons done. */
  readonly state?: string;
  readonly title?: string;
  readonly phases?: ReadonlyArray<string>;
  readonly findings?: ReadonlyArray<string>;
  /** More lines for the plan. */
  readonly plan?: string;
}

/** The files of a task that passes a strict check, by their names. */
export function taskFiles(name: string, options: TaskOptions = {}): Files {
  const { budget = "standard", state = "in_progress", title = name, findings = [], plan = "" } = options;
  const over = state === "review" || state === "done";
  const phases = options.phases ?? [phaseRow("P1", "execution", over ? "done" : "planned", over ? 100 : 0)];
  const submission = fieldTable({
    "Submission ID": "ARS-202603050900",
    "Submitted At": "2026-03-05 09:00",
    "Submitted By": "agent",
    "Task Key": idOf(name),
    "Evidence Summary": "The sums agree",
    "Open Findings Count": "0",
    "Scanner Version": SCANNER_VERSION,
  });
  return {
    "INDEX.md": indexFile({ Budget: budget }),
    "brief.md": `# ${title}\n\n## Outcome Statement\n\nInvoices add up.\n`,
    "task_plan.md":
      `# Plan\n\nTask Contract: harness-task/v1\nSelected budget: ${budget}\n${plan}\n## Goal\n\nRound once.\n`,
    "visual_map.md": `# Map\n\nVisual Map Contract: v1.0\n\n${table(PHASE_COLUMNS, ...phases)}`,
    "progress.md": `# Progress\n\n## Current Status\n\n${state}\n`,
    "walkthrough.md": "# Walkthrough\n\nCloseout Status: pending\n\n## Summary\n\nSums are rounded last.\n",
    ...budget === "simple" ? {} : {
      "execution_strategy.md": "# Strategy\n",
      "findings.md": "# Notes\n",
      "lesson_candidates.md": lessonsFile(over ? "no-candidate-accepted" : "pending-review"),
      "review.md": `# Review\n\n## Findings\n\n${table(FINDING_COLUMNS, ...findings)}
## Reviewer Identity\n\nA colleague.\n\n## Confidence Challenge\n\nRefunds were tried too.\n
## Evidence Checked\n\n${table("Evidence ID | Summary", "E-001 | A sample invoice")}
## Final Confidence Basis\n\nThe sample.\n${over ? `\n## Agent Review Submission\n\n${submission}` : ""}`,
    },
  };
}

/** The same, by their paths in a v1 project. */
export const handTask = (name: string, options?: TaskOptions): Files => under(folderOf(name), taskFiles(name, options));

export const CONFLICT = "<<<<<<< ours\nleft\n=======\nright\n>>>>>>> theirs\n";
