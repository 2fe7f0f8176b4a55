// The files under a snapshot's data/, which other programs read. Their names and keys are public.
import type { Diagnostic } from "../checks/diagnostic.ts";
import { readOutline } from "../markdown/outline.ts";
import { cellsOf } from "../markdown/tables.ts";
import { baseName, targetPath } from "../project/paths.ts";
import type { Inspection } from "../reports/status_record.ts";
import { handoffsOf } from "../reports/task_record.ts";
import { FILE } from "../tasks/files.ts";
import { slugOf } from "../tasks/location.ts";
import type { Task } from "../tasks/task.ts";
import { linksAmong } from "../teams/graph.ts";
import { orderedOf } from "../teams/ordered.ts";
import type { DocumentGroup } from "./documents.ts";
import type { ModuleView } from "./overview.ts";

const numbered = (index: number, digits: number): string => String(index + 1).padStart(digits, "0");

const DOCUMENT_TYPES = Object.entries({
  "Harness-Ledger.md": "harness-ledger",
  "Module-Registry.md": "module-registry",
  "Regression-SSoT.md": "regression-ssot",
  "Cadence-Ledger.md": "cadence-ledger",
  "module_plan.md": "module-plan",
  [FILE.progress]: "task-progress",
  [FILE.brief]: "task-brief",
  [FILE.review]: "task-review",
  [FILE.lessons]: "lesson-candidates",
  [FILE.longRunning]: "long-running-contract",
  [FILE.references]: "task-references",
  [FILE.artifacts]: "task-artifacts",
  [FILE.strategy]: "execution-strategy",
  [FILE.map]: "visual-map",
  [FILE.roadmap]: "legacy-visual-roadmap",
});

const documentType = (path: string): string =>
  DOCUMENT_TYPES.find(([name]) => path.endsWith(`/${name}`))?.[1] ??
    (path.includes("/lessons/") ? "lesson-detail" : "markdown-table");

/** Of a closed task, only the brief and the walkthrough are exported. */
export function isExported(path: string, task: NonNullable<DocumentGroup["task"]>): boolean {
  const file = path.slice(task.folder.length + 1);
  return task.closeoutStatus === "closed" ? file === FILE.brief || file === FILE.walkthrough : file !== FILE.index;
}

/** A document's record, but for its `content`. */
export const documentRecord = (index: number, path: string, text: string, task: DocumentGroup["task"]) => ({
  id: `doc-${numbered(index, 4)}-${slugOf(baseName(path))}`,
  path: targetPath(path),
  title: /^#\s+(.+)/m.exec(text)?.[1]?.trim() ?? baseName(path),
  type: documentType(path),
  ...task?.closeoutStatus === "closed" && { partial: true, partialReason: "historical-closed", taskId: task.id },
});

export function tableRecords(path: string, text: string) {
  const kind = documentType(path);
  return (text.includes("|") ? readOutline(text).tables : []).map(({ header, rows }, index) => {
    const id = `${kind}-${numbered(index, 2)}`;
    const columns = cellsOf(header);
    const whole = rows.map((line) => cellsOf(line, columns.length)).filter(({ length }) => length === columns.length);
    return {
      id,
      kind,
      source: targetPath(path),
      line: header.number,
      columns,
      rows: whole.map((row, index) => {
        const cells: Record<string, string | undefined> = {};
        columns.forEach((name, at) => cells[name] = row[at]);
        return { id: `${id}-row-${numbered(index, 3)}`, cells };
      }),
    };
  });
}

export function graphRecord(tasks: ReadonlyArray<Task>, modules: ReadonlyArray<ModuleView>) {
  const nodes = new Map<string, object>();
  const edges: Array<{ from: string; to: string; type: string }> = [];
  const add = (type: string, name: string, label: string, state: string, more?: object): string => {
    const id = `${type}:${name}`;
    nodes.set(id, { id, type, label, state, ...more });
    return id;
  };
  for (const task of tasks) {
    const from = add("task", task.id, task.title, task.state, { completion: task.completion });
    for (const { id, state, completion, kind, actor, exitCommand, dependsOn = [] } of task.facts.map.phases) {
      const to = add("phase", `${task.id}:${id}`, id, state, { completion, kind, actor, exitCommand, taskId: task.id });
      edges.push({ from, to, type: "contains" });
      for (const other of dependsOn) edges.push({ from: `phase:${task.id}:${other}`, to, type: "depends_on" });
    }
    for (const { id, summary, state } of handoffsOf(task)) {
      edges.push({ from, to: add("handoff", id, summary, state), type: "handoff" });
    }
  }
  for (const { task, on } of linksAmong(tasks.map(orderedOf))) {
    edges.push({ from: `task:${on}`, to: `task:${task}`, type: "depends_on" });
  }
  for (const { key, title, status, currentStep, brief, plan, dependsOn } of modules) {
    const paths = { briefPath: targetPath(brief), modulePlanPath: targetPath(plan) };
    const from = add("module", key, title, status, { currentStep, ...paths });
    for (const other of dependsOn) edges.push({ from: `module:${other}`, to: from, type: "depends_on" });
    if (currentStep === "") continue;
    const to = add("step", `${key}:${currentStep}`, currentStep, status, { module: key });
    edges.push({ from, to, type: "contains" }, { from, to, type: "current_step" });
  }
  for (const { from: id } of edges) {
    if (!nodes.has(id)) nodes.set(id, { id, type: "external-dependency", label: id, state: "external" });
  }
  return { nodes: [...nodes.values()], edges };
}

const warningRecord = ({ code, adoption, file, message, fix }: Diagnostic, index: number) => ({
  id: `AD-${numbered(index, 3)}`,
  category: adoption ? "Adoption Advice" : "Check Warning",
  type: code,
  priority: adoption ? "P2" : "P3",
  status: "open",
  severity: adoption ? "advice" : "warning",
  title: message,
  affected: targetPath(file),
  affectedPaths: [targetPath(file)],
  requiredAction: fix,
  detail: message,
});

export function adoptionRecord({ project, failures, warnings }: Inspection) {
  const records = warnings.map(warningRecord);
  const countedBy = (key: "category" | "type" | "priority") =>
    Object.fromEntries([...Map.groupBy(records, (one) => one[key])].map(([name, { length }]) => [name, length]));
  return {
    mode: project.mode,
    project: { name: project.name },
    summary: {
      blockers: failures.length,
      advice: records.length,
      total: records.length,
      byCategory: countedBy("category"),
      byType: countedBy("type"),
      byPriority: countedBy("priority"),
    },
    warnings: records,
  };
}

export function moduleRecords(tasks: ReadonlyArray<Task>, views: ReadonlyArray<ModuleView>) {
  const modules = views.map((module) => {
    const own = tasks.filter((task) => task.module === module.key);
    const queued = (queue: Task["queues"][number]): number => own.filter(({ queues }) => queues.includes(queue)).length;
    const counts = {
      total: own.length,
      active: queued("active"),
      review: queued("review"),
      blocked: queued("blocked"),
    };
    return { ...module, counts, tasks: own.slice(0, 16).map(({ id, title, state }) => ({ id, title, state })) };
  });
  const registered = modules.filter(({ source }) => source === "registry").length;
  const moduleSummary = {
    total: modules.length,
    registered,
    inferred: modules.length - registered,
    active: modules.filter(({ counts }) => counts.active > 0).length,
    risk: modules.filter(({ counts }) => counts.blocked > 0).length,
    unclassifiedTasks: tasks.filter(({ module }) => module === null).length,
  };
  return { modules, moduleSummary };
}
