import assert from "node:assert/strict";
import { protectionOf } from "../../src/domain/presets/protected.ts";
import { areasOf, covers } from "../../src/domain/presets/scopes.ts";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { memoryReader } from "../support/memory_reader.ts";

const TASK = "docs/09-PLANNING/TASKS/login";
const reader = memoryReader({ [`${TASK}/task_plan.md`]: "" });

Deno.test("some paths are closed to every script, however they are spelt", () => {
  const closed = [
    ...[".git", ".git/config", ".GIT/config", "vendor/.git/HEAD", ".git./config", ".g\u200cit/config", "GIT~1/config"],
    ...[".git::$INDEX_ALLOCATION/config", ".harness/reviewers", ".Harness-Local/lock", ".harne\u017fs/harness.toml"],
    ...[".coding-agent-harness/presets/a/run.mjs", ".harness-capabilities.json", "a\nb", "a/.. /b"],
    ...["INDEX.md", "index.MD", "review.md ", "contract.yaml", "evidence.jsonl", "review.md/a", "sub/task_plan.md"]
      .map((file) => `${TASK}/${file}`),
    "docs/10-WALKTHROUGH/Closeout-SSoT.md",
    ...["DOCS/09-planning/tasks/LOGIN/review.md", "docs/09-PLANNING/MODULES/auth/artifacts/task_plan.md"],
  ];
  assert.deepEqual(closed.filter((path) => protectionOf(layoutV1, reader, path) === undefined), []);
  const open = [
    ...[".gitignore", ".github/a.yml", "INDEX.md", "docs/review.md", "docs/01-GOVERNANCE/releases/1.0/INDEX.md"],
    ...["artifacts/INDEX.md", "references/old/task_plan.md", "notes.md"].map((file) => `${TASK}/${file}`),
  ];
  assert.deepEqual(open.filter((path) => protectionOf(layoutV1, reader, path) !== undefined), []);

  const layout = layoutV2();
  assert(protectionOf(layout, reader, `${layout.releaseArchives}/1.0/tasks/TASKS/login/INDEX.md`));
  assert.equal(protectionOf(layout, reader, `${layout.releaseArchives}/1.0/INDEX.md`), undefined);
});

Deno.test("a scope covers a folder or one path, and nothing outside the project", () => {
  const areas = areasOf(["./out/**", "one.txt", "logs/*.txt", "../up/**", "/**", ""]);
  const paths = ["out/a/b", "out-more/a", "one.txt", "one.txt/a", "logs/a.txt", "up/a"];
  assert.deepEqual(paths.filter((path) => covers(areas, path)), ["out/a/b", "one.txt"]);
  assert(covers(areasOf(["**"]), "any/thing"));
});
