// Module-Registry.md: where a v1 project declares its modules, and a v2 project shows those of its manifest.
import { escapeText, isFilled, plain, unescapeText } from "../markdown/inline.ts";
import { keepRows, type KeptRow } from "../markdown/kept_rows.ts";
import { type Outline, readOutline } from "../markdown/outline.ts";
import { apartFrom, currentRows, type Versions } from "../markdown/repeats.ts";
import type { CellValues } from "../markdown/splice.ts";
import { type Column, type Grid, gridsWith, type Row } from "../markdown/tables.ts";
import type { Layout } from "../project/layout.ts";
import type { Locale } from "../project/project.ts";
import { render } from "../templates/render.ts";
import {
  bareModule,
  isFolderName,
  keyOf,
  type Module,
  MODULE_PLAN,
  MODULE_STATUSES,
  moduleNamed,
  moduleStatusOf,
  V1_STATUSES,
} from "./module.ts";

const ID = ["id"];

const COLUMNS = {
  key: ["key", "module key", "模块 key"],
  title: ["title", "module", "name", "module name", "模块名称", "模块"],
  prefix: ["prefix", "id prefix", "id 前缀"],
  status: ["status", "状态"],
  branch: ["branch", "branch or worktree", "branch / worktree", "worktree", "分支 / worktree", "分支"],
  owner: ["owner", "负责人"],
  currentStep: ["current step", "当前步骤"],
  scope: ["scope", "path scope", "write scope", "写入范围"],
  shared: ["shared", "shared files", "共享文件"],
  dependsOn: ["depends on", "依赖"],
  plan: ["plan", "task plan"],
  brief: ["brief"],
  updated: ["updated", "更新时间"],
} as const satisfies Record<keyof Module, Column>;

export const registryGrids = ({ tables }: Outline): Array<Grid> =>
  gridsWith(tables, COLUMNS.status, [...COLUMNS.key, ...COLUMNS.title]);

export const registryTemplate = ({ modulesIn }: Layout) => modulesIn === "manifest" ? "moduleView" : "moduleRegistry";

const NOTHING = /^(?:none|n\/a|[-—–]|无|)$/i;
const PLAN_FOLDER = new RegExp(`([^/\\s]+)/${MODULE_PLAN}`);

const textIn = (cell: string): string => isFilled(cell) && !NOTHING.test(plain(cell)) ? plain(cell) : "";

