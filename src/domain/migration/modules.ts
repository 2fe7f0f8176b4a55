// The modules of a v1 project, as the items of a v2 manifest.
import { bareModule, type Module } from "../modules/module.ts";
import { readRegistryModules } from "../modules/registry.ts";
import { type Layout, layoutV1 } from "../project/layout.ts";
import { compareText } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { holdsTask, subfoldersOf } from "../tasks/location.ts";
import type { Relocate } from "./references.ts";

/** Each module that has a folder or a row of the registry, by key. */
export function modulesOf(reader: Reader, layout: Layout, placeOf: Relocate): Array<Module> {
  const { modulesRoot, moduleRegistry } = layoutV1;
  const unlisted = subfoldersOf(reader.list(modulesRoot))
    .filter((key) => !holdsTask(reader.list(`${modulesRoot}/${key}`))).map((key) => bareModule(layout, key));
  const listed = readRegistryModules(layout, reader.text(moduleRegistry) ?? "");
  return [...new Map([...unlisted, ...listed].map((module) => [module.key, module])).values()]
    .map((module) => ({ ...module, scope: module.scope.map(placeOf), shared: module.shared.map(placeOf) }))
    .sort((a, b) => compareText(a.key, b.key));
}
