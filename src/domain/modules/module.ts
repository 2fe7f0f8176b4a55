// A module: a part of the code with its own owner, scope, branch and tasks.
import { Refused } from "../errors.ts";
import { leadingToken } from "../markdown/inline.ts";
import type { Layout } from "../project/layout.ts";
import { suggest } from "../suggest.ts";

export const MODULE_STATUSES = [
  "planned",
  "in-progress",
  "blocked",
  "ready-for-sync",
  "integrating",
  "completed",
  "paused",
  "cancelled",
] as const;
export type ModuleStatus = typeof MODULE_STATUSES[number];

/** The fields are in the order in which a manifest has them. Texts are plain, and empty where nothing is said. */
export interface Module {
  readonly key: string;
  readonly title: string;
  readonly prefix: string;
  /** One of `MODULE_STATUSES`, or whatever else was written. */
  readonly status: string;
  readonly branch: string;
  readonly owner: string;
  readonly currentStep: string;
  readonly scope: ReadonlyArray<string>;
  readonly shared: ReadonlyArray<string>;
  readonly dependsOn: ReadonlyArray<string>;
  readonly plan: string;
  readonly brief: string;
  readonly updated: string;
}

/** The words of the v1 registry. */
export const V1_STATUSES: Readonly<Record<string, string>> = {
  "planned": "reserved",
  "in-progress": "active",
  "ready-for-sync": "handoff",
  "completed": "merged",
  "cancelled": "archived",
};

export function moduleStatusOf(written: string): string {
  const word = leadingToken(written);
  if (word === "" || word === "unassigned") return "planned";
  return Object.keys(V1_STATUSES).find((status) => V1_STATUSES[status] === word) ?? word;
}

export const MODULE_PLAN = "module_plan.md";

export const moduleFolder = ({ modulesRoot }: Layout, key: string): string => `${modulesRoot}/${key}`;
export const modulePlan = (layout: Layout, key: string): string => `${moduleFolder(layout, key)}/${MODULE_PLAN}`;

/** A typed name as a key. It is one only if it starts with a letter. */
export const keyOf = (typed: string): string =>
  typed.trim().toLowerCase().replace(/[\s_]+/g, "-").replace(/[^a-z0-9-]/g, "");

/** Whether a key, which may have been written by hand, can name a folder. */
export const isFolderName = (key: string): boolean => /^[^./\\\0][^/\\\0]*$/.test(key);

/** What is known of a module from its key alone. */
export const bareModule = (layout: Layout, key: string): Module => ({
  key,
  title: key,
  prefix: key.toUpperCase(),
  status: "planned",
  branch: `codex/${key}`,
  owner: "coordinator",
  currentStep: "",
  scope: [],
  shared: [],
  dependsOn: [],
  plan: modulePlan(layout, key),
  brief: `${moduleFolder(layout, key)}/brief.md`,
  updated: "",
});

const textOf = (value: unknown): string => typeof value === "object" || value === undefined ? "" : String(value).trim();

/** A list, or one text with commas in it. */
export const itemsOf = (value: unknown): Array<string> => [
  ...new Set([value].flat().flatMap((item) => textOf(item).split(",")).map((item) => item.trim()).filter(Boolean)),
];

/** The modules of a manifest's `modules.items`. */
export const modulesOfManifest = (
  layout: Layout,
  items: ReadonlyArray<Readonly<Record<string, unknown>>>,
): Array<Module> =>
  items.map((item) => {
    const bare = bareModule(layout, textOf(item.key));
    return {
      ...bare,
      title: textOf(item.title) || bare.title,
      prefix: textOf(item.prefix).toUpperCase() || bare.prefix,
      status: moduleStatusOf(textOf(item.status)),
      branch: textOf(item.branch),
      owner: textOf(item.owner),
      currentStep: textOf(item.currentStep),
      scope: itemsOf(item.scope),
      shared: itemsOf(item.shared),
      dependsOn: itemsOf(item.dependsOn),
      updated: textOf(item.updated),
    };
  }).filter(({ key }) => isFolderName(key));

export const moduleNamed = <M extends Module>(modules: ReadonlyArray<M>, typed: string): M | undefined =>
  modules.find(({ key }) => key === typed) ?? modules.find(({ key }) => keyOf(key) === (keyOf(typed) || typed));

export function findModule<M extends Module>(
  modules: ReadonlyArray<M>,
  typed: string,
  otherwise = "See the modules with: harness module list",
): M | Refused {
  const found = moduleNamed(modules, typed);
  if (found !== undefined) return found;
  const [near] = suggest(keyOf(typed), modules, ({ key }) => key);
  const hint = `${near ? `Did you mean ${near.key}? ` : ""}${otherwise}`;
  return new Refused({ code: "module-not-found", message: `No module is called "${typed}"`, hint });
}
