import assert from "node:assert/strict";
import { layoutV2 } from "../../src/domain/project/layout.ts";
import { resolveTask } from "../../src/domain/tasks/resolve.ts";
import { memoryReader } from "../support/memory_reader.ts";

const layout = layoutV2({ harnessRoot: "h" });
const reader = memoryReader(Object.fromEntries([
  "planning/tasks/2026-01-02-fix-login",
  "planning/tasks/2026-01-02-fix-login/parts/retry",
  "planning/tasks/2026-01-02-fix-login/artifacts/copied",
  "planning/tasks/2026-01-03-login",
  "planning/tasks/2026-01-04-sums",
  "planning/tasks/_task-template",
  "planning/modules/billing/tasks/2026-01-05-sums",
  "governance/archive/tasks/TASKS/2025-06-07-retired",
].map((folder) => [`h/${folder}/task_plan.md`, ""])));

const CASES: ReadonlyArray<readonly [reference: string, idOrCode: string]> = [
  ["TASKS/2026-01-02-fix-login", "TASKS/2026-01-02-fix-login"],
  ["2026-01-02-fix-login", "TASKS/2026-01-02-fix-login"],
  [" Fix Login ", "TASKS/2026-01-02-fix-login"],
  ["login", "TASKS/2026-01-03-login"],
  ["TARGET:h/planning/tasks/2026-01-04-sums", "TASKS/2026-01-04-sums"],
  ["./h/planning/tasks/2026-01-04-sums/", "TASKS/2026-01-04-sums"],
  ["billing/2026-01-05-sums", "MODULES/billing/2026-01-05-sums"],
  ["retry", "TASKS/2026-01-02-fix-login/parts/retry"],
  ["retired", "TASKS/2025-06-07-retired"],
  ["sums", "task-ambiguous"],
  ["fix", "task-not-found"],
  ["登录 login", "task-not-found"],
  ["copied", "task-not-found"],
  ["_task-template", "task-not-found"],
  ["", "task-not-found"],
  ["../login", "task-id-escapes"],
  ["TASKS/../../login", "task-id-escapes"],
  ["/etc/login", "task-id-escapes"],
];

Deno.test("a task whose name is not ASCII is found by that name", () => {
  const titled = memoryReader({
    "h/planning/tasks/2026-01-02-task-0a1b2c3d/task_plan.md": "# 导出表格\r\n",
    "h/planning/tasks/2026-01-02-task-4e5f6a7b/task_plan.md": "# 导入表格\n",
    "h/planning/tasks/2026-01-02-csv-8c9d0e1f/task_plan.md": "# 导出 CSV\n",
  });
  const found = ["导出表格", "导出 CSV", "导出"].map((name) => resolveTask(layout, titled, name))
    .map((one) => one instanceof Error ? one.code : one.shortId);
  assert.deepEqual(found, ["2026-01-02-task-0a1b2c3d", "2026-01-02-csv-8c9d0e1f", "task-not-found"]);
});

Deno.test("a task is found by its id, path or name, and never by a guess", () => {
  for (const [reference, expected] of CASES) {
    const found = resolveTask(layout, reader, reference);
    assert.equal(found instanceof Error ? found.code : found.id, expected, reference);
  }
});
