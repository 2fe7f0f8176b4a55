// The answers of since.ts for many starts, from one walk. Each start's commits are the newest so many of one lineage.
import type { Start } from "../../domain/proof/snapshot.ts";
import type { Sift, WalkMemory } from "../../services/git.ts";
import type { ChangedPaths } from "../../services/product.ts";
import type { Backend } from "./backend.ts";
import { isFullId } from "./head.ts";
import { Lineage } from "./lineage.ts";
import { fromProject, type Repository } from "./repository.ts";
import { mergesOfWork } from "./merges.ts";
import { unmarked } from "./since.ts";
import { shallowEdges } from "./shallow.ts";

/** `undefined` is the answer for a start that was not among those given. */
export interface Walk {
  readonly changedSince: (start: Start, sift: Sift) => ChangedPaths | undefined;
  readonly baseOf: (start: Start) => string | null | undefined;
  /** Reads each version of a file once, however many commits hold it. */
  readonly filesAt: Backend["filesAt"];
}

interface Reach {
  /** How many commits are the task's. */
  readonly count: number;
  /** The oldest of them, if it holds the marker. */
  readonly first?: string | undefined;
}

const keyOf = (start: Start): string => JSON.stringify(start);

async function reachesOf(lineage: Lineage, starts: ReadonlyArray<Start>): Promise<Map<string, Reach>> {
  const { backend, tip, commits } = lineage;
  const reaches = new Map<string, Reach>();
  const marked = await lineage.findMarkers(starts);
  for (const [start, place] of marked) reaches.set(keyOf(start), { count: place + 1, first: commits[place]?.sha });

  const others = starts.filter((start) => !marked.has(start));
  const bases = [...new Set(others.map(({ base }) => base ?? "").filter(isFullId))];
  const located = bases.length === 0 ? new Map() : await backend.locate(bases, tip);
  const counts = new Map<string, number>();
  for (const start of others) {
    const stretch = await unmarked({ locate: () => Promise.resolve(located) }, tip, start);
    const { after = "" } = stretch;
    while (after !== "" && lineage.placeOf(after) === undefined && await lineage.extend());
    const key = JSON.stringify(stretch);
    const count = lineage.placeOf(after) ?? counts.get(key) ?? (await backend.firstParents(tip, stretch)).length;
    counts.set(key, count);
    reaches.set(keyOf(start), { count });
    while (commits.length < count && await lineage.extend());
  }
  return reaches;
}

export async function walk(
  repository: Repository,
  backend: Backend,
  starts: ReadonlyArray<Start>,
  memory?: WalkMemory,
) {
  const tip = (await backend.head()).sha;
  if (tip === null) return undefined;
  const lineage = new Lineage(repository, backend, tip, memory);
  const reaches = await reachesOf(lineage, starts);
  const commits = lineage.commits.slice(0, [...reaches.values()].reduce((most, { count }) => Math.max(most, count), 0));
  await lineage.summarize(commits.length);
  const mergesFor = await mergesOfWork(repository, backend, commits, [...reaches.values()].map(({ first }) => first));
  const edges = shallowEdges(repository);
  const edge = commits.findIndex(({ sha }) => edges.has(sha));

  const sifted = new WeakMap<Sift, ReturnType<typeof siftedBy>>();
  function siftedBy(sift: Sift) {
    const changes = commits.map((_, place) => place === edge ? [] : sift(lineage.changes[place] ?? []));
    const newest = new Map<string, number>();
    commits.forEach(({ parents }, place) => {
      if (parents.length < 2) { for (const path of changes[place] ?? []) newest.getOrInsert(path, place); }
    });
    return { changes, newest, all: [...new Set(changes.flat())].sort() };
  }

  const texts = new Map<string, string | undefined>();
  const answers: Walk = {
    changedSince(start, sift) {
      const reach = reaches.get(keyOf(start));
      if (reach === undefined) return undefined;
      const { count, first } = reach;
      const { changes, newest, all } = sifted.getOrInsertComputed(sift, siftedBy);
      const merges = mergesFor(first).map((sha) => lineage.placeOf(sha) ?? count).filter((place) => place < count);
      const merged = new Set((first ? [...merges, count - 1] : merges).flatMap((place) => changes[place] ?? []));
      const paths = all.filter((path) => (newest.get(path) ?? count) < count || merged.has(path));
      return { paths, complete: edge < 0 || edge >= count };
    },

    baseOf(start) {
      const count = reaches.get(keyOf(start))?.count;
      return count === undefined ? undefined : count === 0 ? tip : commits[count - 1]?.parents[0] ?? null;
    },

    async filesAt(files) {
      const named = files.map(({ sha, path }) => ({ sha: lineage.newestAlike(sha, path), path }))
        .map((file) => [`${file.sha}:${file.path}`, file] as const);
      const unread = [...new Map(named.filter(([name]) => !texts.has(name)))];
      const wanted = unread.map(([, { sha, path }]) => ({ sha, path: fromProject(repository, path) }));
      const read = wanted.length === 0 ? [] : await backend.filesAt(wanted);
      unread.forEach(([name], at) => texts.set(name, read[at]));
      return named.map(([name]) => texts.get(name));
    },
  };
  return answers;
}
