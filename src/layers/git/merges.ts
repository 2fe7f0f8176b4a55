// Telling a merge that brings in a task's own work from one that only catches up with other people's.
import type { Backend, Descent } from "./backend.ts";
import { REMOTES, sharedBranches } from "./head.ts";
import type { Repository } from "./repository.ts";

/** Each merge costs a walk through history, so only the latest are asked about. */
const MOST_MERGES = 16;

/** What Git and hosts call a merge of a shared branch, or a pull into a branch from its own remote. */
const catchingUp = (bases: ReadonlyArray<string>): RegExp =>
  new RegExp(
    `^Merge (?:(?:remote-tracking )?branch '(?:(?:refs/)?(?:remotes/)?(?:${REMOTES.join("|")})/)?(?:${
      bases.map(RegExp.escape).join("|")
    })'|branch '([^']+)' of .* into \\1$)`,
  );

/** The commits that the shared branches themselves went through after `fork`, rather than merged. */
async function mainlines(backend: Backend, bases: ReadonlyArray<string>, fork: string): Promise<Set<string>> {
  const refs = bases.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  const tips = new Set(await Promise.all(refs.map((ref) => backend.resolve(ref))));
  const lines = await Promise.all([...tips].map((tip) => tip ? backend.firstParents(tip, { after: fork }) : []));
  return new Set(lines.flat().map(({ sha }) => sha));
}

/**
 * The merges that bring in a branch which left after the `first` commit, or that could have been a fast-forward. Any
 * other merge only catches up with work that began elsewhere. So does a merge of main, even if the task began there.
 * History has the same shape then as for the task's own side branch, and only names tell the two apart.
 * It answers for each of `firsts`.
 */
export async function mergesOfWork(
  repository: Repository,
  backend: Backend,
  commits: ReadonlyArray<Descent>,
  firsts: ReadonlyArray<string | undefined>,
): Promise<(first: string | undefined) => Array<string>> {
  const merges = commits.filter(({ parents }) => parents.length > 1).slice(0, MOST_MERGES);
  const found = await Promise.all(merges.map(async ({ sha, parents: [own = "", ...merged] }) => {
    const forks = [...new Set(firsts.map((first) => first ?? own))];
    return { sha, own, merged, located: await Promise.all(merged.map((tip) => backend.locate(forks, tip))) };
  }));
  const follows = ({ own, located }: typeof found[number], first: string | undefined): boolean =>
    located.some((commits) => commits.get(first ?? own)?.reachable);
  const candidates = found.filter((merge) => firsts.some((first) => follows(merge, first)));
  const oldest = candidates.at(-1);
  if (oldest === undefined) return () => [];
  const bases = sharedBranches(repository);
  const [summaries, shared] = await Promise.all([
    backend.summarize(candidates.map(({ sha }) => sha)),
    mainlines(backend, bases, oldest.own),
  ]);
  const subject = catchingUp(bases);
  const ofWork = candidates.filter(({ sha, merged }) =>
    !subject.test(summaries.get(sha)?.subject ?? "") && !merged.every((tip) => shared.has(tip))
  );
  return (first) => ofWork.filter((merge) => follows(merge, first)).map(({ sha }) => sha);
}
