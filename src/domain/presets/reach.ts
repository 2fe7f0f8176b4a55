// A manifest's scopes, worked out for one project and one task.
import { closeoutIndexOf, isLocal, type Layout, layoutV1, layoutV2, STRUCTURE_KEYS } from "../project/layout.ts";
import { isWithin } from "../project/paths.ts";
import { FILE } from "../tasks/files.ts";
import type { TaskLocation } from "../tasks/location.ts";
import type { Named, Preset, Runnable } from "./preset.ts";
import { type Area, areasOf, covers } from "./scopes.ts";
import { fill } from "./values.ts";

export const pathTokens = (layout: Layout): Named<string> => ({
  ...Object.fromEntries(STRUCTURE_KEYS.map((key) => [key, layout[key] || "."])),
  ledgerPath: layout.ledger,
  closeoutIndexPath: layout.closeoutTable ?? closeoutIndexOf(layout),
});

export const taskTokens = (dir: string) => ({
  dir,
  taskPlan: `${dir}/${FILE.plan}`,
  progress: `${dir}/${FILE.progress}`,
  artifacts: `${dir}/artifacts`,
  artifactsIndex: `${dir}/${FILE.artifacts}`,
  visualMap: `${dir}/${FILE.map}`,
});

/** Where a preset sees a task. No manifest knows of the local store, so a task in it is shown among the others. */
export const shownFolder = (layout: Layout, { folder, shortId }: TaskLocation): string =>
  isLocal(folder) ? `${layout.tasksRoot}/${shortId}` : folder;

/** A scope that spells out a layout's usual planning folders means this project's. */
function relocated(layout: Layout, scope: string): string {
  for (const key of ["tasksRoot", "modulesRoot", "planningRoot"] as const) {
    const usual = [layoutV1[key], layoutV2()[key]].find((root) => isWithin(scope, root));
    if (usual !== undefined) return layout[key] + scope.slice(usual.length);
  }
  return scope;
}

export function areasFor(scopes: ReadonlyArray<string>, layout: Layout, taskFolder: string): Array<Area> {
  const tokens = { paths: pathTokens(layout), task: { paths: taskTokens(taskFolder) } };
  // An unknown token would fill as nothing, and so widen its scope.
  const known = (text: string): string => text || "\0";
  return areasOf(scopes.map((scope) => fill(relocated(layout, scope), tokens, known)));
}

export const scopeOf = ({ path, deep }: Area): string => deep ? path === "" ? "**" : `${path}/**` : path;

const holds = (outer: Area, inner: Area): boolean => (outer.deep || !inner.deep) && covers([outer], inner.path);

/** Whether some of a folder is in one of the areas. */
export const touches = (areas: ReadonlyArray<Area>, folder: string): boolean =>
  covers(areas, folder) || areas.some(({ path }) => isWithin(path, folder));

export interface Reach {
  readonly reads: ReadonlyArray<Area>;
  readonly writes: ReadonlyArray<Area>;
}

/**
 * A script writes what both its `writes` and the preset's `writeScopes` cover. It reads its `reads`, its own task, and
 * what it may write, unless that takes in a whole folder of tasks: those are copied for it only if it asks.
 */
export function reachOf(preset: Preset, script: Runnable, layout: Layout, taskFolder: string): Reach {
  const allowed = areasFor(preset.writeScopes.map(({ path }) => path), layout, taskFolder);
  const writes = areasFor(script.writes, layout, taskFolder).flatMap((wanted) =>
    allowed.some((area) => holds(area, wanted)) ? [wanted] : allowed.filter((area) => holds(wanted, area))
  );
  const narrow = writes.filter((area) => !layout.taskRoots.some(({ folder }) => covers([area], folder)));
  return {
    writes,
    reads: [...areasFor(script.reads, layout, taskFolder), { path: taskFolder, deep: true }, ...narrow],
  };
}
