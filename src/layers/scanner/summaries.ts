// Most tasks are at rest. For such a one the cache holds its summary in place of its facts, so that a warm run neither
// loads, derives nor validates it again.
import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { type Layout, REVIEWERS_FILE } from "../../domain/project/layout.ts";
import { compareText } from "../../domain/project/paths.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { activeTaskId } from "../../domain/tasks/active.ts";
import { type FolderFacts, readFolder } from "../../domain/tasks/facts.ts";
import { summaryOf, type TaskSummary } from "../../domain/tasks/summary.ts";
import { needsCommitAudit, needsSurvey, type Task } from "../../domain/tasks/task.ts";
import type { Git } from "../../services/git.ts";
import type { ScanError } from "../../services/scanner.ts";
import type { Cache } from "../cache/cache.ts";
import { claimedCommit } from "./commit_audits.ts";
import { type Folders, readFolders, type Visit } from "./folders.ts";

/** A task's folder as the cache holds it once the task is summed up. */
interface AtRest extends FolderFacts {
  readonly task: null;
  readonly summary: TaskSummary;
  /** All from outside the folder that the summary follows from, but for `commit`. */
  readonly basis: string;
  /** The commit that bore its confirmation out, which HEAD must still have. */
  readonly commit: string | null;
}

interface Sources {
  readonly layout: Layout;
  readonly reader: Reader;
  readonly cache: Cache;
  /** Opens the cache of the commits that HEAD was last found to have. It is apart because HEAD moves so often. */
  readonly openReach: () => Cache;
  readonly git: Git["Service"];
  readonly derive: (folders: Folders) => Effect.Effect<ReadonlyArray<Task>, ScanError>;
}

/** The commit that a task rests on, `null` if it needs none, and `undefined` if it has to be judged each time. */
function restingOn(task: Task): string | null | undefined {
  if (needsSurvey(task.facts)) return undefined;
  if (!needsCommitAudit(task, task.facts)) return null;
  return task.confirmation?.verdict?.commit ? claimedCommit(task.facts.claim) : undefined;
}

const reachableAmong = Effect.fnUntraced(function* ({ git, openReach }: Sources, commits: ReadonlyArray<string>) {
  if (commits.length === 0) return new Set();
  const [cache, ancestry] = [openReach(), yield* git.ancestry];
  const known = new Set(cache.recall<ReadonlyArray<string>>(ancestry));
  if (commits.every((commit) => known.has(commit))) return known;
  const located = yield* git.locate(commits);
  const reachable = commits.filter((commit) => located.get(commit)?.reachable);
  if (ancestry === (yield* git.ancestry)) {
    cache.forget(ancestry);
    cache.memo(ancestry, () => reachable);
    cache.save();
  }
  return new Set(reachable);
});

export const summarizeTasks = Effect.fnUntraced(function* (sources: Sources) {
  const { layout, reader, cache, derive } = sources;
  const active = yield* reading(() => activeTaskId(reader));
  // Where reviewers sign, a verdict also follows from their keys, which can expire.
  const signed = yield* reading(() => reader.kind(REVIEWERS_FILE) !== undefined);
  for (;;) {
    const resting: Array<AtRest> = [];
    const opened = new Map<string, Pick<AtRest, "subfolders" | "basis">>();
    const factsOf = ({ location: { id, folder, archived }, closeoutRow, pending }: Visit): FolderFacts => {
      const basis = pending || signed ? undefined : JSON.stringify([id, archived, closeoutRow, id === active]);
      const open = (): FolderFacts | AtRest =>
        cache.memo(folder, (files) => readFolder(files, folder, { full: false }));
      let facts = open();
      if ("summary" in facts && facts.basis !== basis) {
        cache.forget(folder);
        facts = open();
      }
      if ("summary" in facts) resting.push(facts);
      else if (basis !== undefined) opened.set(folder, { subfolders: facts.subfolders, basis });
      return facts;
    };
    const folders = yield* reading(() => readFolders(layout, reader, cache, factsOf));

    const reachable = yield* reachableAmong(sources, [...new Set(resting.flatMap(({ commit }) => commit ?? []))]);
    const adrift = resting.filter(({ commit }) => commit !== null && !reachable.has(commit));
    for (const { summary } of adrift) cache.forget(summary.folder);
    if (adrift.length > 0) continue;

    const summaries = (yield* derive(folders)).map((task) => {
      const [summary, known, commit] = [summaryOf(task), opened.get(task.folder), restingOn(task)];
      if (known !== undefined && commit !== undefined) {
        cache.amend(task.folder, { ...known, task: null, flaws: [], summary, commit } satisfies AtRest);
      }
      return summary;
    });
    cache.save();
    const tasks = [...resting.map(({ summary }) => summary), ...summaries];
    return { tasks: tasks.sort((a, b) => compareText(a.folder, b.folder)), problems: folders.problems };
  }
});
