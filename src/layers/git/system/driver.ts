import { nearestExisting } from "../../files.ts";
import type { Backend, Driver, Environment } from "../backend.ts";
import { looseHead } from "../head.ts";
import type { Repository } from "../repository.ts";
import { history } from "./history.ts";
import { systemObjects } from "./objects.ts";
import { commandLines, Runner } from "./runner.ts";
import { survey } from "./survey.ts";

/** Room for `--cacheinfo`, a mode and an id. */
const CACHEINFO_SIZE = 90;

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
    ...history(git),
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

    async unmerged() {
      return (await git.fields(["ls-files", "-z", "--unmerged"])).map((field) => field.slice(field.indexOf("\t") + 1));
    },

    survey: (skip, unwanted) => survey(git, repository.top, skip, unwanted),

    objects: () => systemObjects(git, repository.top),

    async updateRef({ ref, sha, base }, reason) {
      await git.bytes(["update-ref", "--no-deref", "-m", reason, ref, sha, base ?? ""], { detached: true });
    },

    // The entries go as arguments: standard input, cut short by our death, could end in half a path.
    async updateIndex(entries) {
      const runs = commandLines(entries, ({ path }) => path.length + CACHEINFO_SIZE);
      const noId = entries.find(({ blob }) => blob)?.blob?.replace(/./g, "0");
      if (runs.length > 1 && noId !== undefined) {
        // Each run would write the whole index. Quoted, half a path makes Git stop and change nothing.
        const lines = entries.map(({ path, mode, blob }) => `${blob ? mode : 0} ${blob ?? noId}\t${quoted(path)}\n`);
        return void await git.bytes(["update-index", "--index-info"], { input: lines.join(""), detached: true });
      }
      for (const some of runs) {
        const added = some.flatMap(({ path, mode, blob }) => blob ? ["--cacheinfo", `${mode},${blob},${path}`] : []);
        const removed = some.flatMap(({ path, blob }) => blob ? [] : [path]);
        await git.bytes(["update-index", "--add", "--replace", ...added, "--force-remove", "--", ...removed], {
          detached: true,
        });
      }
    },
  };
}
