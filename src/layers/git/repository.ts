import { isWithin, parentOf } from "../../domain/project/paths.ts";
import type { Environment } from "./backend.ts";
import { exists, ifPresent, nearestExisting, readText, resolveFrom } from "../files.ts";

export { fromProject } from "../../domain/project/paths.ts";

export interface Repository {
  /** The top of the work tree. */
  readonly top: string;
  /** The project's folder, relative to `top`. */
  readonly prefix: string;
  /** Holds this work tree's HEAD and index. */
  readonly gitDir: string;
  /** Holds the objects and branches. It differs from `gitDir` in a linked worktree. */
  readonly commonDir: string;
}

export const PATH_DELIMITER = Deno.build.os === "windows" ? ";" : ":";

/**
 * Looks for `.git` upwards, stopping where Git does. `GIT_DIR` is not consulted: a hook inherits it, and it would
 * send this project's files to whichever repository ran the hook.
 */
export function findRepository(root: string, env: Environment): Repository | undefined {
  const ceilings = env.GIT_CEILING_DIRECTORIES?.split(PATH_DELIMITER).map((path) => path.replace(/(.)\/$/, "$1"));
  const device = (path: string) => env.GIT_DISCOVERY_ACROSS_FILESYSTEM ? 0 : ifPresent(() => Deno.statSync(path))?.dev;
  for (let folder = nearestExisting(root).replace(/\/$/, "");; folder = parentOf(folder)) {
    const gitDir = gitDirIn(folder);
    if (gitDir !== undefined) {
      const common = readText(`${gitDir}/commondir`)?.trimEnd();
      const commonDir = common === undefined ? gitDir : resolveFrom(gitDir, common);
      const prefix = root.slice(folder.length + 1);
      // Git on macOS lists names composed, however the disk spells them.
      return {
        top: folder || "/",
        prefix: Deno.build.os === "darwin" ? prefix.normalize() : prefix,
        gitDir,
        commonDir,
      };
    }
    const parent = parentOf(folder) || "/";
    if (!folder.includes("/") || ceilings?.includes(parent) || device(parent) !== device(folder)) return undefined;
  }
}

function gitDirIn(folder: string): string | undefined {
  const path = `${folder}/.git`;
  const info = ifPresent(() => Deno.statSync(path));
  if (info === undefined) return undefined;
  // Sandboxes leave empty `.git` folders. A damaged repository still counts, so that Git gets to report it.
  if (info.isDirectory) return exists(`${path}/HEAD`) || exists(`${path}/objects`) ? path : undefined;
  return resolveFrom(folder, /^gitdir: (.+)/.exec(readText(path) ?? "")?.[1] ?? ".git");
}

/** A repository path as the project names it. */
export function toProject({ prefix }: Pick<Repository, "prefix">, path: string): string {
  let up = "";
  let folder = prefix;
  for (; !isWithin(path, folder); folder = parentOf(folder)) up += "../";
  return up + (folder === "" ? path : path.slice(folder.length + 1)) || ".";
}
