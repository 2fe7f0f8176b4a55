// What the checkout has done since it left another commit. It takes a fixed number of processes.
import { GitFailed } from "../../domain/errors.ts";
import { shellWord } from "../../domain/shell.ts";
import type { Divergence } from "../../services/git.ts";
import type { Backend } from "./backend.ts";
import { commitNamed } from "./named.ts";
import { type Repository, toProject } from "./repository.ts";
import { Trees } from "./trees.ts";
import { shallowEdges } from "./shallow.ts";

const DEEPEN = "Run git fetch --unshallow, or give actions/checkout fetch-depth: 0";

function historyOf(repository: Repository, backend: Backend, name: string) {
  const shallow = shallowEdges(repository).size > 0;
  return {
    async ref(): Promise<string> {
      const commit = /[\0\r\n]/.test(name) ? undefined : await commitNamed(backend, name);
      if (commit !== undefined) return commit.sha;
      throw new GitFailed({
        code: "unknown-ref",
        message: `${shellWord(name)} names no commit in this ${shallow ? "shallow " : ""}clone`,
        hint: `Name a branch, tag or commit that is fetched, such as origin/main${shallow ? `. ${DEEPEN}` : ""}`,
      });
    },
    async fork(tip: string | null, ref: string): Promise<string> {
      const fork = tip && await backend.mergeBase(tip, ref);
      if (fork) return fork;
      const [message, hint] = shallow
        ? [`This shallow clone ends before the commit at which HEAD left ${name}`, DEEPEN]
        : [`HEAD has no commit in common with ${name}`, "Name the branch that this one is to be merged into."];
      throw new GitFailed({ code: shallow ? "shallow-clone" : "git-no-merge-base", message, hint });
    },
  };
}

export async function divergence(repository: Repository, backend: Backend, name: string): Promise<Divergence> {
  const history = historyOf(repository, backend, name);
  const [ref, { sha }] = await Promise.all([history.ref(), backend.head()]);
  const base = await history.fork(sha, ref);
  const head = sha ?? base;

  // A host tests a pull request as a merge into its target. The tasks saw the branch alone, so that is what is judged.
  const [into, merged, ...more] = (await backend.firstParents(head, { most: 1 }))[0]?.parents ?? [];
  const tip = into === base && merged !== undefined && more.length === 0 ? merged : head;
  const fork = tip === head ? base : await history.fork(tip, ref);
  const commits = (await backend.firstParents(tip, { after: fork })).filter(({ parents }) => parents.length < 2);
  const summaries = await backend.summarize(commits.map(({ sha }) => sha));

  await using objects = backend.objects();
  const trees = new Trees(objects.read);
  const [atRef, atBase, atFork, atTip, atHead] = await Promise.all(
    [ref, base, fork, tip, head].map((commit) => trees.ofCommit(commit)),
  );
  const [changed, own, incoming] = await Promise.all([
    trees.diff(atBase, atHead),
    trees.diff(atFork, atTip),
    trees.diff(atTip, atHead),
  ]);
  // What the merge holds that neither side does is the branch's doing, unless Git alone would have made it so.
  const blended = new Set(incoming).intersection(new Set(changed));
  const handMade = tip === head ? [] : await backend.editedInMerge(head) ?? [...blended];
  const undone = new Set(incoming).difference(new Set(handMade));

  const inProject = (paths: Iterable<string>) => [...new Set(paths)].map((path) => toProject(repository, path)).sort();
  return {
    ref,
    base,
    changed: inProject([...changed, ...own, ...handMade]),
    visited: inProject([...summaries.values()].flatMap(({ paths }) => paths)),
    beforeMerge: new Map(
      await Promise.all(
        [...undone].map(async (path) => {
          const entry = (await trees.filesUnder(atTip, [path])).get(path);
          return [toProject(repository, path), entry] as const;
        }),
      ),
    ),
    filesAtRef: inProject((await trees.filesUnder(atRef, [""])).keys()),
  };
}
