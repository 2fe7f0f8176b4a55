// How dashboards and migration plans sort tasks.
import { FILE } from "./files.ts";
import type { Standing, Task } from "./task.ts";

export interface MapStanding {
  readonly source: "canonical" | "legacy" | "missing";
  readonly status: "present" | "legacy-only" | "missing" | "not-needed";
}

export function mapStandingOf({ facts: { map, brief } }: Standing): MapStanding {
  if (map.file === FILE.map) return { source: "canonical", status: "present" };
  // Every task has a plan, which is a map only if it holds phases.
  if (map.file === FILE.roadmap || map.phases.length > 0) return { source: "legacy", status: "legacy-only" };
  return { source: "missing", status: brief.mapNotNeeded ? "not-needed" : "missing" };
}

export interface Classification {
  readonly inferredModule: string;
  readonly classificationSource: "explicit" | "structure" | "inferred";
  readonly classificationBucket: "module" | "legacy" | "current";
}

const TOPICS = {
  dashboard: /dashboard|visibility|cockpit|console|ui|frontend|view|页面|看板|驾驶舱/,
  migration: /migration|migrate|adoption|legacy|迁移|历史|兼容/,
};

export function classify(task: Standing): Classification {
  if (task.module !== null) {
    return { inferredModule: task.module, classificationSource: "explicit", classificationBucket: "module" };
  }
  const { brief, files } = task.facts;
  const old = !brief.present || mapStandingOf(task).source === "legacy" || !files.includes(FILE.strategy);
  const classificationBucket = old ? "legacy" : "current";
  if (task.id.startsWith("TASKS/")) {
    return { inferredModule: "base", classificationSource: "structure", classificationBucket };
  }
  const text = `${task.id} ${task.title} ${task.folder}`.toLowerCase();
  const topic = Object.entries(TOPICS).find(([, words]) => words.test(text))?.[0];
  return { inferredModule: topic ?? "task-lifecycle", classificationSource: "inferred", classificationBucket };
}

export type MigrationClass = "unknown-needs-human" | "active" | "historical-with-diagram" | "historical-no-map-needed";

export function migrationClassOf(task: Standing): MigrationClass {
  if (task.state === "unknown") return "unknown-needs-human";
  if (task.state !== "done") return "active";
  return mapStandingOf(task).source === "missing" ? "historical-no-map-needed" : "historical-with-diagram";
}

/** Whether a task ought to have a visual_map.md. */
export const needsMap = (task: Standing): boolean =>
  ["active", "historical-with-diagram"].includes(migrationClassOf(task));

/** What is left to look into, in a word. */
export function residualOf(task: Task): string {
  if (task.stateConflicts.length > 0) return `state-conflicts:${task.stateConflicts.length}`;
  return task.materialIssues.length > 0 ? `material-issues:${task.materialIssues.length}` : "none";
}
