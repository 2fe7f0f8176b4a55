import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { planRebuild, planTableArchive } from "../../domain/governance/rebuild.ts";
import { isLocal } from "../../domain/project/layout.ts";
import { compareText } from "../../domain/project/paths.ts";
import { deactivate } from "../../domain/tasks/active.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { indexTasks, refusalOfDuplicates } from "../tasks/index.ts";

/** The tasks as everyone sees them: none of the local store, and none marked as this work tree's active one. */
const sharedTasks = Effect.gen(function* () {
  const { project, reader } = yield* Workspace;
  const { tasks, problems } = yield* (yield* Scanner).all({ full: true });
  // The tasks in a folder that cannot be listed would seem to be gone, and lose their rows.
  const unread = problems.find(({ code }) => code === "unreadable-file");
  if (unread !== undefined) {
    return yield* new Refused({ code: unread.code, message: `${unread.file}: ${unread.message}`, hint: unread.fix });
  }
  const inactive = (task: Task): Task => {
    const view = new Draft(reader);
    deactivate(view, task);
    return rereadTask(project.layout, view, task);
  };
  return yield* deciding(() => {
    const shared = tasks.filter(({ folder }) => !isLocal(folder)).map((task) => task.active ? inactive(task) : task);
    return refusalOfDuplicates(shared) ?? shared.sort((a, b) => compareText(a.id, b.id));
  });
});

export const rebuildTables = Effect.fn("rebuildTables")(function* (archive: boolean, options: WriteOptions) {
  const { project } = yield* Workspace;
  if (project.mode === "local") {
    const message = "This repository has no committed store, and so no tables";
    return yield* new Refused({ code: "no-committed-store", message, hint: "harness init" });
  }
  const transaction = yield* (yield* Store).begin(options);
  const tasks = yield* sharedTasks;
  const index = yield* indexTasks(tasks);
  const desk = yield* openDesk;
  const surfaces = yield* deciding(() => planRebuild(desk, tasks, index));
  const archiveDir = archive ? yield* reading(() => planTableArchive(desk)) : undefined;
  const change = yield* reading(() => desk.draft.toChange("chore(harness): rebuild generated governance indexes"));
  return {
    layout: project.layout,
    tasks: tasks.length,
    surfaces,
    archiveDir,
    outcome: yield* transaction.apply(change),
  };
}, Effect.scoped);
