// Registering a module, giving it its files, and taking it out again.
import { BadUsage, Refused } from "../errors.ts";
import type { Desk } from "../lifecycle/edit.ts";
import { escapeText, oneLine, plain } from "../markdown/inline.ts";
import { readOutline } from "../markdown/outline.ts";
import { gridsWith } from "../markdown/tables.ts";
import { type Layout, modulesFileOf } from "../project/layout.ts";
import { manifestDocument } from "../project/manifest.ts";
import { confine, isReservedName } from "../project/paths.ts";
import type { Locale } from "../project/project.ts";
import { setInYaml, type YamlEditor } from "../project/yaml_splice.ts";
import { FILE } from "../tasks/files.ts";
import { candidateFolders, isTaskFolder } from "../tasks/resolve.ts";
import { render } from "../templates/render.ts";
import { dateOf } from "../time.ts";
import { bareModule, findModule, itemsOf, keyOf, type Module, moduleNamed, type ModuleStatus } from "./module.ts";
import { shareRegistry } from "./tables.ts";

/** A desk, with the modules as they are declared under the lock. */
export interface ModuleDesk extends Desk {
  readonly modules: ReadonlyArray<Module>;
  /** Only where modules live in a manifest. */
  readonly yaml: YamlEditor | undefined;
}

export interface ModuleWish {
  readonly title?: string | undefined;
  readonly prefix?: string | undefined;
  readonly status?: ModuleStatus | undefined;
  readonly branch?: string | undefined;
  readonly owner?: string | undefined;
  readonly currentStep?: string | undefined;
  readonly scope: ReadonlyArray<string>;
  readonly shared: ReadonlyArray<string>;
  readonly dependsOn: ReadonlyArray<string>;
}

const invalid = (message: string, hint: string): Refused => new Refused({ code: "module-invalid", message, hint });

export function validKey(typed: string): string | Refused {
  const key = keyOf(typed);
  if (isReservedName(key)) return invalid(`Windows cannot have a folder called "${key}"`, "Choose a longer key.");
  // Dropping a slash or a Chinese word would quietly give another name than the one that was meant.
  return /^[a-z].{0,63}$/.test(key) && !/[\\/]|[^\0-\x7f]/.test(typed) ? key : invalid(
    `"${typed}" is no module key`,
    "Use up to 64 of a-z, 0-9 and -, a letter first. The title can be anything.",
  );
}

