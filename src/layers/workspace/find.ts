// Finds the project from any folder inside it.
import * as Effect from "effect/Effect";
import { reading, Refused, Unreadable } from "../../domain/errors.ts";
import { layoutV1, V1_MANIFEST, V2_DEFAULT_ROOT, V2_MANIFEST } from "../../domain/project/layout.ts";
import { readRegistry, undeclared } from "../../domain/project/manifest.ts";
import { baseName, isWithin, joinPath, parentOf } from "../../domain/project/paths.ts";
import type { Declaration } from "../../domain/project/project.ts";
import { siteAt } from "../../domain/project/site.ts";
import { type Cache, withoutCache } from "../cache/cache.ts";
import { diskReader } from "../disk.ts";
import { exists } from "../files.ts";

export interface Found {
  readonly root: string;
  readonly declaration: Declaration;
}

const SEARCH_DEPTH = 5;
const UNSEARCHED = new Set([".git", "node_modules", "tmp", "dist", "build", ".next", "coverage"]);
/** Other tools have a harness.yaml too. */
const IS_OURS = /^\uFEFF?(?:structure|harnessRoot|capabilities):/m;

/** `folder` and those above it, up to the top of its repository. */
export function ancestorsOf(folder: string): Array<string> {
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

export const findProject = Effect.fnUntraced(function* (target: string, cacheAt: (base: string) => Cache) {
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
