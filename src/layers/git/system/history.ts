import { baseName, parentOf } from "../../../domain/project/paths.ts";
import type { LocatedCommit } from "../../../services/git.ts";
import { type History, Mode } from "../backend.ts";
import { decode, nameFromBinary } from "../bytes.ts";
import { objectsIn } from "./conversation.ts";
import { failure, type Runner } from "./runner.ts";

const lines = (items: ReadonlyArray<string>): string => items.map((item) => `${item}\n`).join("");

/**
 * The trees that the commits last summarized changed, by `<commit>:<path>`. A file in one of them is found without
 * opening the folders above it again, one of which may hold thousands of tasks.
 */
const folders = new Map<string, string>();

/** Git need not wake us for each record. A filter would inherit this and could hang, so it is only for history. */
const BUFFERED = { GIT_FLUSH: "0" };

const mergeBase = async (git: Runner, tip: string, base: string): Promise<string | undefined> =>
  await git.line(["merge-base", base, tip], { absent: 1 }) || undefined;

export const history = (git: Runner, gitDir: string): History => ({
  async locate(ids, tip) {
    const commits = ids.map((id) => `${id}^{commit}`);
    // A partial clone would ask its remote about each unknown id.
    const env = { GIT_NO_LAZY_FETCH: "1", ...BUFFERED };
    const [answers, beyondTip] = await Promise.all([
      git.line(["cat-file", "--batch-check=%(objectname)", "--buffer"], { input: lines(commits), env }),
      tip && git.line(["rev-list", `^${tip}`, "--ignore-missing", "--stdin"], { input: lines(commits), env }),
    ]);
    const found = new Map<string, string>();
    answers.split("\n").forEach((sha, at) => {
      const id = ids[at] ?? "";
      // A tag, or a branch whose name looks like an id, leads to a commit that the id does not name.
      if (/^[0-9a-f]+$/.test(sha) && sha.startsWith(id)) found.set(id, sha);
    });
    const unreachable = new Set(beyondTip?.split("\n") ?? found.values());
    return new Map<string, LocatedCommit>(
      [...found].map(([id, sha]) => [id, { sha, reachable: !unreachable.has(sha) }]),
    );
  },

  async summarize(shas, unwanted = []) {
    const output = await git.binary([
      ...[
        "diff-tree",
        "--stdin",
        "-z",
        "-t",
        "--raw",
        "--root",
        "--always",
        "--no-renames",
        "--ignore-submodules=none",
      ],
      ...["--diff-merges=first-parent", "--encoding=UTF-8", "--format=%H%x00%s"],
      ...["--", ...unwanted.map((folder) => `:(exclude,literal)${folder}`)],
    ], {
      input: lines(shas),
      // It would load the whole index, and has no use for it. A missing one counts as empty.
      env: { GIT_LITERAL_PATHSPECS: "0", GIT_INDEX_FILE: `${gitDir}/no-index`, ...BUFFERED },
    });
    const fields = output.split("\0").slice(0, -1).map(nameFromBinary);
    // The fields come in pairs: a commit and its subject, or `:<modes, ids, letter>` and a path.
    const summaries = new Map<string, { subject: string; paths: Array<string> }>();
    let paths: Array<string> = [];
    let commit = "";
    folders.clear();
    for (let at = 0; at < fields.length; at += 2) {
      const [key = "", value = ""] = [fields[at]?.trim(), fields[at + 1]];
      const [before, after, , id = ""] = key.split(" ");
      if (!key.startsWith(":")) summaries.set(commit = key, { subject: value, paths: paths = [] });
      else if (unwanted.includes(value)) paths.push(value);
      else if (after === `0${Mode.folder}`) folders.set(`${commit}:${value}`, id);
      else if (before !== `:0${Mode.folder}`) paths.push(value);
    }
    return summaries;
  },

  async firstParents(tip, { after, second, most }) {
    const limits = [...(second ? [`--since=@${second} +0000`] : []), tip, ...(after ? [`^${after}`] : [])];
    const output = await git.line(["rev-list", "--first-parent", "--parents", `-n${most ?? -1}`, ...limits, "--"]);
    return output.split("\n").filter(Boolean).map((line) => {
      const [sha = "", ...parents] = line.split(" ");
      return { sha, parents };
    });
  },

  async lastRecount(tip, path, text) {
    const [sha, parent] = (await git.line([
      ...["log", "-1", "--first-parent", "--diff-merges=first-parent", "--root", "--no-patch", "--format=%H %P"],
      ...["--no-follow", "--no-renames", "--no-textconv", "--no-show-signature", "--encoding=UTF-8"],
      ...[`-S${text}`, tip, "--", path],
    ])).split(" ");
    if (!sha) throw failure(["log"], `no commit added to ${path} what it holds`);
    return { sha, parent };
  },

  async lastHolding(tip, path, text) {
    const changes = await git.line([
      ...["log", "-1", "--full-history", "--root", "--no-patch", "--format=%H %P"],
      ...["--no-follow", "--no-renames", "--no-textconv", "--no-show-signature"],
      ...[`-S${text}`, tip, "--", path],
    ]);
    if (changes === "") return undefined;
    // That commit either brought the text or took it away.
    const shas = [tip, ...changes.split(" ")];
    const texts = await this.filesAt(shas.map((sha) => ({ sha, path })));
    return shas.find((_, index) => texts[index]?.includes(text));
  },

  async changedSinceFork(tip, base) {
    const fork = await mergeBase(git, tip, base);
    if (!fork) return undefined;
    return git.fields(["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", fork, tip]);
  },

  mergeBase: (tip, base) => mergeBase(git, tip, base),

  // The option came with Git 2.36, and needs an object folder that can be written.
  editedInMerge: (sha) =>
    git.fields([
      ...["log", "-1", "--remerge-diff", "--format=", "-z", "--name-only", "--no-renames", "--no-show-signature"],
      ...["--ignore-submodules=none", sha, "--"],
    ]).catch(() => undefined),

  async filesAt(files) {
    const names = await Promise.all(files.map(({ sha, path }) => {
      if (!/^[0-9a-f]+$/i.test(sha)) return "";
      const folder = folders.get(`${sha}:${parentOf(path)}`);
      const name = folder === undefined ? `${sha}:${path}` : `${folder}:${baseName(path)}`;
      // The batch is line by line.
      return /[\r\n]/.test(name) ? git.line(["rev-parse", "--quiet", "--verify", name], { absent: 1 }) : name;
    }));
    const output = await git.bytes(["cat-file", "--batch", "--buffer"], { input: lines(names) });
    return Array.from(objectsIn(output), ({ type, body }) => type === "blob" && body ? decode(body) : undefined);
  },
});