/** `flag` spells a flag's name as the command at hand has it. */
export function newModule(
  { project: { layout }, modules, now }: ModuleDesk,
  typed: string,
  wish: ModuleWish,
  flag: (name: string) => string,
): Module | Refused | BadUsage {
  const key = validKey(typed);
  if (key instanceof Refused) return key;
  if (moduleNamed(modules, key)) {
    const hint = `See it with: harness module inspect ${key}`;
    return new Refused({ code: "module-exists", message: `Module ${key} is registered already`, hint });
  }
  const [title, prefix] = [oneLine(wish.title ?? ""), oneLine(wish.prefix ?? "").toUpperCase()];
  const missing = Object.entries({ title, prefix, scope: itemsOf(wish.scope).join() }).filter(([, value]) => !value);
  if (missing.length > 0) {
    return new BadUsage({
      message: `A module needs ${missing.map(([name]) => flag(name)).join(", ")}`,
      hint: `For example: ${flag("title")} "Sign-in" ${flag("prefix")} AUTH ${flag("scope")} src/auth`,
    });
  }
  if (!/^[A-Z][A-Z0-9-]{1,12}$/.test(prefix)) {
    return invalid(`"${prefix}" is no prefix`, "Use 2 to 13 of A-Z, 0-9 and -, a letter first.");
  }
  const rival = modules.find((other) => other.prefix.toUpperCase() === prefix);
  if (rival !== undefined) {
    const message = `Module ${rival.key} has the prefix ${prefix} already`;
    return new Refused({ code: "module-prefix-taken", message, hint: `Choose another ${flag("prefix")}.` });
  }
  const stray = itemsOf([...wish.scope, ...wish.shared]).find((path) =>
    confine(path) === undefined || /^!|[{}`;\p{Cc}]/u.test(path)
  );
  if (stray !== undefined) {
    const hint = "Give a path from the project's root, without `..`. The wildcards are *, ** and ?.";
    return invalid(`"${oneLine(stray)}" is no path in the project`, hint);
  }
  const dependsOn: Array<string> = [];
  for (const name of itemsOf(wish.dependsOn)) {
    const found = findModule(modules, name, "Register a module before those that depend on it.");
    if (found instanceof Refused) return found;
    dependsOn.push(found.key);
  }
  const paths = (typed: ReadonlyArray<string>) => itemsOf(itemsOf(typed).map((path) => confine(path) || "**"));
  const bare = bareModule(layout, key);
  return {
    ...bare,
    title,
    prefix,
    status: wish.status ?? bare.status,
    branch: oneLine(wish.branch ?? "") || bare.branch,
    owner: oneLine(wish.owner ?? "") || bare.owner,
    currentStep: oneLine(wish.currentStep ?? ""),
    scope: paths(wish.scope),
    shared: paths(wish.shared),
    dependsOn: itemsOf(dependsOn),
    updated: dateOf(now),
  };
}

/** Creates those of a module's own files that are missing. */
export function planModuleFiles({ draft, project }: Desk, module: Module, locale: Locale = project.locale): void {
  const values = { title: escapeText(module.title), key: module.key };
  draft.create(module.brief, render(locale, "moduleBrief", values));
  draft.create(module.plan, render(locale, "modulePlan", values));
}

export const MODULES_SCHEMA = "harness-modules/v1";

type Edits = (has: (...path: Array<string>) => boolean) => ReadonlyArray<readonly [ReadonlyArray<string>, unknown]>;

/** Sets values below a manifest's `modules`. */
export function editModules(yaml: YamlEditor, layout: Layout, text: string, edits: Edits): string {
  const document = manifestDocument(yaml, text);
  return edits((...path) => document.hasIn(["modules", ...path]))
    .reduce((edited, [path, value]) => setInYaml(yaml, layout.manifest, edited, ["modules", ...path], value), text);
}

/** The same in a draft, in a layout that has a manifest. `edits` is asked for each version of the file. */
export function shareManifest({ draft, project: { layout }, yaml }: ModuleDesk, edits: Edits): void {
  if (yaml !== undefined) draft.share(layout.manifest, (text) => text && editModules(yaml, layout, text, edits));
}

/** Adds those of the modules that a manifest does not have yet. */
export const adding = (layout: Layout, modules: ReadonlyArray<Module>): Edits => (has) => [
  ...has() || modules.length === 0
    ? []
    : [[["schema"], MODULES_SCHEMA] as const, [["generatedView"], layout.moduleRegistry] as const],
  ...modules.filter(({ key }) => !has("items", key)).map(({ key, ...fields }) =>
    [["items", key], Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== ""))] as const
  ),
];

export function planRegister(desk: ModuleDesk, module: Module, locale: Locale | undefined): void {
  const { key } = module;
  shareManifest(desk, adding(desk.project.layout, [module]));
  shareRegistry(desk, { modules: [module], revise: (listed) => listed.key === key ? module : undefined });
  planModuleFiles(desk, module, locale);
}

/** The first of a module's tasks that the ledger names. */
function ledgerTaskOf(layout: Layout, ledger: string, key: string): string | undefined {
  return gridsWith(readOutline(ledger).tables, ["id"], ["module"]).flatMap((grid) => grid.rows())
    .filter((row) => plain(row.get(["module"])) === key && row.line.text.includes(FILE.plan))
    .map(({ line }) => `${layout.ledger}:${line.number}`)[0];
}

export function planUnregister(desk: ModuleDesk, { key }: Module): Refused | undefined {
  const { project: { layout }, draft, modules } = desk;
  const inUse = (by: string, hint: string): Refused =>
    new Refused({ code: "module-in-use", message: `Module ${key} ${by}`, hint });
  const dependents = modules.filter(({ dependsOn }) => dependsOn.includes(key)).map((other) => other.key);
  if (dependents.length > 0) {
    return inUse(
      `is needed by ${dependents.join(", ")}`,
      `Take it out of their dependencies in ${modulesFileOf(layout)}.`,
    );
  }
  const task = candidateFolders(layout, draft, false).find((at) => at.module === key && isTaskFolder(draft, at));
  if (task !== undefined) {
    return inUse(`has the task ${task.id}`, `To retire it, set its status to cancelled in ${modulesFileOf(layout)}.`);
  }
  const row = ledgerTaskOf(layout, draft.text(layout.ledger) ?? "", key);
  if (row !== undefined) {
    return inUse(`has a task in ${row}`, "If that task is gone: harness governance rebuild --apply");
  }
  shareManifest(desk, (has) => has("items", key) ? [[["items", key], undefined]] : []);
  if (draft.kind(layout.moduleRegistry) === undefined) return;
  shareRegistry(desk, { modules: [], revise: (listed) => listed.key === key ? "remove" : undefined });
}
