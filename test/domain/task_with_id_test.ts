import assert from "node:assert/strict";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { candidateFolders, resolveTask, taskWithId } from "../../src/domain/tasks/resolve.ts";
import { memoryReader } from "../support/memory_reader.ts";

const NAME = "2026-01-02-login";
const withPlans = (...folders: Array<string>) =>
  memoryReader(Object.fromEntries(folders.map((folder) => [`${folder}/task_plan.md`, "# Login\n"])));

Deno.test("a task is found by its id alone where a search would find it", () => {
  for (const layout of [layoutV1, layoutV2()]) {
    const inModule = [layout.modulesRoot, "auth", layout.moduleTasksFolder, NAME].filter(Boolean).join("/");
    const reader = withPlans(`${layout.tasksRoot}/${NAME}`, inModule);
    const ids = candidateFolders(layout, reader, false).filter(({ shortId }) => shortId === NAME).map(({ id }) => id);
    assert.deepEqual(ids.sort(), [`MODULES/auth/${NAME}`, `TASKS/${NAME}`]);
    for (const id of ids) assert.deepEqual(taskWithId(layout, reader, id), resolveTask(layout, reader, id));
    for (const other of [NAME, `TASKS/${NAME}-2`, `TASKS/../TASKS/${NAME}`, `OTHER/${NAME}`]) {
      assert.equal(taskWithId(layout, reader, other), undefined, other);
    }
  }
});
