import * as Effect from "effect/Effect";
import type { Earlier } from "../../domain/ci/role.ts";
import { reading } from "../../domain/errors.ts";
import { filesReader } from "../../domain/changes/files_reader.ts";
import { parentOf } from "../../domain/project/paths.ts";
import { ownedBy } from "../../domain/proof/owned.ts";
import { readTaskFacts } from "../../domain/tasks/facts.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { holdsTask, subfoldersOf, walkTaskRoots } from "../../domain/tasks/location.ts";
import { recordsWithPending } from "../../domain/tasks/read_task.ts";
import type { OpenTask, Task } from "../../domain/tasks/task.ts";
import { Branch } from "../../services/branch.ts";
import { Git } from "../../services/git.ts";
import { Workspace } from "../../services/workspace.ts";

const COMPARED = [FILE.plan, FILE.progress, FILE.events, FILE.evidence];

/** Those of `paths` that the target has changed since a task began there. A task can be charged with such changes. */
export const movedOnTarget = Effect.fnUntraced(function* ({ facts }: OpenTask, paths: ReadonlyArray<string>) {
  const [git, { base }] = [yield* Git, yield* Branch];
  const start = facts.record?.started?.base;
  if (!start || paths.length === 0 || !(yield* git.locate([start])).get(start)?.reachable) return new Set<string>();
  const texts = yield* git.filesAt(paths.flatMap((path) => [{ sha: start, path }, { sha: base, path }]));
  return new Set(paths.filter((_, index) => texts[2 * index] !== texts[2 * index + 1]));
});

/** The tasks in whose folders the branch has changed anything: as they are, and as its target has them. */
export const touchedTasks = Effect.fnUntraced(function* (all: ReadonlyArray<Task>) {
  const { project: { layout }, reader } = yield* Workspace;
  const { base, changed } = yield* Branch;
  const isOwned = ownedBy(layout);
  const folders = new Set<string>();
  for (const path of changed) {
    for (let folder = parentOf(path); isOwned(folder); folder = parentOf(folder)) folders.add(folder);
  }

  const paths = [...folders].flatMap((folder) => COMPARED.map((file) => `${folder}/${file}`));
  const texts = yield* (yield* Git).filesAt(paths.map((path) => ({ sha: base, path })));
  const then = filesReader(paths.flatMap((path, index) => texts[index] === undefined ? [] : [[path, texts[index]]]));
  const earlier: Array<Earlier> = [];
  walkTaskRoots(layout, then, ({ id, folder }) => {
    const entries = then.list(folder);
    if (holdsTask(entries)) {
      const { facts, records } = readTaskFacts(then, folder);
      earlier.push({ id, folder, records, state: facts.progress.state.value });
    }
    return subfoldersOf(entries);
  });

  return yield* reading(() => ({
    earlier,
    // Whoever reads the report may have another task active, so the commands in it name their task.
    tasks: all.filter(({ folder }) => folders.has(folder)).map((task): OpenTask => (
      { ...task, active: false, records: recordsWithPending(reader, task) }
    )),
  }));
});
