import { lstat, realPathOf } from "../files.ts";
import { type Backend, type Environment, Mode, sameEntry, type Survey } from "./backend.ts";
import { nameFromBinary } from "./bytes.ts";
import type { Head } from "./head.ts";
import { below, movedInto, only, recordOf, type Replacement, splice } from "./listing.ts";
import { findRepository, type Repository } from "./repository.ts";

const ATTEMPTS = 5;

/** A work tree with the repositories inside it. Paths are binary text, relative to its top. */
export interface Gathered {
  readonly head: Head;
  readonly listing: string;
  readonly dirty: ReadonlyArray<{ readonly path: string; readonly tracked: boolean }>;
  readonly nested: ReadonlyArray<string>;
}

type Open = (repository: Repository) => Backend | Promise<Backend>;

/** A checked-out repository is listed as its files, not its commit, so that committing in it changes nothing. */
export async function gather(
  repository: Repository,
  open: Open,
  env: Environment,
  skip: (path: string) => boolean,
  unwanted: ReadonlyArray<string> = [],
): Promise<Gathered> {
  const [head, { staged, suspects }] = await steadySurvey(repository, open, skip, unwanted);
  const inner = new Map<string, Gathered>();
  const worktrees = new Set<string>();
  await Promise.all(suspects.map(async ({ path, now, tracked }) => {
    if (now?.mode !== Mode.submodule) return;
    const top = `${repository.top}/${nameFromBinary(path)}`;
    if (!top.isWellFormed()) throw new Error(`the name of the repository at ${top} is not UTF-8`);
    const found = findRepository(top, env);
    if (found?.top !== top) return;
    // Agents keep their worktrees inside the main one. What is in them is another branch's work.
    if (!tracked && realPathOf(found.commonDir) === realPathOf(repository.commonDir)) worktrees.add(path);
    else inner.set(path, await gather(found, open, env, (name) => skip(`${path}/${name}`)));
  }));

  const replacements: Array<Replacement> = [];
  const dirty: Array<Gathered["dirty"][number]> = [];
  const nested: Array<string> = [];
  for (const { path, committed, now, tracked } of suspects) {
    if (worktrees.has(path)) continue;
    const child = inner.get(path);
    const entry = child === undefined ? now : { mode: Mode.submodule, id: child.head.sha ?? "" };
    if (!sameEntry(committed, entry)) dirty.push({ path, tracked });
    replacements.push({ ...only(path), records: child === undefined ? recordOf(path, now) : "" });
    if (child === undefined) continue;
    replacements.push({ ...below(path), records: movedInto(path, child.listing) });
    for (const file of child.dirty) dirty.push({ ...file, path: `${path}/${file.path}` });
    nested.push(path, ...child.nested.map((name) => `${path}/${name}`));
  }
  return { head, listing: splice(staged, replacements), dirty, nested };
}

/** A survey reads the index more than once, so one that overlaps someone's `git commit` could mix two states. */
async function steadySurvey(
  repository: Repository,
  open: Open,
  skip: (path: string) => boolean,
  unwanted: ReadonlyArray<string>,
): Promise<[Head, Survey]> {
  const version = () => {
    const info = lstat(`${repository.gitDir}/index`);
    return `${info?.ino} ${info?.mtime?.getTime()} ${info?.size}`;
  };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = version();
    const backend = await open(repository);
    const [survey, head] = await Promise.all([backend.survey(skip, unwanted), backend.head()]);
    if (version() === before) return [head, survey];
  }
  throw new Error("another process keeps changing its index");
}
