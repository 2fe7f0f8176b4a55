import type { PreparedCommit, Publication } from "../../services/git.ts";
import type { Backend } from "./backend.ts";
import { asFailure } from "./failure.ts";
import { outwaitingLocks } from "./locks.ts";
import { fromProject, type Repository } from "./repository.ts";

function advance(backend: Backend, commit: PreparedCommit): Promise<boolean> {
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

/** Git shifts every later entry at each one. In this order a folder that moves does not shift itself, file by file. */
function indexEntries(repository: Repository, { index }: PreparedCommit): PreparedCommit["index"] {
  const [gone, kept] = [index.filter(({ blob }) => blob === null), index.filter(({ blob }) => blob !== null)];
  return [...gone.toReversed(), ...kept].map((entry) => ({ ...entry, path: fromProject(repository, entry.path) }));
}

/** The index is locked and loaded while the ref moves, and changes only once it has. */
export async function publish(repository: Repository, backend: Backend, commit: PreparedCommit): Promise<Publication> {
  const advancing = advance(backend, commit);
  // Asked on each attempt, because whoever held the lock may have been moving HEAD.
  const isHead = async () => await advancing.catch(() => false) && (await backend.head()).sha === commit.sha;
  const inRepository = { ...commit, index: indexEntries(repository, commit) };
  const indexFailure = await outwaitingLocks(() => backend.updateIndex(inRepository, isHead()))
    .then(() => undefined, asFailure);
  return { stands: await advancing, indexFailure };
}
