// The paths that a preset may read and write: `dir/**` for a folder and all below it, or else one exact path.
import { layoutV1, layoutV2, STRUCTURE_KEYS } from "../project/layout.ts";
import { confine, isWithin } from "../project/paths.ts";
import type { Setting } from "./setting.ts";

const PATH_TOKENS = [...STRUCTURE_KEYS, "ledgerPath", "closeoutIndexPath"].map((name) => `paths.${name}`);
const TASK_TOKENS = ["dir", "taskPlan", "progress", "artifacts", "artifactsIndex", "visualMap"]
  .map((name) => `task.paths.${name}`);
const TOKEN = /\{\{([^{}]*)\}\}/g;

const LAYOUTS = [layoutV1, layoutV2()];
const TASKS_ROOTS = ["{{paths.tasksRoot}}", ...LAYOUTS.map(({ tasksRoot }) => tasksRoot)];
const PLANNING_ROOTS = [
  ...["{{paths.planningRoot}}", "{{paths.tasksRoot}}", "{{paths.modulesRoot}}"],
  ...LAYOUTS.map(({ planningRoot }) => planningRoot),
];

const tokensOf = (scope: string): Array<string> => Array.from(scope.matchAll(TOKEN), ([, name = ""]) => name.trim());

const baseOf = (scope: string): string =>
  (confine(scope) ?? "").replace(TOKEN, (_, name: string) => `{{${name.trim()}}}`).replace(/\/\*\*$/, "");

/** A scope exactly as it is written. Only one that is used with a task may name that task's paths. */
export function readScope(setting: Setting, hasTask: boolean): string {
  const scope = setting.text();
  setting.pathIn("the project");
  for (const name of tokensOf(scope)) {
    const isKnown = PATH_TOKENS.includes(name) || (hasTask && TASK_TOKENS.includes(name));
    if (!isKnown) setting.fail(`has the unknown token {{${name}}}`);
  }
  return scope;
}

export const isUnderPlanning = (scope: string): boolean => PLANNING_ROOTS.some((root) => isWithin(baseOf(scope), root));

export const isWholeTasksRoot = (scope: string): boolean => TASKS_ROOTS.includes(baseOf(scope));

export const namesTask = (scope: string): boolean => tokensOf(scope).some((name) => TASK_TOKENS.includes(name));

/** Where a scope lies once its tokens are filled in. */
export interface Area {
  readonly path: string;
  /** Whether all below it is covered too. */
  readonly deep: boolean;
}

/** A scope that leaves the project covers nothing. */
export const areasOf = (scopes: ReadonlyArray<string>): Array<Area> =>
  scopes.flatMap((scope) => {
    const plain = confine(scope);
    if (!plain) return [];
    const path = plain.replace(/(^|\/)\*\*$/, "");
    return [{ path, deep: path !== plain }];
  });

export const covers = (areas: ReadonlyArray<Area>, file: string): boolean =>
  areas.some(({ path, deep }) => deep ? isWithin(file, path) : file === path);
