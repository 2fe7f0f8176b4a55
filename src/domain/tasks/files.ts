export const BUDGETS = ["simple", "standard", "complex"] as const;
export type Budget = typeof BUDGETS[number];

export const higherBudget = (a: Budget, b: Budget): Budget => BUDGETS.indexOf(a) >= BUDGETS.indexOf(b) ? a : b;

/** The files of a task folder. */
export const FILE = {
  index: "INDEX.md",
  brief: "brief.md",
  plan: "task_plan.md",
  map: "visual_map.md",
  roadmap: "visual_roadmap.md",
  progress: "progress.md",
  walkthrough: "walkthrough.md",
  strategy: "execution_strategy.md",
  findings: "findings.md",
  lessons: "lesson_candidates.md",
  review: "review.md",
  references: "references/INDEX.md",
  artifacts: "artifacts/INDEX.md",
  longRunning: "long-running-task-contract.md",
  contract: "contract.yaml",
  events: "events.jsonl",
  evidence: "evidence.jsonl",
} as const;

const SIMPLE = [FILE.index, FILE.brief, FILE.plan, FILE.map, FILE.progress, FILE.walkthrough] as const;
const STANDARD = [...SIMPLE, FILE.strategy, FILE.findings, FILE.lessons, FILE.review] as const;

export const FILES_BY_BUDGET = {
  simple: SIMPLE,
  standard: STANDARD,
  complex: [...STANDARD, FILE.references, FILE.artifacts],
} as const;

/** Something wrong at a place in a task's files. `file` is relative to the task's folder. */
export interface Flaw {
  readonly code: string;
  readonly file: string;
  readonly line: number;
  readonly message: string;
  readonly fix: string;
}