/** A `*` in a path is a wildcard, unless it is bold type around the whole of something that is no glob. */
const pathsIn = (cell: string): Array<string> =>
  (isFilled(cell) ? cell.split(/<br\s*\/?>|[,;，；、]|(?<=`)\s+(?=`)/i) : [])
    .map((item) => item.trim().replace(/^\*\*([^/*](?:.*[^/])?)\*\*$/, "$1"))
    .map((item) => /`([^`]+)`/.exec(item)?.[1]?.replaceAll("\\|", "|") ?? unescapeText(item))
    .filter((item) => !NOTHING.test(item));

/** `undefined` for a template's sample row, and for one that is no module's. */
function keyIn(row: Row): string | undefined {
  if (/YYYY/.test(row.get(COLUMNS.updated)) || /^`?_shared`?$/.test(row.get(COLUMNS.key))) return undefined;
  const key = textIn(row.get(COLUMNS.key)) || PLAN_FOLDER.exec(row.get(COLUMNS.plan))?.[1] ||
    keyOf(textIn(row.get(COLUMNS.title))) || keyOf(textIn(row.get(ID)).replace(/^M-/i, ""));
  return isFolderName(key) && !key.startsWith("_") ? key : undefined;
}

function moduleIn(layout: Layout, row: Row, key: string): Module {
  const bare = bareModule(layout, key);
  const text = (field: keyof Module): string => textIn(row.get(COLUMNS[field]));
  return {
    ...bare,
    title: text("title") || key,
    prefix: text("prefix") || textIn(row.get(ID)).replace(/^M-/i, "") || bare.prefix,
    status: moduleStatusOf(row.get(COLUMNS.status)),
    branch: text("branch"),
    owner: text("owner"),
    currentStep: text("currentStep"),
    scope: pathsIn(row.get(COLUMNS.scope)),
    shared: pathsIn(row.get(COLUMNS.shared)),
    dependsOn: pathsIn(row.get(COLUMNS.dependsOn)),
    updated: text("updated"),
  };
}

/** Rows that differ only in how far the module is. The later one stands or, of one day, the one further along. */
export const registryVersions: Versions = {
  keyOf: (row) => keyIn(row) && apartFrom(row, COLUMNS.status, COLUMNS.currentStep, COLUMNS.updated),
  worth: (row) =>
    (Date.parse(plain(row.get(COLUMNS.updated))) || 0) +
    MODULE_STATUSES.findIndex((status) => status === moduleStatusOf(row.get(COLUMNS.status))),
};

export function readRegistryModules(layout: Layout, text: string): Array<Module> {
  const modules = currentRows(registryGrids(readOutline(text)).flatMap((grid) => grid.rows()), registryVersions)
    .flatMap((row) => {
      const key = keyIn(row);
      return key === undefined ? [] : [moduleIn(layout, row, key)];
    });
  // A row may name another by its id.
  const keyFor = (name: string): string =>
    (moduleNamed(modules, name) ?? modules.find(({ prefix }) => `M-${prefix}` === name))?.key ?? name;
  return modules.map((module) => ({ ...module, dependsOn: module.dependsOn.map(keyFor) }));
}

const pathCell = (path: string): string =>
  /^[\w./-]+$/.test(path) && !path.includes("__") ? path : `\`${path.replaceAll("|", "\\|")}\``;

function cellOf(field: keyof Module, value: Module[keyof Module], grid: Grid): string {
  if (typeof value !== "string") return value.map(pathCell).join(field === "dependsOn" ? ", " : "<br>") || "none";
  return escapeText(field === "status" && grid.has(["path scope"]) ? V1_STATUSES[value] ?? value : value);
}

const cellsOfFields = (fields: Partial<Module>, grid: Grid): CellValues =>
  (Object.keys(COLUMNS) as Array<keyof Module>).flatMap((field) => {
    const value = fields[field];
    return value === undefined ? [] : [[COLUMNS[field], cellOf(field, value, grid)] as const];
  });

export interface RegistryEdit {
  /** What to change of a module as its row has it. Only cells that would say something else are written. */
  readonly revise: (listed: Module, row: Row) => Partial<Module> | "remove" | undefined;
  /** These get a row if they have none. */
  readonly modules: ReadonlyArray<Module>;
  readonly today: string;
}

/** Whether a row is in the form in which a manifest's module is shown, rather than someone's own. */
export const isShownRow = ({ plan, brief }: Module, row: Row): boolean =>
  row.get(COLUMNS.plan) === escapeText(plan) && row.get(COLUMNS.brief) === escapeText(brief);

export function editRegistry(layout: Layout, locale: Locale, text: string | undefined, edit: RegistryEdit): string {
  const blank = render(locale, registryTemplate(layout));
  const grids = registryGrids(readOutline(text ?? blank));
  const rows = new Map<string, KeptRow>();
  const removed = new Set<string>();
  for (const grid of grids) {
    for (const row of grid.rows()) {
      const key = keyIn(row);
      if (key === undefined || rows.has(key)) continue;
      const listed = moduleIn(layout, row, key);
      const wanted = edit.revise(listed, row);
      const changed = Object.entries(wanted === "remove" ? {} : wanted ?? {})
        .filter(([field, value]) => field !== "updated" && String(value) !== String(listed[field as keyof Module]));
      if (wanted === "remove") removed.add(key);
      else rows.set(key, { keys: [key], cells: cellsOfFields(Object.fromEntries(changed), grid) });
    }
  }
  const [home] = [...grids, ...registryGrids(readOutline(blank))];
  for (const { updated: _, ...module } of edit.modules) {
    if (home === undefined || rows.has(module.key)) continue;
    const cells: CellValues = [[ID, escapeText(`M-${module.prefix}`)], ...cellsOfFields(module, home)];
    rows.set(module.key, { keys: [module.key], cells });
  }
  return keepRows(text, {
    blank,
    grids: registryGrids,
    keyOf: (line, grid) => keyIn(grid.row(line)),
    rows: [...rows.values()],
    stamp: [[COLUMNS.updated, edit.today]],
    // A row that repeats another is only a merge's leftover in a view. In v1 it may say something of its own.
    drops: (key) =>
      removed.has(key) || (layout.modulesIn === "manifest" && edit.modules.some((module) => module.key === key)),
  });
}
