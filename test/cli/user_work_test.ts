import assert from "node:assert/strict";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { dated, folderOf, handTask } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { confirmTask } from "../support/steps.ts";

const { ledger } = layoutV1;

const WORK_IN_PROGRESS = `
  echo staged >>half.md; git add half.md; echo unstaged >>half.md
  echo new >added.md; git add added.md
  git mv old.md moved.md; rm deleted.md; echo loose >untracked.md
  echo "A thought" >>${folderOf("other")}/findings.md`;

const COMMANDS = [
  ["add-capability", "module-parallel"],
  ["new-task", dated("sums")],
  ["task-start", "sums"],
  ["task-log", "sums", "--message", "Half way"],
  ["task-phase", "sums", "EXEC-01", "--state", "done"],
  ["task-review", "sums", "--message", "It works"],
  ["review-confirm"],
  ["task-complete", "sums"],
  ["check"],
];

for (const gitOnPath of [true, false]) {
  Deno.test(`no command touches staged or unstaged work (${gitOnPath ? "system" : "built-in"} Git)`, async () => {
    const files = { "half.md": "first\n", "old.md": "old\n", "deleted.md": "gone\n", ...handTask("other") };
    await using repo = await testRepo({ files, init: false, gitOnPath });
    // The changed lines alone, since the tool's own rows move those of the ledger.
    const work = () =>
      repo.sh(`git status --short; cat untracked.md; (git diff --cached -U0; echo +; git diff -U0) | grep '^[-+]'`);

    await repo.sh(WORK_IN_PROGRESS);
    if (gitOnPath) await repo.sh("echo later >intended.md; git add -N intended.md");
    let before = await work();
    await repo.ok("init");
    assert.equal(await work(), before, "init");

    repo.edit(ledger, "# Harness Ledger\n", "# Harness Ledger\nA staged remark.\n");
    await repo.git("add", ledger);
    repo.edit(ledger, /$/, "\nAn unstaged remark.\n");
    before = await work();
    for (const args of COMMANDS) {
      await (args[0] === "review-confirm" ? confirmTask(repo, "sums") : repo.ok(...args));
      assert.equal(await work(), before, args[0]);
    }
    const committed = await repo.git("show", `HEAD:${ledger}`);
    assert.match(committed, /HL-2026-03-04-sums .* finalized/);
    assert.doesNotMatch(committed, /remark/);
  });
}

Deno.test("a task's own hand edits go into its next commit, and no hook runs", async () => {
  await using repo = await testRepo({ files: handTask("sums") });
  for (const hook of ["pre-commit", "post-commit", "reference-transaction", "post-index-change"]) {
    repo.writeProgram(`.git/hooks/${hook}`, "#!/bin/sh\necho ran >hook.txt\nexit 1\n");
  }
  repo.write(`${folderOf("sums")}/findings.md`, "By hand\n");
  await repo.ok("task-log", "sums", "--message", "Noted");
  assert.equal(await repo.git("show", `HEAD:${folderOf("sums")}/findings.md`), "By hand");
  assert(!repo.exists("hook.txt"));
});
