import type { LocatedCommit } from "../../../services/git.ts";
import type { History } from "../backend.ts";
import { decode, nameFromBinary } from "../bytes.ts";
import { Conversation, readObject } from "./conversation.ts";
import { failure, type Runner } from "./runner.ts";

const lines = (items: ReadonlyArray<string>): string => items.map((item) => `${item}\n`).join("");

export const history = (git: Runner): History => ({
  async locate(ids, tip) {
    const commits = ids.map((id) => `${id}^{commit}`);
    // A partial clone would ask its remote about each unknown id.
    const env = { GIT_NO_LAZY_FETCH: "1" };
    const [answers, beyondTip] = await Promise.all([
      git.line(["cat-file", "--batch-check=%(objectname)"], { input: lines(commits), env }),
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

  async summarize(shas) {
    const output = await git.binary([
      ...[
        "diff-tree",
        "--stdin",
        "-z",
        "-r",
        "--raw",
        "--root",
        "--always",
        "--no-renames",
        "--ignore-submodules=none",
      ],
      ...["--diff-merges=first-parent", "--encoding=UTF-8", "--format=%H%x00%s"],
    ], { input: lines(shas) });
    const fields = output.split("\0").slice(0, -1).map(nameFromBinary);
    // The fields come in pairs: a commit and its subject, or `:<modes, ids, letter>` and a path.
    const summaries = new Map<string, { subject: string; paths: Array<string> }>();
    let paths: Array<string> = [];
    for (let at = 0; at < fields.length; at += 2) {
      const [key = "", value = ""] = [fields[at]?.trim(), fields[at + 1]];
      if (key.startsWith(":")) paths.push(value);
      else summaries.set(key, { subject: value, paths: paths = [] });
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

  async changedSinceFork(tip, base) {
    const fork = await git.line(["merge-base", base, tip], { absent: 1 });
    if (!fork) return undefined;
    return git.fields(["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", fork, tip]);
  },

  async filesAt(files) {
    await using batch = new Conversation(git, ["cat-file", "--batch"]);
    return await Promise.all(files.map(async ({ sha, path }) => {
      if (!/^[0-9a-f]+$/i.test(sha)) return undefined;
      let name = `${sha}:${path}`;
      // The batch is line by line.
      if (/[\r\n]/.test(path)) name = await git.line(["rev-parse", "--quiet", "--verify", name], { absent: 1 });
      const { type, body } = await readObject(batch, name);
      return type === "blob" && body !== undefined ? decode(body) : undefined;
    }));
  },
});
