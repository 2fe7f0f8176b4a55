import { isWithin } from "../../../domain/project/paths.ts";
import type { Entry, Environment, Objects } from "../backend.ts";
import { decode, encode } from "../bytes.ts";
import type { Repository } from "../repository.ts";
import type { Database } from "./database.ts";
import type { Index, IndexEntry } from "./index_file.ts";
import { requirePlainFolders } from "./plain.ts";
import { stamp } from "./stamp.ts";
import type { WorkTree } from "./work_tree.ts";

export const entriesUnder = (index: Index, paths: ReadonlyArray<string>): Array<IndexEntry> =>
  index.entries.filter((entry) => paths.some((path) => isWithin(entry.path, path)));

export const isomorphicObjects = (
  repository: Repository,
  database: Database,
  index: Index,
  workTree: WorkTree,
  env: Environment,
): Objects => ({
  read: database.read,

  list(paths) {
    const staged = new Map(entriesUnder(index, paths).map((entry) => [entry.path, entry]));
    const untracked = workTree.unignored(paths).filter((path) => !staged.has(path) && !path.endsWith("/"));
    requirePlainFolders(repository, [...staged.keys(), ...untracked]);
    const unmerged = [...staged.values()].filter(({ stage }) => stage > 0).map(({ path }) => path);
    return Promise.resolve({ staged, unmerged, sparse: new Set<string>(), untracked });
  },

  async storeFiles(paths) {
    const modes = new Map(index.entries.map(({ path, mode }) => [path, mode]));
    const stored = new Map<string, Entry>();
    for (const path of paths) {
      const info = Deno.lstatSync(`${repository.top}/${path}`);
      const id = await database.write("blob", workTree.contentOf(path, info));
      stored.set(path, { mode: workTree.modeOf(info, modes.get(path)), id });
    }
    return stored;
  },

  async storeEdit(_path, blob, edit) {
    const text = edit(blob === undefined ? undefined : decode(await database.read(blob)));
    return text === undefined ? undefined : database.write("blob", encode(text));
  },

  storeTree: (tree) => database.write("tree", tree),

  // isomorphic-git's `writeCommit` would tidy the message.
  storeCommit({ tree, parent, author, committer, message }) {
    const header = [
      `tree ${tree}`,
      ...(parent === null ? [] : [`parent ${parent}`]),
      `author ${stamp(author, env.GIT_AUTHOR_DATE)}`,
      `committer ${stamp(committer, env.GIT_COMMITTER_DATE)}`,
    ];
    return database.write("commit", encode(`${header.join("\n")}\n\n${message}`));
  },

  [Symbol.asyncDispose]: () => Promise.resolve(),
});
