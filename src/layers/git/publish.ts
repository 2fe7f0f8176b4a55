import type { PreparedCommit } from "../../services/git.ts";
import type { Backend } from "./backend.ts";
import { outwaitingLocks } from "./locks.ts";
import { fromProject, type Repository } from "./repository.ts";

export function advance(backend: Backend, commit: PreparedCommit): Promise<boolean> {
  const { sha, ref, base, message } = commit;
  const locateFrom = async (tip: string | null) => (await backend.locate([sha], tip)).get(sha);
  return outwaitingLocks(async () => {
    if (ref === "HEAD") {
      // A branch that was checked out since is not ours to move, or to leave.
      const head = await backend.head();
      if (head.ref !== ref) return (await locateFrom(head.sha))?.reachable ?? false;
    }
    try {
      await backend.updateRef(commit, `harness: ${message.split("\n", 1)[0]}`);
      return true;
    } catch (error) {
      const tip = await backend.resolve(ref);
      const located = await locateFrom(tip);
      if (located === undefined) return false; // Pruned while it lay unpublished.
      if (tip === base) throw error;
      return located.reachable;
    }
  });
}

export function syncIndex(repository: Repository, backend: Backend, commit: PreparedCommit): Promise<void> {
  // Git shifts every later entry at each one. In this order a folder that moves does not shift itself, file by file.
  const gone = commit.index.filter(({ blob }) => blob === null);
  const kept = commit.index.filter(({ blob }) => blob !== null);
  const entries = [...gone.toReversed(), ...kept].map((entry) => ({
    ...entry,
    path: fromProject(repository, entry.path),
  }));
  return outwaitingLocks(async () => {
    // Asked on each attempt, because whoever held the lock may have been moving HEAD.
    if ((await backend.head()).sha === commit.sha) await backend.updateIndex(entries);
  });
}
