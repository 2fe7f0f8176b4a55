// Not isomorphic-git's `statusMatrix`, which even with `refresh: false` knows nothing of the global excludes file.
import { isWithin } from "../../../domain/project/paths.ts";
import type { StatusEntry } from "../../../services/git.ts";
import { type Entry, Mode, sameEntry } from "../backend.ts";
import type { Index, IndexEntry } from "./index_file.ts";
import type { WorkTree } from "./work_tree.ts";

/** Porcelain's letters for a conflict, by the stages that the index holds. */
const CONFLICTS: Readonly<Record<string, string>> = {
  1: "DD",
  2: "AU",
  3: "UA",
  12: "UD",
  13: "DU",
  23: "AA",
  123: "UU",
};

function letter(from: Entry | undefined, to: Entry | undefined): string {
  if (sameEntry(from, to)) return " ";
  if (from === undefined || to === undefined) return from === undefined ? "A" : "D";
  return (from.mode === Mode.link) === (to.mode === Mode.link) ? "M" : "T";
}

export async function status(
  folder: string,
  committed: ReadonlyMap<string, Entry>,
  index: Index,
  workTree: WorkTree,
): Promise<Array<StatusEntry>> {
  const onDisk = (entry: IndexEntry) => entry.assumeUnchanged ? entry : workTree.entryAt(entry.path, index, entry);

  const staged = Map.groupBy(index.entries.filter(({ path }) => isWithin(path, folder)), ({ path }) => path);
  const changes: Array<StatusEntry> = [];
  for (const path of new Set([...committed.keys(), ...staged.keys()])) {
    const stages = staged.get(path) ?? [];
    const [entry] = stages;
    const letters = CONFLICTS[stages.map(({ stage }) => stage).join("")] ??
      letter(committed.get(path), entry) + (entry === undefined ? " " : letter(entry, await onDisk(entry)));
    if (letters !== "  ") changes.push({ path, index: letters.charAt(0), worktree: letters.charAt(1) });
  }
  for (const path of workTree.unignored([folder])) {
    if (!staged.has(path)) changes.push({ path: path.replace(/\/$/, ""), index: "?", worktree: "?" });
  }
  return changes;
}
