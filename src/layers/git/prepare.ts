import { compareText, parentOf } from "../../domain/project/paths.ts";
import type { CommitRequest, PreparedCommit, SharedEdit } from "../../services/git.ts";
import { type Backend, type Entry, type Environment, Mode, type Objects, sameEntry } from "./backend.ts";
import { decode } from "./bytes.ts";
import { type Config, isOn } from "./config.ts";
import { lstat } from "../files.ts";
import { busy } from "./failure.ts";
import { requireSigners } from "./identity.ts";
import { fromProject, type Repository, toProject } from "./repository.ts";
import { Trees } from "./trees.ts";

/** One path in the commit and in the index. */
interface Versions {
  readonly committed: Entry | undefined;
  readonly staged: Entry | undefined;
}

export async function prepare(
  repository: Repository,
  backend: Backend,
  config: Config,
  env: Environment,
  { message, after, ...request }: CommitRequest,
): Promise<PreparedCommit | undefined> {
  const signers = requireSigners(config, env);
  const shared = new Map(request.shared.map((edit) => [fromProject(repository, edit.path), edit]));
  const paths = [...request.paths.map((path) => fromProject(repository, path)), ...shared.keys()];
  if (paths.length === 0) return undefined;
  const index = new Map(
    after?.index.map(({ path, mode, blob }) => [
      fromProject(repository, path),
      blob === null ? undefined : { mode, id: blob },
    ]),
  );

  const head = after ?? await backend.head();
  await using objects = backend.objects();
  const trees = new Trees(objects.read);
  // With few cores a process is slow to start while another is busy, so the one that mostly waits goes first.
  const [{ tree, files }, listing] = await Promise.all([
    trees.ofCommit(head.sha).then(async (tree) => ({ tree, files: await trees.filesUnder(tree, paths) })),
    Promise.try(() => objects.list(paths)),
  ]);
  const [conflict] = listing.unmerged.map((path) => toProject(repository, path));
  if (conflict !== undefined) {
    throw busy(
      `${conflict} has an unresolved conflict`,
      `Resolve it, then run: git add -- ${JSON.stringify(conflict)}`,
    );
  }
  const current = (path: string): Versions => ({
    committed: files.get(path),
    staged: index.has(path) ? index.get(path) : listing.staged.get(path),
  });

  const unignored = new Set([...listing.staged.keys(), ...listing.untracked]);
  const kept = new Set([...unignored].map(parentOf));
  for (const path of request.essential?.map((path) => fromProject(repository, path)) ?? []) {
    if (kept.has(parentOf(path)) && lstat(`${repository.top}/${path}`)?.isFile) unignored.add(path);
  }
  const wanted = new Map<string, Versions>();
  const fromDisk: Array<string> = [];
  for (const path of new Set([...unignored, ...files.keys()])) {
    const now = current(path);
    if ((now.staged ?? now.committed)?.mode === Mode.submodule) continue;
    const onDisk = lstat(`${repository.top}/${path}`);
    const present = unignored.has(path) && onDisk?.isDirectory === false;
    const edit = shared.get(path);
    if (edit === undefined) {
      if (present) fromDisk.push(path);
      else if (!listing.sparse.has(path)) wanted.set(path, { committed: undefined, staged: undefined });
    } else if (unignored.has(path) && !onDisk?.isSymlink) {
      if (present && await wasClean(objects, now, edit)) fromDisk.push(path);
      else wanted.set(path, await replay(objects, path, now, edit));
    }
  }
  for (const [path, stored] of await objects.storeFiles(fromDisk)) {
    // A shared file's mode is not part of the tool's edit.
    const entry = { ...stored, mode: (shared.has(path) && files.get(path)?.mode) || stored.mode };
    wanted.set(path, { committed: entry, staged: entry });
  }

  const edits = new Map<string, Entry | undefined>();
  for (const [path, { committed, staged }] of wanted) {
    if (!sameEntry(committed, current(path).committed)) edits.set(path, committed);
    if (edits.has(path) || !sameEntry(staged, current(path).staged)) index.set(path, staged);
  }
  if (edits.size === 0) return undefined;

  const sha = await objects.storeCommit({
    ...signers,
    tree: await trees.edit(tree, edits, objects.storeTree),
    parent: head.sha,
    message: message.endsWith("\n") ? message : `${message}\n`,
    signed: isOn(config, "commit.gpgsign"),
  });
  return {
    sha,
    ref: head.ref,
    base: after === undefined ? head.sha : after.base,
    message,
    index: [...index].sort(([a], [b]) => compareText(a, b)).map(([path, entry]) => ({
      path: toProject(repository, path),
      mode: entry?.mode ?? Mode.file,
      blob: entry?.id ?? null,
    })),
  };
}

/** Whether the file provably held nothing of the user's, so that it can be committed as it is. */
async function wasClean(objects: Objects, { committed, staged }: Versions, { before }: SharedEdit): Promise<boolean> {
  return sameEntry(committed, staged) && before === (committed && decode(await objects.read(committed.id)));
}

/** Makes the tool's edit in each stored version, which leaves the user's edits staged or unstaged as they were. */
async function replay(objects: Objects, path: string, now: Versions, { edit }: SharedEdit): Promise<Versions> {
  const edited = async (entry: Entry | undefined) => {
    if (entry?.mode === Mode.link) return entry;
    const id = await objects.storeEdit(path, entry?.id, edit);
    return id === undefined ? entry : { mode: entry?.mode ?? Mode.file, id };
  };
  const committed = await edited(now.committed);
  return { committed, staged: sameEntry(now.committed, now.staged) ? committed : await edited(now.staged) };
}
