import type { CommitSummary } from "../../../services/git.ts";
import { type Descent, type History, Mode } from "../backend.ts";
import { decode } from "../bytes.ts";
import { Trees } from "../trees.ts";
import type { Database } from "./database.ts";
import { shallowEdges } from "../shallow.ts";

export function history(database: Database, gitDir: string): History {
  const trees = new Trees(database.read);

  /** `undefined` for what is not a commit, or is beyond the edge of a shallow clone. */
  const commitAt = async (sha: string | undefined) => {
    const bytes = sha === undefined ? undefined : await database.find(sha, "commit");
    if (bytes === undefined) return undefined;
    const [header = "", ...paragraphs] = decode(bytes).split(/\n{2,}/);
    const ids = (field: string) => header.match(new RegExp(`(?<=^${field} )\\w+`, "gm")) ?? [];
    return {
      tree: ids("tree")[0],
      parents: ids("parent"),
      second: Number(/^committer .* (\d+) \S+$/m.exec(header)?.[1]),
      subject: paragraphs[0]?.trimEnd().replace(/\s*\n/g, " "),
    };
  };

  /** A commit, then what it descends from by the parents that `follow` picks. A missing one is damage. */
  async function* lineage(tip: string, follow: (parents: ReadonlyArray<string>) => ReadonlyArray<string>) {
    const edges = shallowEdges({ commonDir: gitDir });
    const shas = new Set([tip]);
    for (const sha of shas) {
      const commit = await commitAt(sha);
      if (commit === undefined) throw new Error(`commit ${sha} is missing`);
      const parents = edges.has(sha) ? [] : commit.parents;
      yield { ...commit, sha, parents };
      for (const parent of follow(parents)) shas.add(parent);
    }
  }

  const firstOnly = (parents: ReadonlyArray<string>) => parents.slice(0, 1);

  const textAt = async (tree: string | undefined, path: string) => {
    const entry = await trees.entryAt(tree, path);
    const isFile = entry !== undefined && entry.mode !== Mode.folder && entry.mode !== Mode.submodule;
    return isFile ? decode(await database.read(entry.id)) : undefined;
  };

  const commitNamed = async (id: string) => {
    const candidates = await database.expand(id);
    const commits = await Promise.all(candidates.map(commitAt));
    const shas = candidates.filter((_, at) => commits[at] !== undefined);
    return shas.length === 1 ? shas[0] : undefined;
  };

  async function mergeBase(tip: string, base: string): Promise<string | undefined> {
    const inBase = new Set<string>();
    for await (const { sha } of lineage(base, (all) => all)) inBase.add(sha);
    const forks = new Set(inBase.has(tip) ? [tip] : []);
    for await (const { parents } of lineage(tip, (all) => all.filter((sha) => !inBase.has(sha)))) {
      for (const sha of parents) if (inBase.has(sha) && !inBase.has(tip)) forks.add(sha);
    }
    // A branch that took its base in along the way meets it more than once, and the latest meeting counts.
    for (const fork of forks) {
      if (forks.size === 1) break;
      for await (const { sha } of lineage(fork, (all) => all)) if (sha !== fork) forks.delete(sha);
    }
    return [...forks][0];
  }

  return {
    mergeBase,

    editedInMerge: () => Promise.resolve(undefined),

    async locate(ids, tip) {
      const found = new Map<string, string>();
      for (const id of ids) {
        const sha = await commitNamed(id);
        if (sha !== undefined) found.set(id, sha);
      }
      const unreached = new Set(found.values());
      const ancestors = new Set(tip === null ? [] : [tip]);
      for (const sha of ancestors) {
        unreached.delete(sha);
        if (unreached.size === 0) break;
        for (const parent of (await commitAt(sha))?.parents ?? []) ancestors.add(parent);
      }
      return new Map([...found].map(([id, sha]) => [id, { sha, reachable: !unreached.has(sha) }]));
    },

    async summarize(shas) {
      const summaries = new Map<string, CommitSummary>();
      for (const sha of shas) {
        const commit = await commitAt(sha);
        if (commit === undefined) continue;
        const parent = await commitAt(commit.parents[0]);
        summaries.set(sha, { subject: commit.subject ?? "", paths: await trees.diff(parent?.tree, commit.tree) });
      }
      return summaries;
    },

    async firstParents(tip, { after, second = 0, most }) {
      const commits = new Map<string, Descent>();
      for await (const { sha, parents, ...commit } of lineage(tip, firstOnly)) {
        if (sha === after || commit.second < second || commits.size === most) return [...commits.values()];
        commits.set(sha, { sha, parents });
      }
      // `after` came in through a merge.
      if (after !== undefined) { for await (const { sha } of lineage(after, (all) => all)) commits.delete(sha); }
      return [...commits.values()];
    },

    async lastRecount(tip, path, text) {
      let later: { sha: string; count: number } | undefined;
      for await (const { sha, tree } of lineage(tip, firstOnly)) {
        const count = (await textAt(tree, path) ?? "").split(text).length;
        if (later !== undefined && count !== later.count) return { sha: later.sha, parent: sha };
        later = { sha, count };
      }
      return { sha: later?.sha ?? tip, parent: undefined };
    },

    async lastHolding(tip, path, text) {
      for await (const { sha, tree } of lineage(tip, (all) => all)) {
        if ((await textAt(tree, path))?.includes(text)) return sha;
      }
    },

    async changedSinceFork(tip, base) {
      const fork = await mergeBase(tip, base);
      return fork === undefined ? undefined : trees.diff((await commitAt(fork))?.tree, (await commitAt(tip))?.tree);
    },

    async filesAt(files) {
      const texts: Array<string | undefined> = [];
      for (const { sha, path } of files) {
        texts.push(await textAt((await commitAt(await commitNamed(sha)))?.tree, path));
      }
      return texts;
    },
  };
}
