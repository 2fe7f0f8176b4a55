// The modules of a v1 project, as the items of a v2 manifest.
import { isConcrete, leadingToken, plain } from "../markdown/inline.ts";
import { readOutline } from "../markdown/outline.ts";
import { gridsWith, type Row } from "../markdown/tables.ts";
import { type Layout, layoutV1 } from "../project/layout.ts";
import { quoteGlobs, type YamlLibrary } from "../project/manifest.ts";
import type { Reader } from "../project/reader.ts";
import { holdsTask, subfoldersOf } from "../tasks/location.ts";
import type { Relocate } from "./references.ts";

const KEY = ["key", "module key", "模块 key", "module"];

const STATUSES: Readonly<Record<string, ReadonlyArray<string>>> = {
  "in-progress": ["active"],
  "blocked": [],
  "ready-for-sync": ["handoff"],
  "integrating": [],
  "completed": ["merged", "archived"],
  "paused": [],
  "cancelled": ["superseded"],
};

function itemOf(layout: Layout, key: string, row: Row | undefined, placeOf: Relocate) {
  const list = (...names: Array<string>): Array<string> =>
    (row?.get(names) ?? "").split(/<br\s*\/?>|[,，;；]/).filter(isConcrete).map((item) =>
      item.replaceAll("`", "").trim()
    );
  const text = (...names: Array<string>): string | undefined => {
    const cell = row?.get(names) ?? "";
    return isConcrete(cell) ? plain(cell) : undefined;
  };
  const status = leadingToken(text("status", "状态") ?? "");
  const home = `${layout.modulesRoot}/${key}`;
  const scope = list("path scope", "write scope", "scope", "写入范围").map(placeOf);
  return {
    title: text("title", "name", "模块名称", "module") ?? key,
    prefix: text("prefix", "id 前缀") ?? key.toUpperCase().replace(/[^A-Z0-9-]/g, "").slice(0, 13),
    status: Object.entries(STATUSES).find(([name, others]) => [name, ...others].includes(status))?.[0] ?? "planned",
    branch: text("branch or worktree", "branch", "分支 / worktree"),
    owner: text("owner", "负责人"),
    currentStep: text("current step", "当前步骤"),
    scope: scope.length > 0 ? scope : [`${home}/**`],
    shared: list("shared files", "shared").map(placeOf),
    dependsOn: list("depends on", "依赖"),
    plan: `${home}/module_plan.md`,
    brief: `${home}/brief.md`,
    updated: text("updated", "更新时间"),
  };
}

/** Each module that has a folder or a row of the registry, by key. */
export function modulesOf(reader: Reader, layout: Layout, placeOf: Relocate): Map<string, object> {
  const { modulesRoot, moduleRegistry } = layoutV1;
  const rows = gridsWith(readOutline(reader.text(moduleRegistry) ?? "").tables, KEY, ["status", "状态"])
    .flatMap((grid) => grid.rows());
  const rowsByKey = new Map(rows.map((row) => [plain(row.get(KEY)), row]));
  const folders = subfoldersOf(reader.list(modulesRoot)).filter((key) =>
    !holdsTask(reader.list(`${modulesRoot}/${key}`))
  );
  // The sample row of a blank registry has a title or a placeholder for its key, and no date.
  const listed = [...rowsByKey].filter(([key, { line }]) =>
    /^[a-z][a-z0-9-]*$/.test(key) && !line.text.includes("YYYY")
  );
  const keys = [...new Set([...folders, ...listed.map(([key]) => key)])].sort();
  return new Map(keys.map((key) => [key, itemOf(layout, key, rowsByKey.get(key), placeOf)]));
}

/** A manifest with those of the modules that it does not have yet. */
export function withModules(text: string, layout: Layout, modules: Map<string, object>, yaml: YamlLibrary): string {
  const document = yaml.parseDocument(quoteGlobs(text));
  const added = [...modules].filter(([key]) => !document.hasIn(["modules", "items", key]));
  if (added.length === 0) return text;
  const block = { schema: "harness-modules/v1", generatedView: layout.moduleRegistry };
  const had = document.toJS()?.modules;
  const items = { ...had?.items, ...Object.fromEntries(added) };
  if (had?.items) { for (const [key, item] of added) document.setIn(["modules", "items", key], item); }
  else document.set("modules", { ...block, ...had, items });
  return document.toString({ lineWidth: 0 });
}
