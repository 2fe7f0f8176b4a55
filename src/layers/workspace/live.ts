// Finds the project from any folder inside it.
import * as Effect from "effect/Effect";
import { causeOf, reading, Refused, Unreadable } from "../../domain/errors.ts";
import {
  type Layout,
  layoutV1,
  LOCAL_TASKS,
  SETTINGS_FILE,
  V1_MANIFEST,
  V2_DEFAULT_ROOT,
  V2_MANIFEST,
} from "../../domain/project/layout.ts";
import { readRegistry, undeclared } from "../../domain/project/manifest.ts";
import { baseName, isWithin, joinPath, parentOf } from "../../domain/project/paths.ts";
import { type Declaration, DEFAULT_SETTINGS, NoProject } from "../../domain/project/project.ts";
import { onDisk, siteAt } from "../../domain/project/site.ts";
import type { Workspace } from "../../services/workspace.ts";
import { type Cache, type CacheFor, withoutCache } from "../cache/cache.ts";
import { diskReader } from "../disk.ts";
import { exists, ifPresent, realPathToBe, resolveFrom, withSlashes } from "../files.ts";
import { findRepository } from "../git/repository.ts";
import { siteOf } from "../local_folder.ts";

export interface WorkspaceOptions {
  /** The project's folder or one inside it. By default, the working folder. */
  readonly target: string | undefined;
  /** Where there is no project: take the target itself as the root, or the top of its repository. By default, refuse. */
  readonly orElse?: "here" | "anywhere" | undefined;
  readonly noLocalFiles?: boolean | undefined;
}

interface Found {
  readonly root: string;
  readonly declaration: Declaration;
}

const SEARCH_DEPTH = 5;
const UNSEARCHED = new Set([".git", "node_modules", "tmp", "dist", "build", ".next", "coverage"]);
/** Other tools have a harness.yaml too. */
const IS_OURS = /^\uFEFF?(?:structure|harnessRoot|capabilities):/m;

/** `folder` and those above it, up to the top of its repository. */
function ancestorsOf(folder: string): Array<string> {
  const folders = [folder];
  for (; folder.includes("/") && !exists(`${folder}/.git`); folders.push(folder = parentOf(folder)));
  return folders;
}

const uncached = (base: string): Cache => withoutCache(siteAt(base));

/** The project that the manifest at `file` below `base` declares. Its root is where `harnessRoot` leads from. */
const fromManifest = Effect.fnUntraced(function* (base: string, file: string, cacheAt: typeof uncached = uncached) {
  const text = yield* reading(() => diskReader(base).text(file));
  const home = parentOf(`${base}/${file}`);
  if (text === undefined || (baseName(home) !== V2_DEFAULT_ROOT && !IS_OURS.test(text))) return undefined;
  // Loading the YAML parser and running it once are a good part of a small command.
  const cache = cacheAt(base);
  const declaration = cache.recall<Declaration>(file) ?? (yield* Effect.flatMap(
    Effect.promise(() => import("../../domain/project/manifest_v2.ts")),
    ({ readManifest }) => reading(() => cache.memo(file, (reader) => readManifest(file, reader.text(file) ?? ""))),
  ));
  cache.save();
  const { harnessRoot } = declaration.layout;
  const leadsHere = harnessRoot === "" || home.endsWith(`/${harnessRoot}`);
  const root = leadsHere ? home.slice(0, home.length - (harnessRoot && `/${harnessRoot}`).length) : parentOf(home);
  const manifest = joinPath(home.slice(root.length + 1), V2_MANIFEST);
  return { root, declaration: { ...declaration, layout: { ...declaration.layout, manifest } } };
});

/** A manifest in a folder of the user's choosing, below `base`, whose project holds `target`. */
const searchDown = Effect.fnUntraced(function* (base: string, target: string) {
  const reader = diskReader(base);
  const entriesOf = (folder: string) => {
    try {
      return reader.list(folder);
    } catch {
      return [];
    }
  };
  let level = [""];
  for (let depth = 0; depth <= SEARCH_DEPTH; depth++) {
    const entries = level.flatMap((folder) =>
      entriesOf(folder).map((entry) => ({ ...entry, path: joinPath(folder, entry.name) }))
    );
    const manifests = entries.filter(({ name, kind }) => name === V2_MANIFEST && kind === "file");
    const found = (yield* Effect.forEach(manifests, ({ path }) =>
      Effect.orElseSucceed(fromManifest(base, path), () => undefined)))
      .filter((one) => one !== undefined && isWithin(target, one.root));
    if (found.length > 1) {
      const message = `The project has several manifests: ${
        found.map((one) => one?.declaration.layout.manifest).join(", ")
      }`;
      return yield* new Refused({ code: "ambiguous-project", message, hint: "Name one's folder with --target." });
    }
    if (found.length === 1) return found[0];
    level = entries.filter(({ name, kind }) => kind === "folder" && !UNSEARCHED.has(name)).map(({ path }) => path);
  }
});

function fromRegistry(root: string): Found {
  try {
    const text = diskReader(root).text(V1_MANIFEST);
    return { root, declaration: text === undefined ? undeclared : readRegistry(text) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { root, declaration: { ...undeclared, mode: "declared-capability", unreadable: error } };
  }
}

const findProject = Effect.fnUntraced(function* (target: string, cacheAt: (base: string) => Cache) {
  const folders = ancestorsOf(target);
  for (const folder of folders) {
    const has = (path: string): boolean => exists(`${folder}/${path}`);
    const declared = (yield* fromManifest(folder, `${V2_DEFAULT_ROOT}/${V2_MANIFEST}`, cacheAt)) ??
      (yield* fromManifest(folder, V2_MANIFEST));
    if (declared !== undefined) return declared;
    const signs = [V1_MANIFEST, layoutV1.planningRoot].filter(has).length;
    if (signs === 2) return fromRegistry(folder);
    if (signs === 1 || has(layoutV1.standardsRoot)) return (yield* searchDown(folder, target)) ?? fromRegistry(folder);
  }
  const top = folders.at(-1) ?? target;
  return yield* searchDown(exists(`${top}/.git`) ? top : target, target);
});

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
      hint: "Name its folder.",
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
