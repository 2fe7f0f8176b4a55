// A whole project as `status --json` shows it.
import { type Diagnostic, diagnosticLine } from "../checks/diagnostic.ts";
import type { CapabilityStanding } from "../project/capabilities.ts";
import type { Project } from "../project/project.ts";
import { compareText, targetPath } from "../project/paths.ts";
import { mapStandingOf, migrationClassOf, needsMap } from "../tasks/classification.ts";
import type { Task } from "../tasks/task.ts";
import { scopeCounts } from "./scopes.ts";
import { handoffsOf, taskRecord } from "./task_record.ts";

export interface WorkTree {
  readonly inGit: boolean;
  readonly entries: ReadonlyArray<{ readonly path: string; readonly index: string; readonly worktree: string }>;
}

/** What one check of a project found. */
export interface Inspection<T = Task> {
  readonly project: Project;
  readonly tasks: ReadonlyArray<T>;
  readonly capabilities: ReadonlyArray<CapabilityStanding>;
  readonly workTree: WorkTree;
  readonly strict: boolean;
  readonly failures: ReadonlyArray<Diagnostic>;
  readonly warnings: ReadonlyArray<Diagnostic>;
}

export const verdictOf = ({ failures, warnings }: Inspection<unknown>): "fail" | "warn" | "pass" =>
  failures.length > 0 ? "fail" : warnings.length > 0 ? "warn" : "pass";

function summaryOf(inspection: Inspection) {
  const { tasks, project } = inspection;
  const count = (holds: (task: Task) => boolean): number => tasks.filter(holds).length;
  const ready = count((task) => task.facts.brief.present);
  const canonical = count((task) => mapStandingOf(task).source === "canonical");
  const gaps = {
    legacyVisualOnlyCount: count((task) => mapStandingOf(task).status === "legacy-only"),
    unknownClassificationCount: count((task) => migrationClassOf(task) === "unknown-needs-human"),
    weakBriefCount: count((task) => task.facts.brief.issues.length > 0),
    missingCanonicalVisualMapCount: count((task) => needsMap(task) && mapStandingOf(task).source !== "canonical"),
  };
  return {
    tasks: tasks.length,
    taskScopes: scopeCounts(tasks),
    modules: project.modules.length,
    briefCoverage: { ready, missing: tasks.length - ready, total: tasks.length },
    visualMapCoverage: {
      canonical,
      legacyOnly: gaps.legacyVisualOnlyCount,
      missing: count((task) => mapStandingOf(task).status === "missing"),
      total: tasks.length,
    },
    fullCutoverEligible: verdictOf(inspection) === "pass" && Object.values(gaps).every((gap) => gap === 0),
    ...gaps,
    visualMapRequiredCount: count(needsMap),
  };
}

const RECENT = 8;

const recentActivity = (tasks: ReadonlyArray<Task>) =>
  tasks.filter((task) => task.facts.progress.lastLogged !== "")
    .map((task) => ({
      at: `${task.facts.progress.lastLogged.replace(" ", "T")}:00.000Z`,
      type: "task",
      summary: task.title,
    }))
    .sort((a, b) => compareText(b.at, a.at))
    .slice(0, RECENT);

const legacyLines = ({ failures, warnings }: Inspection): Array<string> =>
  [...failures, ...warnings].filter(({ code }) => code === "legacy-documents-missing").map(diagnosticLine);

export function legacyStatusOf(inspection: Inspection): "fail" | "pass" | "skipped" {
  const { adopting, layout } = inspection.project;
  return legacyLines(inspection).length > 0 ? "fail" : adopting && layout.name === "v1" ? "pass" : "skipped";
}

export function statusRecord(inspection: Inspection, now: Date) {
  const { project, tasks, workTree } = inspection;
  const docsOnly = project.workingFolder === "docs";
  const failures = inspection.failures.map(diagnosticLine);
  const warnings = inspection.warnings.map(diagnosticLine);
  const legacy = legacyLines(inspection);
  return {
    project: { name: project.name, root: targetPath(docsOnly ? "docs" : ""), docsOnly },
    schemaVersion: 2,
    generatedAt: now.toISOString(),
    mode: project.mode,
    failures,
    warnings,
    checkState: {
      status: verdictOf(inspection),
      validationMode: "validated",
      failures: failures.length,
      warnings: warnings.length,
      details: { failures, warnings },
      legacy: { status: legacyStatusOf(inspection), code: legacy.length, stdout: "", stderr: legacy.join("\n") },
    },
    git: {
      inGit: workTree.inGit,
      root: workTree.inGit ? targetPath("") : "",
      dirty: workTree.entries.length > 0,
      entries: workTree.entries,
      // A commit holds one task's files, so other changes are never in its way.
      blocksCliAutoCommit: false,
    },
    summary: summaryOf(inspection),
    capabilities: inspection.capabilities.map(({ name, state, missingDependency }) => ({
      name,
      state,
      dependencyStatus: missingDependency === undefined ? "valid" : "invalid",
      warnings: inspection.warnings.filter(({ code, message }) =>
        code.startsWith("capability-") && message.includes(name)
      )
        .map(diagnosticLine),
    })),
    tasks: tasks.map(taskRecord),
    modules: project.modules,
    handoffs: tasks.flatMap(handoffsOf),
    recentActivity: recentActivity(tasks),
  };
}
