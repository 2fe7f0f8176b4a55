import type { CommitSummary } from "../../../services/git.ts";
import { type Backend, Mode } from "../backend.ts";
import { decode } from "../bytes.ts";
import { Trees } from "../trees.ts";
import type { Database } from "./database.ts";

export function history(database: Database): Pick<Backend, "locate" | "summarize" | "filesAt"> {
  const trees = new Trees(database.read);

  /** `undefined` for what is not a commit, or is beyond the edge of a shallow clone. */
  const commitAt = async (sha: string | undefined) => {
    const bytes = sha === undefined ? undefined : await database.find(sha, "commit");
    if (bytes === undefined) return undefined;
    const [header = "", ...paragraphs] = decode(bytes).split(/\n{2,}/);
    const ids = (field: string) => header.match(new RegExp(`(?<=^${field} )\\w+`, "gm")) ?? [];
    return { tree: ids("tree")[0], parents: ids("parent"), subject: paragraphs[0]?.trimEnd().replace(/\s*\n/g, " ") };
  };

  const commitNamed = async (id: string) => {
    const candidates = await database.expand(id);
    const commits = await Promise.all(candidates.map(commitAt));
    const shas = candidates.filter((_, at) => commits[at] !== undefined);
    return shas.length === 1 ? shas[0] : undefined;
  };

  return {
    async locate(ids, tip) {
      const found = new Map<string, string>();
      for (const id of ids) {
        const sha = await commitNamed(id);
        if (sha !== undefined) found.set(id, sha);
      }
      const unreached = new Set(found.values());
      const ancestors = new Set(tip === null ? [] : [tip]);
      for (const sha of ancestors) {
        unreached.delete(sha);
        if (unreached.size === 0) break;
        for (const parent of (await commitAt(sha))?.parents ?? []) ancestors.add(parent);
      }
      return new Map([...found].map(([id, sha]) => [id, { sha, reachable: !unreached.has(sha) }]));
    },

    async summarize(shas) {
      const summaries = new Map<string, CommitSummary>();
      for (const sha of shas) {
        const commit = await commitAt(sha);
        if (commit === undefined) continue;
        const parent = await commitAt(commit.parents[0]);
        summaries.set(sha, { subject: commit.subject ?? "", paths: await trees.diff(parent?.tree, commit.tree) });
      }
      return summaries;
    },

    async filesAt(files) {
      const texts: Array<string | undefined> = [];
      for (const { sha, path } of files) {
        const entry = await trees.entryAt((await commitAt(await commitNamed(sha)))?.tree, path);
        const isFile = entry !== undefined && entry.mode !== Mode.folder && entry.mode !== Mode.submodule;
        texts.push(isFile ? decode(await database.read(entry.id)) : undefined);
      }
      return texts;
    },
  };
}
