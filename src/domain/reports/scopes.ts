// The views in which a task shows.
import type { Task } from "../tasks/task.ts";

const isLive = (task: Task): boolean => task.facts.plan.tombstone === null;

const SCOPES: ReadonlyArray<readonly [key: string, name: string, holds: (task: Task) => boolean]> = [
  ["all", "all", () => true],
  ["activeCycle", "active-cycle", isLive],
  ["reviewWorkbench", "review-workbench", () => true],
  ["archiveHistory", "archive-history", (task) => task.facts.plan.tombstone?.state === "archived"],
  ["tombstoneHistory", "tombstone-history", (task) => !isLive(task)],
  ["taskIndexDefault", "task-index-default", isLive],
];

export const scopesOf = (task: Task): Array<string> =>
  SCOPES.filter(([, , holds]) => holds(task)).map(([, name]) => name);

export const scopeCounts = (tasks: ReadonlyArray<Task>): Record<string, number> =>
  Object.fromEntries(SCOPES.map(([key, , holds]) => [key, tasks.filter(holds).length]));
