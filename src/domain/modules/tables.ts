// What tasks put in their modules' tables. The manifest is left alone: it is part of the product, and a change to it
// would make the task's own evidence stale.
import type { Surface } from "../governance/rebuild.ts";
import type { Desk } from "../lifecycle/edit.ts";
import { keepsRowsOf } from "../lifecycle/tables.ts";
import { escapeText } from "../markdown/inline.ts";
import { formatTable } from "../markdown/tables.ts";
import { tablesOf } from "../project/layout.ts";
import { compareText } from "../project/paths.ts";
import type { TaskLocation } from "../tasks/location.ts";
import type { Task } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { dateOf } from "../time.ts";
import { bareModule, type Module, modulePlan, modulesOfManifest } from "./module.ts";
import { editRegistry, isShownRow, readRegistryModules, type RegistryEdit } from "./registry.ts";
import { readSteps, statusFromSteps, type Step, withTaskSteps } from "./steps.ts";

export const stepsOf = ({ project, draft }: Desk, key: string): Array<Step> =>
  readSteps(draft.text(modulePlan(project.layout, key)), key);

/** The modules as the registry or the manifest declares them. */
export const declaredModules = ({ project: { layout, modules }, draft }: Desk): Array<Module> =>
  layout.modulesIn === "moduleRegistry"
    ? readRegistryModules(layout, draft.text(layout.moduleRegistry) ?? "")
    : modulesOfManifest(layout, modules);

export function shareRegistry({ project: { layout, locale }, draft, now }: Desk, edit: Omit<RegistryEdit, "today">) {
  draft.share(layout.moduleRegistry, (text) => editRegistry(layout, locale, text, { ...edit, today: dateOf(now) }));
}

function shareSteps(desk: Desk, key: string, tasks: ReadonlyArray<Task>, gone: (shortId: string) => boolean): void {
  const { project: { layout, locale }, draft } = desk;
  const blank = render(locale, "modulePlan");
  draft.share(modulePlan(layout, key), (text) => text && withTaskSteps(text, key, tasks, gone, blank));
}

/** Sets some modules' statuses in the registry. `whole` also makes all else in a v2 view what the manifest says. */
function refreshRegistry(desk: Desk, keys: ReadonlyArray<string>, whole: boolean): void {
  const { project: { layout }, draft } = desk;
  if (draft.kind(layout.moduleRegistry) === undefined) return;
  const isView = layout.modulesIn === "manifest";
  const declared = new Map(declaredModules(desk).map((module) => [module.key, module]));
  const steps = new Map(keys.map((key) => [key, stepsOf(desk, key)]));
  const statusOf = ({ key, status }: Module): string => statusFromSteps(status, steps.get(key) ?? []);
  shareRegistry(desk, {
    modules: keys.flatMap((key) => declared.get(key) ?? (isView ? [] : bareModule(layout, key)))
      .map((module) => ({ ...module, status: statusOf(module) })),
    revise: (listed, row) => {
      const module = declared.get(listed.key);
      if (!whole || !isView) return steps.has(listed.key) ? { status: statusOf(module ?? listed) } : undefined;
      if (module !== undefined) return { ...module, status: statusOf(module) };
      return isShownRow(listed, row) ? "remove" : undefined;
    },
  });
}

/** Gives a module's task its step, and the module the status that follows. It reads no other task. */
export function writeStepRow(desk: Desk, task: Task): void {
  if (task.module === null) return;
  shareSteps(desk, task.module, [task], () => false);
  refreshRegistry(desk, [task.module], false);
}

/** The same for a task that is deleted for good. */
export function removeStepRow(desk: Desk, { module, shortId, folder }: TaskLocation): void {
  if (module === null || !keepsRowsOf(desk, { folder })) return;
  shareSteps(desk, module, [], (name) => name === shortId);
  refreshRegistry(desk, [module], false);
}

/** Refreshes the step tables, the registry and the module index from all tasks. A second run changes nothing. */
export function rebuildModuleTables(desk: Desk, tasks: ReadonlyArray<Task>): Array<Surface> {
  const { project: { layout }, draft } = desk;
  const byModule = Map.groupBy(tasks, ({ module }) => module);
  const keys = [...new Set([...declaredModules(desk).map(({ key }) => key), ...byModule.keys()])]
    .filter((key) => key !== null).sort(compareText);
  for (const key of keys) shareSteps(desk, key, byModule.get(key) ?? [], () => true);
  refreshRegistry(desk, keys, true);

  const index = tablesOf(layout).moduleIndex;
  const rows = keys.flatMap((key) =>
    stepsOf(desk, key).map(({ id, name, state, task }) => [key, id, name, state, task ?? "none"].map(escapeText))
  );
  if (keys.length > 0 || draft.kind(index) !== undefined) {
    const table = formatTable(["Module", "Step", "Name", "State", "Task"], rows);
    draft.write(
      index,
      `# Module Index\n\nWritten by \`harness governance rebuild\`. Edits here are lost.\n\n${table}\n`,
    );
  }
  return [
    ...keys.map((key) => ({
      surface: "module-plan-index",
      destination: modulePlan(layout, key),
      generatedRows: byModule.get(key)?.length ?? 0,
    })),
    { surface: "module-registry", destination: layout.moduleRegistry, generatedRows: keys.length },
    { surface: "module-index", destination: index, generatedRows: rows.length },
  ];
}
