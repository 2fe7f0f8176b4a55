import * as Effect from "effect/Effect";
import { LOCAL_FOLDER } from "../../domain/project/layout.ts";
import { isWithin, joinPath, parentOf } from "../../domain/project/paths.ts";
import { Git } from "../../services/git.ts";
import { Workspace } from "../../services/workspace.ts";

/** The system allows a user only so many. Beyond them, a page catches up when its window gets the focus. */
const MOST_PRODUCT_FOLDERS = 4000;

/** What reading a project or writing a snapshot touches, which must not set off another reading. */
const NOISE = /\/(?:\.git|\.harness-dashboard-\w+)(?:\/|$)|\/(?:clock-\d+|\w+\.cache[.\d]*)$/;

/** Trees to watch whole, and the product's folders, which are watched singly so as to leave out what Git ignores. */
export const placesToWatch = Effect.gen(function* () {
  const { root, localFolder, layout } = (yield* Workspace).project;
  const trees = [layout.harnessRoot, layout.planningRoot, layout.governanceRoot, ".harness"]
    .concat(layout.taskRoots.map(({ folder }) => folder)).filter(Boolean)
    .filter((tree, index, all) => !all.slice(0, index).some((earlier) => isWithin(tree, earlier)));
  const git = yield* Git;
  const files = yield* Effect.forEach(
    [{ path: "", git }, ...yield* Effect.orElseSucceed(git.children, () => [])],
    ({ path, git }) => Effect.map(git.tracked(["."]), (files) => files.map((file) => joinPath(path, file))),
  );
  const folders = [...new Set(["", ...files.flat().map(parentOf)])]
    .filter((folder) => ![...trees, LOCAL_FOLDER].some((tree) => isWithin(folder, tree)));
  const whole = (folder: string): string => folder === "" ? root : `${root}/${folder}`;
  return {
    root,
    localFolder,
    trees: [localFolder, ...trees.map(whole)],
    folders: folders.slice(0, MOST_PRODUCT_FOLDERS).map(whole),
  };
});

/** Tells of the project's paths in a burst of changes, once that has had `quiet` milliseconds to end. It never stops. */
export function watch(
  { root, localFolder, trees, folders }: Effect.Success<typeof placesToWatch>,
  options: { readonly quiet: number; readonly except: string | undefined },
  changed: (paths: ReadonlyArray<string>) => void,
): void {
  const watched = new Set<string>();
  const burst = new Set<string>();
  const matters = (path: string): boolean =>
    !NOISE.test(path) && (options.except === undefined || !isWithin(path, options.except));

  function report(): void {
    changed([...burst]);
    burst.clear();
  }

  async function follow(paths: ReadonlyArray<string>, recursive: boolean): Promise<void> {
    const fresh = paths.filter((path) => !watched.has(path) && isFolder(path));
    if (fresh.length === 0) return;
    for (const path of fresh) watched.add(path);
    for await (const event of Deno.watchFs(fresh, { recursive })) {
      const touched = event.paths.map((path) => path.replaceAll("\\", "/")).filter(matters);
      if (event.kind === "access" || touched.length === 0) continue;
      if (event.kind === "remove") { for (const path of touched) watched.delete(path); }
      // A tree that was missing at first, as before `init`, is taken up when it appears.
      if (event.kind === "create" && !recursive) start(trees, true);
      if (burst.size === 0) setTimeout(report, options.quiet);
      for (const path of touched) {
        burst.add(
          isWithin(path, localFolder) ? LOCAL_FOLDER + path.slice(localFolder.length) : path.slice(root.length + 1),
        );
      }
    }
  }
  const start = (paths: ReadonlyArray<string>, recursive: boolean): void =>
    void follow(paths, recursive).catch((error) => console.error(`warning: Some changes will go unseen: ${error}`));
  start(trees, true);
  start(folders, false);
}

function isFolder(path: string): boolean {
  try {
    return Deno.statSync(path).isDirectory;
  } catch {
    return false;
  }
}
