// A whole project as the dashboard's lists show it.
import { plain } from "../markdown/inline.ts";
import { bareModule, type Module } from "../modules/module.ts";
import { isLocal } from "../project/layout.ts";
import { type Inspection, verdictOf } from "../reports/status_record.ts";
import { migrationClassOf } from "../tasks/classification.ts";
import { DATED } from "../tasks/location.ts";
import type { Task } from "../tasks/task.ts";
import { linksAmong } from "../teams/graph.ts";
import { orderedOf } from "../teams/ordered.ts";

export const taskRow = (task: Task) => ({
  id: task.id,
  shortId: task.shortId,
  folder: task.folder,
  title: task.title,
  module: task.module,
  state: task.state,
  lifecycle: task.lifecycleState,
  queues: task.queues,
  budget: task.budget,
  risk: task.facts.risk?.level ?? null,
  completion: task.completion,
  blockingFindings: task.blockingFindings.length,
  caveats: task.facts.record?.caveats ?? [],
  /** The first thing that keeps it in the blocked or the missing-materials queue. */
  reason: task.queueReasons.slice(0, 1).map(({ file, message }) => file ? `${file}: ${message}` : message).join(""),
  updated: task.facts.progress.lastLogged || (DATED.test(task.shortId) ? task.shortId.slice(0, 10) : ""),
  local: isLocal(task.folder),
  preset: task.facts.plan.preset,
  tombstone: task.facts.plan.tombstone,
  confirmed: task.confirmed,
});
export type TaskRow = ReturnType<typeof taskRow>;

export const lessonsOf = ({ id, facts }: Task) =>
  facts.lessons.rows.map((row) => ({
    task: id,
    id: row.id,
    status: row.status,
    title: plain(row.title),
    why: plain(row.whyItMightMatter),
    target: plain(row.promotionTarget),
  }));
export type LessonView = ReturnType<typeof lessonsOf>[number];

/** The registered modules, and those that only their tasks' folders name. */
function modulesOf({ project, tasks }: Inspection, registered: ReadonlyArray<Module>) {
  const named = new Set(tasks.flatMap(({ module }) => module ?? []));
  for (const { key } of registered) named.delete(key);
  return [
    ...registered.map((module) => ({ ...module, source: "registry" })),
    ...[...named].map((key) => ({
      ...bareModule(project.layout, key),
      status: "",
      owner: "",
      branch: "",
      source: "inferred",
    })),
  ];
}
export type ModuleView = ReturnType<typeof modulesOf>[number];

function adoptionOf({ project, tasks, capabilities }: Inspection) {
  const classes = Map.groupBy(tasks, migrationClassOf);
  return {
    adopting: project.adopting,
    mode: project.mode,
    layout: project.layout.name,
    capabilities: capabilities.map(({ name, state }) => ({ name, state })),
    withBrief: tasks.filter(({ facts }) => facts.brief.present).length,
    withPhases: tasks.filter(({ facts }) => facts.map.phases.length > 0).length,
    withRecords: tasks.filter(({ marked }) => marked).length,
    classes: [...classes].map(([name, { length }]) => ({ name, count: length })),
  };
}

export const overviewOf = (inspection: Inspection, modules: ReadonlyArray<Module>) => ({
  name: inspection.project.name,
  locale: inspection.project.locale,
  verdict: verdictOf(inspection),
  failures: inspection.failures,
  warnings: inspection.warnings,
  tasks: inspection.tasks.map(taskRow),
  dependencies: linksAmong(inspection.tasks.map(orderedOf)),
  lessons: inspection.tasks.flatMap(lessonsOf),
  modules: modulesOf(inspection, modules),
  adoption: adoptionOf(inspection),
});
