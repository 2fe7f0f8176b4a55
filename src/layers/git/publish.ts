import type { PreparedCommit, Publication } from "../../services/git.ts";
import type { Backend } from "./backend.ts";
import { asFailure } from "./failure.ts";
import { outwaitingLocks } from "./locks.ts";
import { fromProject, type Repository } from "./repository.ts";

async function advance(backend: Backend, commit: PreparedCommit): Promise<boolean> {
  const { sha, ref, base, message } = commit;
  const locateFrom = async (tip: string | null) => (await backend.locate([sha], tip)).get(sha);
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
}

/** Git shifts every later entry at each one. In this order a folder that moves does not shift itself, file by file. */
function indexEntries(repository: Repository, { index }: PreparedCommit): PreparedCommit["index"] {
  const [gone, kept] = [index.filter(({ blob }) => blob === null), index.filter(({ blob }) => blob !== null)];
  return [...gone.toReversed(), ...kept].map((entry) => ({ ...entry, path: fromProject(repository, entry.path) }));
}

/** The ref moves under the lock of the index. Someone who committed between the two would revert the change. */
export async function publish(repository: Repository, backend: Backend, commit: PreparedCommit): Promise<Publication> {
  const inRepository = { ...commit, index: indexEntries(repository, commit) };
  let stands: boolean | undefined;
  // HEAD is asked for on each attempt, because whoever held a lock may have been moving it.
  const becomeHead = async () =>
    (stands ??= await advance(backend, commit)) && (await backend.head()).sha === commit.sha;
  try {
    await outwaitingLocks(() => backend.updateIndex(inRepository, becomeHead));
    return { stands: stands === true };
  } catch (error) {
    if (stands === undefined) throw error;
    return { stands, indexFailure: asFailure(error) };
  }
}
