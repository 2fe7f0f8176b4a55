// `templates audit`: each templated file's standing, and the paths in the project's documents that lead nowhere.
import { holdsTask } from "../tasks/location.ts";
import { capabilityOf, withDependencies } from "./capabilities.ts";
import { archiveOf, type Layout, projectionsFile, V2_DEFAULT_ROOT } from "./layout.ts";
import { isWithin, joinPath, targetPath } from "./paths.ts";
import type { Project } from "./project.ts";
import { type Projection, standingOf } from "./projections.ts";
import type { Reader } from "./reader.ts";
import { projectionsOf } from "./scaffold.ts";

export const declaredProjections = ({ layout, locale, capabilities }: Project): Array<Projection> =>
  projectionsOf(layout, locale, withDependencies(capabilities.flatMap(({ name }) => capabilityOf(name) ?? [])));

function pathFindings(reader: Reader, { name, harnessRoot }: Layout, file: string) {
  if (reader.kind(file) !== "file") return [];
  const patterns = {
    "unresolved-path-token": /\{\{paths\./,
    "default-root-literal": name === "v2" && harnessRoot !== V2_DEFAULT_ROOT &&
      new RegExp(`(?<![\\w./-])${V2_DEFAULT_ROOT}/`),
    "legacy-path-literal": name === "v2" && /docs\/(?:09-PLANNING|10-WALKTHROUGH|Harness-Ledger\.md)/,
  };
  const lines = new TextDecoder().decode(reader.bytes(file)).split("\n");
  return Object.entries(patterns).flatMap(([code, pattern]) => {
    const line = pattern ? lines.findIndex((text) => pattern.test(text)) + 1 : 0;
    return line > 0 ? [{ code, line }] : [];
  });
}

/** The project's own documents. Tasks, archives and generated files are history, and may name old paths. */
function documentsOf(reader: Reader, layout: Layout): Array<string> {
  const skipped = [layout.tasksRoot, layout.externalRoot, layout.generatedRoot, archiveOf(layout)];
  const walk = (folder: string): Array<string> => {
    const entries = reader.list(folder);
    if (skipped.some((place) => isWithin(folder, place)) || holdsTask(entries)) return [];
    return entries.flatMap(({ name, kind }) => {
      if (kind === "folder") return /^\.|^node_modules$/.test(name) ? [] : walk(joinPath(folder, name));
      return name.endsWith(".md") ? [joinPath(folder, name)] : [];
    });
  };
  return walk(layout.harnessRoot);
}

/** Throws `Unreadable`. */
export function auditTemplates(project: Project, reader: Reader) {
  const { layout } = project;
  const projections = declaredProjections(project).map((projection) => ({
    ...standingOf(reader, layout, projection),
    pathFindings: projection.table ? [] : pathFindings(reader, layout, projection.path),
  }));
  const count = (wanted: string): number => projections.filter(({ action }) => action === wanted).length;
  return {
    operation: "template-projection-audit",
    target: targetPath(""),
    manifestPath: projectionsFile(layout),
    projections,
    projectAuthoredFindings: documentsOf(reader, layout)
      .filter((file) => !projections.some(({ destination }) => destination === file))
      .map((destination) => ({
        destination,
        ownership: "project-authored",
        action: "report-only",
        pathFindings: pathFindings(reader, layout, destination),
      })).filter(({ pathFindings }) => pathFindings.length > 0),
    summary: {
      total: projections.length,
      missing: count("would-create"),
      refreshable: count("would-refresh"),
      reportOnly: count("report-only"),
    },
  };
}
