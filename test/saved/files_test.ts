// Files that the tool adds to, or is handed, as other programs save them.
import assert from "node:assert/strict";
import { withUnionRules } from "../../src/domain/project/attributes.ts";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { testRepo } from "../support/repo.ts";
import { refusal } from "../support/steps.ts";

Deno.test("merge rules are found behind a BOM, and are not added where Git would not read them", () => {
  const saved = `\uFEFF${withUnionRules("", layoutV1).replaceAll("\n", "\r\n")}`;
  assert.equal(withUnionRules(saved, layoutV1), saved);
  assert.throws(() => withUnionRules("*.png binary\r*.jpg binary\r", layoutV1), /carriage return/);
});

Deno.test("a task list that is not JSON is refused with its line, and Prettier is kept off the local folder", async () => {
  await using repo = await testRepo({ files: { "list.json": '[\r\n  {"id": "a",}\r\n]\r\n' } });
  assert.equal((await refusal(repo, "bad-task-list", "new-task-batch", "--task-list", "list.json")).line, 2);
  await repo.ok("check");
  assert.equal(repo.read(".harness-local/.prettierrc.toml"), "requirePragma = true\n");
  assert.equal(await repo.sh("find .harness-local -name '*.json'"), "");
});
