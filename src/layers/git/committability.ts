import type { Committability } from "../../services/git.ts";
import type { Backend, Environment } from "./backend.ts";
import type { Config } from "./config.ts";
import { exists, readText } from "../files.ts";
import { busy } from "./failure.ts";
import { headRef, refFile } from "./head.ts";
import { findSigners, requireSigners } from "./identity.ts";
import { lockHeld, outwaitingLocks } from "./locks.ts";
import type { Repository } from "./repository.ts";

/** What each unfinished command leaves in the Git folder. A rebase comes first, since it may be merging or picking. */
const MARKERS = [
  ["rebase-apply/applying", "am"],
  ["rebase-apply", "rebase"],
  ["rebase-merge", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
] as const;

export async function committability(
  repository: Repository,
  backend: Backend,
  reading: Promise<Config>,
  env: Environment,
): Promise<Committability> {
  const config = await reading;
  if (![repository.gitDir, `${repository.commonDir}/objects`].every(isWritable)) return "read-only-git";

  const command = await unfinishedCommand(repository, backend);
  if (command !== undefined) {
    throw busy(`git ${command} is in progress`, `Finish it with: git ${command} --continue (or --abort)`);
  }
  // Git leaves out the settings of a repository that it does not trust, and says so only when asked to use it.
  if (findSigners(config, env) === undefined) await backend.resolve("HEAD");
  requireSigners(config, env);
  const locked = [`${repository.gitDir}/index`, refFile(repository, "HEAD"), refFile(repository, headRef(repository))];
  await outwaitingLocks(() => {
    backend.releaseAbandonedLocks?.();
    const held = locked.map((file) => `${file}.lock`).find(exists);
    if (held !== undefined) throw lockHeld(held);
  });
  return "ready";
}

async function unfinishedCommand({ gitDir }: Repository, backend: Backend): Promise<string | undefined> {
  const reftable = exists(`${gitDir}/reftable`);
  for (const [marker, command] of MARKERS) {
    if (exists(`${gitDir}/${marker}`)) return command;
    if (reftable && marker.endsWith("_HEAD") && await backend.resolve(marker) !== null) return command;
  }
  // Between two commits of a series, only the list of what remains is there.
  const todo = readText(`${gitDir}/sequencer/todo`);
  return todo === undefined ? undefined : todo.startsWith("revert") ? "revert" : "cherry-pick";
}

/** Only trying tells: mounts and sandboxes forbid what the permission bits allow. */
function isWritable(dir: string): boolean {
  try {
    Deno.removeSync(Deno.makeTempFileSync({ dir, prefix: "tmp_harness_" }));
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied || /read-only/i.test(String(error))) return false;
    throw error;
  }
}
