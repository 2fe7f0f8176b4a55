// Git for machines without it. Loaded only there, and only for plain repositories.
import { init } from "isomorphic-git";
import { parentOf } from "../../../domain/project/paths.ts";
import type { PreparedCommit } from "../../../services/git.ts";
import type { Backend, Driver, Environment } from "../backend.ts";
import { encode } from "../bytes.ts";
import { isOn } from "../config.ts";
import { exists } from "../../files.ts";
import { headRef } from "../head.ts";
import { findSigners } from "../identity.ts";
import type { Repository } from "../repository.ts";
import { Trees } from "../trees.ts";
import { readConfig } from "./config_files.ts";
import { Database } from "./database.ts";
import { history } from "./history.ts";
import { editedIndex, readIndex } from "./index_file.ts";
import { releaseAbandonedLocks, replaceLocked } from "./lock_files.ts";
import { fs } from "./node_fs.ts";
import { entriesUnder, isomorphicObjects } from "./objects.ts";
import { requirePlainEntries, requirePlainSettings } from "./plain.ts";
import { stamp } from "./stamp.ts";
import { status } from "./status.ts";
import { survey } from "./survey.ts";
import { WorkTree } from "./work_tree.ts";

export function isomorphicDriver(env: Environment): Driver {
  const packs = {};
  return {
    init: (folder) => create(folder, env),
    config: (repository) => Promise.resolve().then(() => readConfig(repository, env)),
    open: (repository) => open(repository, new Database(repository.gitDir, packs), env),
  };
}

async function create(dir: string, env: Environment): Promise<void> {
  const final = `${dir}/.git`;
  if (exists(`${final}/config`)) return;
  // Made aside and moved into place, because half a repository, left by a crash, would pass for a damaged one.
  const gitdir = exists(final) ? final : `${final}.harness-tmp`;
  const defaultBranch = readConfig(undefined, env).get("init.defaultbranch");
  // isomorphic-git's own config is meant for a browser: no modes, no links and no case.
  await init({ fs, dir, gitdir, defaultBranch, noConfig: true });
  const posix = Deno.build.os !== "windows";
  const core = { repositoryformatversion: 0, filemode: posix, symlinks: posix, ignorecase: exists(`${gitdir}/head`) };
  const lines = Object.entries(core).map(([key, value]) => `\t${key} = ${value}\n`);
  await Deno.writeTextFile(`${gitdir}/config`, `[core]\n${lines.join("")}`);
  if (gitdir !== final) await Deno.rename(gitdir, final);
}

async function open(repository: Repository, database: Database, env: Environment): Promise<Backend> {
  const { gitDir } = repository;
  const config = readConfig(repository, env);
  requirePlainSettings(repository, config, env);
  const index = await readIndex(`${gitDir}/index`);
  requirePlainEntries(repository, index);
  const workTree = new WorkTree(repository, config, env);

  const head = async () => {
    const ref = headRef(repository);
    return { ref, sha: await database.resolve(ref) };
  };

  const committedIn = async (folder: string) => {
    const trees = new Trees(database.read);
    return trees.filesUnder(await trees.ofCommit((await head()).sha), [folder]);
  };

  const appendToReflogs = ({ ref, base, sha }: PreparedCommit, reason: string) => {
    const committer = findSigners(config, env)?.committer;
    if (committer === undefined || !isOn(config, "core.logallrefupdates", true)) return;
    const line = `${base ?? "0".repeat(sha.length)} ${sha} ${stamp(committer, env.GIT_COMMITTER_DATE)}\t${reason}\n`;
    for (const name of new Set(headRef(repository) === ref ? [ref, "HEAD"] : [ref])) {
      Deno.mkdirSync(parentOf(`${gitDir}/logs/${name}`), { recursive: true });
      Deno.writeTextFileSync(`${gitDir}/logs/${name}`, line, { append: true });
    }
  };

  return {
    ...history(database, gitDir),
    head,
    resolve: (ref) => database.resolve(ref),

    status: async (folder) => status(folder, await committedIn(folder), index, workTree),
    survey: async (skip) => survey(repository, await committedIn(""), index, workTree, skip),

    tracked: (paths) => Promise.resolve(entriesUnder(index, paths).map(({ path }) => path)),
    ignored: (paths, tree) => Promise.resolve(workTree.ignored(paths, tree)),
    objects: () => isomorphicObjects(repository, database, index, workTree, env),
    releaseAbandonedLocks: () => releaseAbandonedLocks(gitDir),

    updateRef: (commit, reason) =>
      replaceLocked(gitDir, commit.ref, async () => {
        if (await database.resolve(commit.ref) !== commit.base) throw new Error(`${commit.ref} has moved`);
        await database.read(commit.sha); // A ref must not point at nothing.
        appendToReflogs(commit, reason);
        return encode(`${commit.sha}\n`);
      }),

    // The index is read again, under the lock.
    updateIndex: ({ index: entries }, whileLocked) =>
      replaceLocked(
        gitDir,
        "index",
        async () => await whileLocked() ? editedIndex(await readIndex(`${gitDir}/index`), entries) : undefined,
      ),
  };
}
