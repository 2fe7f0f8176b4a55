import { parentOf } from "../../../domain/project/paths.ts";
import { lstat } from "../../files.ts";
import { type Entry, Mode, type Survey, type Suspect } from "../backend.ts";
import { fromBinary, nameFromBinary } from "../bytes.ts";
import { entryIn, recordAt, recordOf } from "../listing.ts";
import { PLAIN_INDEX } from "./objects.ts";
import type { Runner } from "./runner.ts";

/** Settings that would let an edit pass for no change are put back to their defaults. */
const WATCHFUL = ["core.trustctime=true", "core.checkStat=default", "core.ignoreStat=false"];

const STATUS = ["status", "--porcelain=v2", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules=dirty"];
const CHANGED = /^1 .(?<letter>.) \S+ (?<mH>\d+) (?<mI>\d+) (?<mW>\d+) (?<hH>\w+) (?<hI>\w+) (?<path>.*)$/s;
/** In a conflict, our side stands for both HEAD and the index. */
const UNMERGED = /^u .. \S+ \d+ (?<mH>\d+) \d+ (?<mW>\d+) \w+ (?<hH>\w+) \w+ (?<path>.*)$/s;
const NO_MODE = "000000";

/** A path that `--stage` alone does not settle. */
interface Lead extends Omit<Suspect, "now"> {
  readonly staged: Entry | undefined;
  /** What is on disk, or `unread`. */
  readonly now: Entry | undefined | "unread";
  /** Whether a missing file only means that it is not checked out. */
  readonly sparse?: boolean;
}

const entryOf = (mode = NO_MODE, id = ""): Entry | undefined => mode === NO_MODE ? undefined : { mode, id };

export async function survey(
  git: Runner,
  top: string,
  skip: (path: string) => boolean,
  unwanted: ReadonlyArray<string>,
): Promise<Survey> {
  // A thousand task folders take Git longer than most products do.
  const others = ["--", ...unwanted.map((folder) => `:(exclude,literal)${folder}`)];
  const ignored = unwanted.map((folder) => `--exclude=/${folder.replace(/[\\*?[]/g, "\\$&")}/`);
  const env = { GIT_LITERAL_PATHSPECS: "0" };
  // The index is listed on its own, so that it is parsed while the other two are still going through the disk.
  const [status, untracked, { staged, hidden, submodules }] = await Promise.all([
    git.binary([...STATUS, ...others], { config: WATCHFUL, env }),
    git.binary(["ls-files", "-z", "--others", "--exclude-standard", ...ignored]),
    git.binary(["ls-files", "-z", "-v", "--stage", ...others], { env }).then(readStaged),
  ]);

  const leads = new Map(status.split("\0").flatMap(readChange).map((lead) => [lead.path, lead]));
  const leadAt = (path: string): Lead => {
    const entry = entryIn(staged, path);
    return leads.get(path) ?? { path, committed: entry, staged: entry, now: entry, tracked: true };
  };
  for (const path of submodules) leads.set(path, leadAt(path));
  for (const name of untracked.split("\0").slice(0, -1)) {
    const path = name.replace(/\/$/, ""); // A folder is listed only if it is a repository.
    leads.set(path, { ...leadAt(path), now: path === name ? "unread" : entryOf(Mode.submodule), tracked: false });
  }

  const sparseCheckout = hidden.some(({ skipped }) => skipped) &&
    await git.line(["config", "--type=bool", "core.sparseCheckout"], { absent: 1 }) === "true";
  const isFolder = folderTest(top);
  for (const { path, skipped } of hidden) {
    const sparse = skipped && sparseCheckout;
    if (isFolder(parentOf(path))) leads.set(path, { ...leadAt(path), now: "unread", sparse });
    else if (!sparse) leads.set(path, { ...leadAt(path), now: undefined });
  }

  const wanted = [...leads.values()].filter(({ path }) => !skip(path));
  const read = await hashFiles(git, wanted.filter(({ now }) => now === "unread"));
  return {
    staged,
    suspects: wanted.map(({ now, staged, sparse, ...lead }) => ({
      ...lead,
      now: now === "unread" ? entryIn(read, lead.path) ?? (sparse ? staged : undefined) : now,
    })),
  };
}

/** Each record has a tag before it: `S` for skip-worktree, and lowercase for assume-unchanged. */
function readStaged(output: string) {
  const tagged = `\0${output}`;
  const hidden: Array<{ path: string; skipped: boolean }> = [];
  const submodules: Array<string> = [];
  for (const { index, 1: tag } of tagged.matchAll(/\0(?:([Ssh])|. 16)/g)) {
    const { path, entry } = recordAt(tagged, index + 3);
    if (entry.mode === Mode.submodule) submodules.push(path);
    else hidden.push({ path, skipped: tag !== "h" });
  }
  return { staged: tagged.replace(/\0. /g, "\0").slice(1), hidden, submodules };
}

/** Whether a folder is there, with no link on the way to it. One whose name Deno cannot spell is left to Git. */
function folderTest(top: string): (folder: string) => boolean {
  const known = new Map([["", true]]);
  return function isFolder(folder): boolean {
    if (!known.has(folder)) {
      const path = `${top}/${nameFromBinary(folder)}`;
      known.set(folder, isFolder(parentOf(folder)) && (!path.isWellFormed() || lstat(path)?.isDirectory === true));
    }
    return known.get(folder) === true;
  };
}

function readChange(field: string): Array<Lead> {
  const groups = (CHANGED.exec(field) ?? UNMERGED.exec(field))?.groups;
  if (groups === undefined) return [];
  const { path = "", letter, mH, hH, mI = mH, hI = hH, mW } = groups;
  const staged = entryOf(mI, hI);
  const now = letter === "." ? staged : mW === NO_MODE || mW === Mode.submodule ? entryOf(mW, hI) : "unread";
  return [{ path, committed: entryOf(mH, hH), staged, now, tracked: true }];
}

/**
 * A listing of files as `git add` would stage them, with no object written. `hash-object` would not do: how Git adds
 * a file depends on what is staged, by a mode that the disk may not show, or by CRLF, which it keeps.
 */
async function hashFiles(git: Runner, files: ReadonlyArray<Lead>): Promise<string> {
  if (files.length === 0) return "";
  const scratch = Deno.makeTempDirSync({ prefix: "harness-git-" });
  const options = { env: { GIT_INDEX_FILE: `${scratch}/index` }, config: [...PLAIN_INDEX, ...WATCHFUL] };
  const update = (flags: ReadonlyArray<string>, input: string) =>
    git.bytes(["update-index", "-z", ...flags], { ...options, input: fromBinary(input) });
  try {
    const seeds = files.map(({ path, staged }) => recordOf(path, staged)).join("");
    if (seeds !== "") await update(["--index-info"], seeds);
    const paths = files.map(({ path }) => `${path}\0`).join("");
    await update(["--add", "--remove", "--replace", "--info-only", "--stdin"], paths);
    return await git.binary(["ls-files", "-z", "--stage"], options);
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
