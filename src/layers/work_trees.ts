// Finds a clone's work trees from Git's own files, which costs a listing where `git worktree list` costs a process.
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { baseName, parentOf } from "../domain/project/paths.ts";
import type { Site } from "../domain/project/project.ts";
import { onDisk } from "../domain/project/site.ts";
import { WorkTrees } from "../services/work_trees.ts";
import { Workspace } from "../services/workspace.ts";
import { diskReader } from "./disk.ts";
import { cannotWrite } from "./faults.ts";
import { exists, ifPresent, readText, realPathOf, resolveFrom } from "./files.ts";
import { findRepository, type Repository } from "./git/repository.ts";
import { siteOf } from "./local_folder.ts";
import { holdLock } from "./lock.ts";

function orNothing<A>(look: () => A): A | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** A submodule's settings say where its main work tree is. A bare repository has none. */
function mainTop(commonDir: string): string | undefined {
  if (baseName(commonDir) === ".git") return parentOf(commonDir);
  const [, path] = /^\s*worktree\s*=\s*"?(.+?)"?\s*$/m.exec(readText(`${commonDir}/config`) ?? "") ?? [];
  return path && resolveFrom(commonDir, path);
}

/** The project's folder in each work tree that is still there. */
function rootsIn({ commonDir, prefix }: Repository): Array<string> {
  const linked = orNothing(() => [...Deno.readDirSync(`${commonDir}/worktrees`)]) ?? [];
  const tops = linked.map(({ name }) => `${commonDir}/worktrees/${name}`).map((folder) => {
    const link = orNothing(() => readText(`${folder}/gitdir`)?.trimEnd());
    return link && parentOf(resolveFrom(folder, link));
  });
  return [linked.length > 0 && mainTop(realPathOf(commonDir) ?? commonDir), ...tops].flatMap((top) =>
    top && orNothing(() => exists(`${top}/.git`) && realPathOf(`${top}/${prefix}`)) || []
  );
}

/** A work tree may keep local files inside itself, in the state folder, or both. */
const sitesAt = (root: string): Array<Site> => [siteOf(root, false), siteOf(root, true)];

/**
 * A folder can be locked through a handle that only reads, so this works where a sandbox makes `.git` read-only.
 * Windows and NFS lock only files that are open for writing.
 */
function openCloneLock(commonDir: string): Deno.FsFile {
  const folder = Deno.build.os === "windows" ? undefined : orNothing(() => Deno.openSync(commonDir));
  if (folder !== undefined && orNothing(() => folder.tryLockSync(true)) !== undefined) return folder;
  folder?.close();
  return Deno.openSync(`${commonDir}/harness-claims`, { create: true, write: true });
}

export const WorkTreesLive = Layer.effect(
  WorkTrees,
  Effect.map(Workspace, ({ project }) => {
    const repository = () =>
      findRepository(project.root, {
        GIT_CEILING_DIRECTORIES: Deno.env.get("GIT_CEILING_DIRECTORIES") ?? "",
        GIT_DISCOVERY_ACROSS_FILESYSTEM: Deno.env.get("GIT_DISCOVERY_ACROSS_FILESYSTEM") ?? "",
      });
    return {
      all: Effect.sync(() => {
        const found = repository();
        const sites = [project.root, ...found ? rootsIn(found) : []].flatMap((root) =>
          orNothing(() => sitesAt(root).filter(({ localFolder }, index) => index === 0 || exists(localFolder))) ?? []
        );
        return [...new Map([project, ...sites].map((site) => [site.localFolder, site])).values()].map((site) => (
          { root: site.root, reader: diskReader(site), own: site.root === project.root }
        ));
      }),
      lock: Effect.suspend(() => {
        const found = repository();
        return found ? holdLock("the lock in .git", () => openCloneLock(found.commonDir)) : Effect.void;
      }),
      removeLocal: (root, path) =>
        Effect.try({
          try: () => sitesAt(root).forEach((site) => ifPresent(() => Deno.removeSync(onDisk(site, path)))),
          catch: (error) => cannotWrite(`${root}/${path}`, error),
        }),
    };
  }),
);
