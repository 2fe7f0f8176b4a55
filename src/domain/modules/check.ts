// Whether modules can work side by side: by what they declare, and by what their branches really changed.
import type { Level, Problem } from "../checks/diagnostic.ts";
import { type Layout, modulesFileOf } from "../project/layout.ts";
import { isWithin } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { ownedBy } from "../proof/owned.ts";
import { shellWord } from "../shell.ts";
import { type Module, MODULE_STATUSES, moduleFolder } from "./module.ts";
import { overlapOf, pathsWithin } from "./scope.ts";

/** What a branch has done since it left its base. */
export interface BranchWork {
  /** `null` for a worktree whose HEAD is detached. */
  readonly branch: string | null;
  readonly sha: string;
  /** The paths that differ from the commit that it last had in common with the base. */
  readonly committed: ReadonlyArray<string>;
  /** Those not yet committed where it is checked out; `undefined` if that worktree cannot be read without Git. */
  readonly uncommitted: ReadonlyArray<string> | undefined;
}

function dependsOnItself(modules: ReadonlyArray<Module>, { key, dependsOn }: Module): boolean {
  const reached = new Set(dependsOn);
  for (const name of reached) {
    modules.find((other) => other.key === name)?.dependsOn.forEach((next) => reached.add(next));
  }
  return reached.has(key);
}

/** A scope that names only the module's own folder of plans says nothing about code. */
const hasScope = (layout: Layout, { key, scope }: Module): boolean =>
  scope.some((pattern) => !isWithin(pattern, moduleFolder(layout, key)));

/** What is wrong with one module's declaration. A fault of two modules is told once, if both are `subjects`. */
export function checkDeclarations(
  layout: Layout,
  reader: Reader,
  modules: ReadonlyArray<Module>,
  subjects: ReadonlyArray<Module>,
): Array<Problem> {
  const problems: Array<Problem> = [];
  const add = (level: Level, code: string, message: string, fix: string, file = modulesFileOf(layout)): number =>
    problems.push({ code, level, file, line: 0, message, fix });
  for (const [index, module] of subjects.entries()) {
    const { key } = module;
    if (!MODULE_STATUSES.some((status) => status === module.status)) {
      add(
        "warning",
        "module-status-unknown",
        `${key} has the status "${module.status}"`,
        `Use ${MODULE_STATUSES.join(", ")}.`,
      );
    }
    if (!hasScope(layout, module)) {
      add("warning", "module-no-scope", `${key} has no scope`, "List the paths that it owns.");
    }
    for (const name of module.dependsOn.filter((name) => !modules.some((other) => other.key === name))) {
      add(
        "failure",
        "module-dependency-unknown",
        `${key} depends on "${name}", which is no module`,
        "Correct the key.",
      );
    }
    if (dependsOnItself(modules, module)) {
      add("failure", "module-dependency-cycle", `${key} depends on itself in the end`, "Drop one of the dependencies.");
    }
    for (const file of [module.brief, module.plan].filter((file) => reader.kind(file) === undefined)) {
      add(
        "warning",
        "module-file-missing",
        `${key} lacks this file`,
        `harness module scaffold ${shellWord(key)}`,
        file,
      );
    }
    for (const other of modules.filter((other) => !subjects.slice(0, index + 1).includes(other))) {
      const both = `${key} and ${other.key}`;
      if (other.key === key) add("failure", "module-listed-twice", `${key} has two rows`, "Remove one.");
      else if (other.prefix.toUpperCase() === module.prefix.toUpperCase()) {
        add("failure", "module-prefix-taken", `${both} have the prefix ${module.prefix}`, "Change one.");
      }
      const overlap = other.key === key ? [] : overlapOf(module, other);
      if (overlap.length > 0) {
        add(
          "warning",
          "module-scope-overlap",
          `${both} both own ${overlap.join(", ")}`,
          "Narrow one scope, or list it as shared.",
        );
      }
    }
  }
  return problems;
}

/** The changed paths that a scope speaks of: all but the tool's own, though another module's plans do count. */
export function judgedPaths(
  layout: Layout,
  modules: ReadonlyArray<Module>,
  { key }: Module,
  paths: ReadonlyArray<string>,
): Array<string> {
  const owned = ownedBy(layout);
  const foreign = modules.filter((other) => other.key !== key).map((other) => moduleFolder(layout, other.key));
  return [...new Set(paths)].filter((path) => !owned(path) || foreign.some((folder) => isWithin(path, folder))).sort();
}

/** Holds a module's changed paths against the scopes. `changedBy` has the paths of every module's branch. */
export function checkChanges(
  layout: Layout,
  modules: ReadonlyArray<Module>,
  module: Module,
  changedBy: ReadonlyMap<string, ReadonlyArray<string>>,
): Array<Problem> {
  const { key } = module;
  const paths = changedBy.get(key) ?? [];
  const [own, shared] = [pathsWithin(module.scope, paths), pathsWithin([...module.shared, layout.manifest], paths)];
  const others = modules.filter((other) => other.key !== key).map((other) => ({
    key: other.key,
    owns: pathsWithin([...other.scope, moduleFolder(layout, other.key)], paths),
    shares: pathsWithin(other.shared, paths),
    changed: new Set(changedBy.get(other.key)),
  }));
  const widen = `Undo the change, or have the coordinator list the path for ${key} in ${modulesFileOf(layout)}.`;
  return paths.flatMap((file): Array<Problem> => {
    const those = (has: "owns" | "shares" | "changed"): string =>
      others.filter((other) => other[has].has(file)).map((other) => other.key).join(", ");
    const problem = (level: Level, code: string, message: string, fix: string) => [
      { code, level, file, line: 0, message: `${key} changed ${message}`, fix },
    ];
    const [owners, rivals] = [those("owns"), those("changed")];
    if (!own.has(file) && !shared.has(file)) {
      return owners
        ? problem("failure", "module-in-other-scope", `what belongs to ${owners}`, widen)
        : problem("failure", "module-out-of-scope", "this outside its scope", widen);
    }
    if (rivals) {
      return problem(
        "warning",
        "module-collision",
        `this, and so did ${rivals}`,
        "Merge one, then update the other from the base.",
      );
    }
    const partners = owners || those("shares");
    return shared.has(file) || partners
      ? problem(
        "warning",
        "module-shared-path",
        `what it shares${partners && ` with ${partners}`}`,
        "Tell the coordinator before merging.",
      )
      : [];
  });
}
