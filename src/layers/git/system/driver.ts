import { exists, nearestExisting } from "../../files.ts";
import type { Backend, Driver, Environment } from "../backend.ts";
import { looseHead } from "../head.ts";
import { lockHeld } from "../locks.ts";
import type { Repository } from "../repository.ts";
import { history } from "./history.ts";
import { systemObjects } from "./objects.ts";
import { Runner } from "./runner.ts";
import { survey } from "./survey.ts";

const quoted = (path: string): string => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

/** The caller scans while Git looks. With few cores, Git's twenty threads would only take the scan's core from it. */
const STATUS_OPTIONS = { config: navigator.hardwareConcurrency <= 2 ? ["core.preloadIndex=false"] : [] };

export const systemDriver = (program: string, root: string, env: Environment): Driver => ({
  async init(folder) {
    await new Runner(program, nearestExisting(folder), env).bytes(["init", "--quiet", "--", folder]);
  },

  async config(repository) {
    const fields = await new Runner(program, repository?.top ?? nearestExisting(root), env).fields([
      "config",
      "--list",
      "-z",
    ]);
    return new Map(fields.map((field) => {
      const end = field.indexOf("\n");
      return end < 0 ? [field, "true"] : [field.slice(0, end), field.slice(end + 1)];
    }));
  },

  open: (repository) => systemBackend(new Runner(program, repository.top, env), repository),
});

function systemBackend(git: Runner, repository: Repository): Backend {
  const resolve = async (ref: string) =>
    await git.line(["rev-parse", "--quiet", "--verify", ref], { absent: 1 }) || null;

  return {
    ...history(git, repository.gitDir),
    resolve,

    async head() {
      const loose = looseHead(repository);
      if (loose !== undefined) return loose;
      const [ref, sha] = await Promise.all([
        git.line(["symbolic-ref", "--quiet", "HEAD"], { absent: 1 }),
        resolve("HEAD"),
      ]);
      return { ref: ref || "HEAD", sha };
    },

    async status(folder) {
      const args = ["status", "--porcelain=v1", "-z", "--untracked-files=all", "--no-renames"];
      // Any pathspec, even ".", turns off Git's cache of untracked files.
      const fields =
        await (folder === "" ? git.fields(args, STATUS_OPTIONS) : git.fields([...args, "--", folder], STATUS_OPTIONS));
      return fields.map((field) => ({
        path: field.slice(3).replace(/\/$/, ""),
        index: field.charAt(0),
        worktree: field.charAt(1),
      }));
    },

    tracked: (paths) => git.fieldsFor(["ls-files", "-z"], paths),

    async ignored(paths, tree) {
      // It takes no literal pathspecs, and `./` keeps a name that starts with a colon from being magic.
      const env = { GIT_DIR: repository.gitDir, GIT_WORK_TREE: tree, GIT_LITERAL_PATHSPECS: "0" };
      const input = paths.map((path) => `./${path}\0`).join("");
      const found = await git.fields(["check-ignore", "--no-index", "-z", "--stdin"], { input, env, absent: 1 });
      return found.map((path) => path.slice("./".length));
    },

    survey: (skip, unwanted) => survey(git, repository.top, skip, unwanted),

    objects: () => systemObjects(git, repository.top),

    async updateRef({ ref, sha, base }, reason) {
      await git.bytes(["update-ref", "--no-deref", "-m", reason, ref, sha, base ?? ""], { detached: true });
    },

    async updateIndex({ sha, index }, whileLocked) {
      // Git tries for the lock before it reads its input, but tells of a failure only at the end.
      const lock = `${repository.gitDir}/index.lock`;
      if (exists(lock)) throw lockHeld(lock);
      const noId = "0".repeat(sha.length);
      // Our death could cut the input short. Quoted, half a path makes Git stop, and the journal sees to what is left.
      const lines = index.map(({ path, mode, blob }) => `${blob ? mode : 0} ${blob ?? noId}\t${quoted(path)}\n`);
      const input = async () => await whileLocked() ? lines.join("") : "";
      await git.bytes(["update-index", "--index-info"], { input, detached: true });
    },
  };
}
