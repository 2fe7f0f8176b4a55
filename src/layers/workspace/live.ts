// Opens the project that a command is given: its root, its settings and where its local files are.
import * as Effect from "effect/Effect";
import { causeOf, reading, Refused } from "../../domain/errors.ts";
import { type Layout, LOCAL_TASKS, SETTINGS_FILE } from "../../domain/project/layout.ts";
import { undeclared } from "../../domain/project/manifest.ts";
import { baseName, isWithin, joinPath, parentOf } from "../../domain/project/paths.ts";
import { DEFAULT_SETTINGS, NoProject } from "../../domain/project/project.ts";
import { onDisk } from "../../domain/project/site.ts";
import type { Workspace } from "../../services/workspace.ts";
import { type Cache, type CacheFor, withoutCache } from "../cache/cache.ts";
import { diskReader } from "../disk.ts";
import { exists, ifPresent, realPathToBe, resolveFrom, withSlashes } from "../files.ts";
import { findRepository } from "../git/repository.ts";
import { siteOf } from "../local_folder.ts";
import { ancestorsOf, findProject, type Found } from "./find.ts";

export interface WorkspaceOptions {
  /** The project's folder or one inside it. By default, the working folder. */
  readonly target: string | undefined;
  /** Where there is no project: take the target itself as the root, or the top of its repository. By default, refuse. */
  readonly orElse?: "here" | "anywhere" | undefined;
  readonly noLocalFiles?: boolean | undefined;
}

const settingsOf = Effect.fnUntraced(function* (root: string) {
  const text = yield* reading(() => diskReader(root).text(SETTINGS_FILE));
  if (text === undefined) return DEFAULT_SETTINGS;
  const { readSettings } = yield* Effect.promise(() => import("../../domain/project/settings.ts"));
  return yield* reading(() => readSettings(text));
});

/** The nearest folder that has a local store. */
const findLocalStore = (target: string, noLocalFiles: boolean): string | undefined =>
  ancestorsOf(target).find((folder) => exists(onDisk(siteOf(folder, noLocalFiles), LOCAL_TASKS.folder)));

/** The nearest project above the repository at `top` that lists it as a child. */
const findParent = Effect.fnUntraced(function* (top: string) {
  for (let folder = parentOf(top); folder.includes("/"); folder = parentOf(folder)) {
    // Settings that never name it are someone else's, and may be as broken as they like.
    const text = yield* Effect.orElseSucceed(reading(() => diskReader(folder).text(SETTINGS_FILE)), () => undefined);
    if (!text?.includes(baseName(top))) continue;
    if ((yield* settingsOf(folder)).children.some((child) => `${folder}/${child}` === top)) return folder;
  }
});

/** Only a work tree that has ever been sparse pays for asking Git. A `.git` that cannot be read is reported later. */
const requireCheckedOut = Effect.fnUntraced(function* (root: string, layout: Layout) {
  const repository = yield* Effect.try(() => {
    const found = findRepository(root, {});
    return found && exists(`${found.gitDir}/info/sparse-checkout`) ? found : undefined;
  }).pipe(Effect.orElseSucceed(() => undefined));
  if (repository === undefined) return;
  yield* (yield* Effect.promise(() => import("../git/sparse.ts"))).refuseLeftOut(repository, layout);
});

export const makeWorkspace = Effect.fnUntraced(function* (options: WorkspaceOptions, cacheFor: CacheFor) {
  const { target, orElse, noLocalFiles = false } = options;
  const typed = target ?? ".";
  const refuse = (reason: string): Refused =>
    new Refused({
      code: "no-project",
      message: `Cannot use "${typed}" as the project: ${reason}`,
      hint: "Name its folder. If this is a word of a name or a text, put that in quotes, after its flag if it has one.",
    });
  const real = yield* Effect.try({
    try: () => ifPresent(() => Deno.statSync(typed).isDirectory && Deno.realPathSync(typed)),
    catch: (error) => refuse(causeOf(error)),
  });
  if (real === false || (real === undefined && orElse !== "here")) return yield* refuse("there is no such folder");
  const folder = withSlashes(real ?? realPathToBe(withSlashes(resolveFrom(Deno.cwd(), typed)))).replace(/\/$/, "");

  const manifestCache = (base: string): Cache =>
    (orElse ? withoutCache : cacheFor)(siteOf(base, noLocalFiles), "manifest");
  let found: Found | undefined = real === undefined ? undefined : yield* findProject(folder, manifestCache);
  // `init some/folder` means that folder, even inside another project, unless it is one of that project's own.
  const own = found && isWithin(folder, joinPath(found.root, found.declaration.layout.harnessRoot));
  const elsewhere = orElse === "here" && target !== undefined;
  if (elsewhere && found?.root !== folder && !own) found = undefined;

  const topOf = (folder: string): string => ancestorsOf(folder).find((one) => exists(`${one}/.git`)) ?? folder;
  const nearest = found?.root ?? (elsewhere ? folder : findLocalStore(folder, noLocalFiles));
  const parent = nearest === undefined && orElse !== "here" ? yield* findParent(topOf(folder)) : undefined;
  if (parent !== undefined) found = yield* findProject(parent, manifestCache);
  const top = topOf(parent ?? folder);
  const root = nearest ?? found?.root ?? parent ?? (orElse && (orElse === "here" ? folder : top));
  const declaration = found?.declaration ?? { ...undeclared, mode: "local" };
  yield* requireCheckedOut(root ?? top, declaration.layout);
  if (root === undefined) return yield* new NoProject({ folder: folder || "/" });
  const site = siteOf(root, noLocalFiles);
  return {
    reader: diskReader(site),
    project: {
      ...declaration,
      ...site,
      name: baseName(root),
      prefix: root.slice(top.length + 1),
      workingFolder: folder.slice(root.length + 1),
      adopting: declaration.mode === "legacy-compat" ||
        declaration.capabilities.some(({ name }) => name === "safe-adoption"),
      settings: yield* settingsOf(root),
    },
  } satisfies Workspace["Service"];
});
