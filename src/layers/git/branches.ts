// What another branch or worktree of the repository has changed.
import { GitFailed } from "../../domain/errors.ts";
import type { BranchWork } from "../../domain/modules/check.ts";
import { exists, ifPresent, readText, realPathOf, resolveFrom } from "../files.ts";
import type { Backend, Driver, Environment } from "./backend.ts";
import { branchOf, headRef } from "./head.ts";
import { findRepository, type Repository, toProject } from "./repository.ts";

/** Whether a name is only a name to Git, and neither a path nor an expression such as `main~1`. */
const isBranchName = (name: string): boolean => !/^[-/.]|\.\.|\/[/.]|\/$|@\{|[\0- ~^:?*[\\]/.test(name);

/** A local branch's commit or, failing that, a remote one's. */
export async function branchTip(backend: Backend, name: string): Promise<string | undefined> {
  for (const folder of isBranchName(name) ? ["heads", "remotes", "remotes/origin"] : []) {
    const sha = await backend.resolve(`refs/${folder}/${name}`);
    if (sha !== null) return sha;
  }
}

/** This worktree, the main one and the linked ones that are still on disk. */
function worktreesOf(here: Repository, env: Environment): Array<Repository> {
  const { commonDir } = here;
  const linked = ifPresent(() => [...Deno.readDirSync(`${commonDir}/worktrees`)]) ?? [];
  const dotGits = linked.map(({ name }) => `${commonDir}/worktrees/${name}`)
    .map((gitDir) => resolveFrom(gitDir, readText(`${gitDir}/gitdir`)?.trimEnd() ?? "gitdir"));
  const others = [commonDir, ...dotGits].flatMap((path) => realPathOf(path) ?? [])
    .filter((path) => path.endsWith("/.git") && exists(path))
    .flatMap((path) => findRepository(path.slice(0, -"/.git".length), env) ?? []);
  return [here, ...others.filter(({ top }) => top !== here.top)];
}

/** `undefined` for a worktree that the built-in Git cannot read. */
async function openIfSupported(open: Driver["open"], worktree: Repository): Promise<Backend | undefined> {
  try {
    return await open(worktree);
  } catch (error) {
    if (!(error instanceof GitFailed && error.code === "git-unsupported")) throw error;
  }
}

export async function branchWork(
  { here, backend, open, env }: { here: Repository; backend: Backend; open: Driver["open"]; env: Environment },
  name: string,
  base: string,
): Promise<BranchWork | undefined> {
  const tip = await branchTip(backend, name);
  const folder = tip === undefined ? realPathOf(resolveFrom(`${here.top}/${here.prefix}`, name)) : undefined;
  const inProject = (paths: ReadonlyArray<string>) => paths.map((path) => toProject(here, path)).sort();
  const workAt = async (branch: string | null, sha: string, uncommitted: ReadonlyArray<string> | undefined) => {
    const committed = await backend.changedSinceFork(sha, base);
    if (committed === undefined) {
      const message = `${branch ?? name} has no commit in common with its base`;
      throw new GitFailed({ code: "git-no-merge-base", message, hint: "In a shallow clone: git fetch --unshallow" });
    }
    return { branch, sha, committed: inProject(committed), uncommitted: uncommitted && inProject(uncommitted) };
  };
  if (tip === undefined && folder === undefined) return undefined;

  const worktrees = worktreesOf(here, env);
  for (const worktree of worktrees) {
    const { top } = worktree;
    if (folder !== undefined && ![top, `${top}/${here.prefix}`].includes(folder)) continue;
    const there = worktree === here ? backend : await openIfSupported(open, worktree);
    const { ref, sha } = await there?.head() ?? { ref: headRef(worktree), sha: undefined };
    if (folder === undefined && ref !== `refs/heads/${name}`) continue;
    const commit = sha ?? (ref === "HEAD" ? readText(`${worktree.gitDir}/HEAD`)?.trim() : await backend.resolve(ref));
    if (!commit) return undefined;
    // A worktree kept inside another shows there as one untracked path.
    const dirty = (await there?.status(""))?.map(({ path }) => path)
      .filter((path) => !worktrees.some((other) => other.top === `${top}/${path}`));
    return workAt(branchOf(ref), commit, dirty);
  }
  return tip === undefined ? undefined : workAt(name, tip, []);
}
