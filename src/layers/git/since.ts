import type { Start } from "../../domain/proof/snapshot.ts";
import type { Sift } from "../../services/git.ts";
import type { ChangedPaths } from "../../services/product.ts";
import type { Backend, Stretch } from "./backend.ts";
import { isFullId } from "./head.ts";
import { mergesOfWork } from "./merges.ts";
import { fromProject, type Repository, toProject } from "./repository.ts";
import { shallowEdges } from "./shallow.ts";

export async function changedSince(
  repository: Repository,
  backend: Backend,
  start: Start,
  sift: Sift = (paths) => paths,
  unwanted: ReadonlyArray<string> = [],
): Promise<ChangedPaths> {
  const tip = (await backend.head()).sha;
  if (tip === null) return { paths: [], complete: true };
  const first = await markedCommit(repository, backend, tip, start);
  const commits = first === tip
    ? []
    : await backend.firstParents(tip, first === undefined ? await unmarked(backend, tip, start) : { after: first });
  // The first commit counts even as a merge: it may be the one that brought the task's work in.
  const shas = [
    ...commits.filter(({ parents }) => parents.length < 2).map(({ sha }) => sha),
    ...(await mergesOfWork(repository, backend, commits, [first]))(first),
    ...(first ? [first] : []),
  ];

  const edges = shallowEdges(repository);
  const known = shas.filter((sha) => !edges.has(sha));
  const folders = unwanted.map((folder) => fromProject(repository, folder));
  const summaries = known.length === 0 ? [] : [...(await backend.summarize(known, folders)).values()];
  return {
    paths: [...new Set(summaries.flatMap(({ paths }) => sift(paths.map((path) => toProject(repository, path)))))]
      .sort(),
    complete: known.length === shas.length && !commits.some(({ sha }) => edges.has(sha)),
  };
}

/** The first-parent commit since which a file has held `text`, at one of its `paths`; `undefined` if it does not at `tip`. */
async function introducing(
  backend: Backend,
  tip: string,
  paths: ReadonlyArray<string>,
  text: string,
): Promise<string | undefined> {
  let found: string | undefined;
  for (let sha: string | undefined = tip; sha !== undefined;) {
    const at: string = sha;
    const contents = await backend.filesAt(paths.map((path) => ({ sha: at, path })));
    const path = paths.find((_, index) => contents[index]?.includes(text));
    if (path === undefined) break;
    // This may be a commit that only repeated the text, so its parent is asked too.
    const recount = await backend.lastRecount(sha, path, text);
    found = recount.sha;
    sha = recount.parent;
  }
  return found;
}

export async function unmarked(backend: Pick<Backend, "locate">, tip: string, { base, time }: Start): Promise<Stretch> {
  if (base === null) return {};
  const isAncestor = base === tip || (isFullId(base) && (await backend.locate([base], tip)).get(base)?.reachable);
  return isAncestor ? { after: base } : { second: Math.floor(time.getTime() / 1000) || 0 };
}

export async function baseOf(repository: Repository, backend: Backend, start: Start): Promise<string | null> {
  const tip = (await backend.head()).sha;
  if (tip === null) return null;
  const oldest = await markedCommit(repository, backend, tip, start) ??
    (await backend.firstParents(tip, await unmarked(backend, tip, start))).at(-1)?.sha;
  return oldest === undefined ? tip : (await backend.firstParents(oldest, { most: 2 }))[1]?.sha ?? null;
}

export const homesOf = (repository: Repository, { marker }: Start): Array<string> =>
  [marker?.path, marker?.formerPath].flatMap((path) => path ? [fromProject(repository, path)] : []);

async function markedCommit(repository: Repository, backend: Backend, tip: string, start: Start) {
  const text = start.marker?.text;
  return text ? await introducing(backend, tip, homesOf(repository, start), text) : undefined;
}
