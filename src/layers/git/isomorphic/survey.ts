import { compareText } from "../../../domain/project/paths.ts";
import { type Entry, Mode, sameEntry, type Survey, type Suspect } from "../backend.ts";
import { nameToBinary } from "../bytes.ts";
import { recordOf } from "../listing.ts";
import type { Repository } from "../repository.ts";
import type { Index } from "./index_file.ts";
import { requirePlainFolders } from "./plain.ts";
import { notPlain } from "./refusal.ts";
import type { WorkTree } from "./work_tree.ts";

export async function survey(
  repository: Repository,
  committed: ReadonlyMap<string, Entry>,
  index: Index,
  workTree: WorkTree,
  skip: (path: string) => boolean,
): Promise<Survey> {
  const staged = new Map(index.entries.filter(({ stage }) => stage !== 3).map((entry) => [entry.path, entry]));
  const tracked = new Set(index.entries.map(({ path }) => path));
  const found = workTree.unignored([""], tracked);
  requirePlainFolders(repository, found);
  const repositories = new Set(found.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1)));
  const files = new Set(found.filter((path) => !path.endsWith("/")));

  const records: Array<{ path: string; entry: Entry | undefined }> = [];
  const suspects: Array<Suspect> = [];
  for (const name of new Set([...tracked, ...committed.keys(), ...files, ...repositories])) {
    const path = nameToBinary(name);
    if (skip(path)) continue;
    // Deno cannot open such a file, and it would pass for a deleted one.
    if (name.includes("\ufffd")) throw notPlain(`the file name ${name}, which is not UTF-8`);
    const now = repositories.has(name)
      ? { mode: Mode.submodule, id: "" }
      : files.has(name)
      ? await workTree.entryAt(name, index, staged.get(name))
      : undefined;
    if (sameEntry(now, committed.get(name))) records.push({ path, entry: now });
    else suspects.push({ path, committed: committed.get(name), now, tracked: tracked.has(name) || now === undefined });
  }
  records.sort((a, b) => compareText(a.path, b.path));
  return { staged: records.map(({ path, entry }) => recordOf(path, entry)).join(""), suspects };
}
