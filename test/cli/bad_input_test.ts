import assert from "node:assert/strict";
import { folderOf, handTask, taskFiles, under, V1_TASKS } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { codesOf, refusal } from "../support/steps.ts";

Deno.test("with no project, a command says how to get one and leaves nothing behind", async () => {
  await using repo = await testRepo({ init: false });
  for (const args of [["check"], ["task-log", "sums"]]) {
    assert.match((await refusal(repo, "no-project", ...args)).hint, /harness init/);
  }
  await refusal(repo, "no-project", "task-list", "--target", "nowhere");
  assert(!repo.exists(".harness-local"));
});

Deno.test("an id that is ambiguous, taken or leads outside is refused", async () => {
  const files = { ...handTask("sums"), ...under(`${V1_TASKS}/2026-05-06-sums`, taskFiles("sums")) };
  await using repo = await testRepo({ files });
  await repo.transcript(`
    $ harness task-start sums
    ! error: "sums" names 2 tasks:
    ! - TASKS/2026-03-04-sums
    ! - TASKS/2026-05-06-sums
    ! hint: Give one of these ids in full.
    [exit 1]
  `);
  await refusal(repo, "task-id-escapes", "task-start", "../../../outside");
  await refusal(repo, "task-id-escapes", "new-task", "../outside");
  await refusal(repo, "task-exists", "new-task", "2026-03-04-sums");
});

Deno.test("with no Git identity, nothing is written, not even a repository", async () => {
  await using repo = await testRepo({ files: handTask("sums") });
  repo.remove("../home/.gitconfig");
  assert.match((await refusal(repo, "git-no-identity", "task-block", "sums")).hint, /git config/);
  Deno.mkdirSync(repo.path("../empty"));
  assert.equal((await repo.runWith({ cwd: "../empty" }, "init")).code, 1);
  assert.deepEqual([...Deno.readDirSync(repo.path("../empty"))], []);
});

Deno.test("in the middle of a merge, writing is refused and reading works", async () => {
  await using repo = await testRepo({ files: handTask("sums") });
  await repo.sh(`
    git checkout -qb side; echo side >side.md; git add .; git commit -qm Side
    git checkout -q main; git merge -q --no-ff --no-commit side`);
  assert.match((await refusal(repo, "git-busy", "task-block", "sums")).hint, /git merge --continue/);
  await repo.ok("check");
  await repo.git("commit", "-qm", "Merge");
  await repo.ok("task-block", "sums");
});

Deno.test("a file that cannot be read is named, and the other tasks are still listed", async () => {
  await using repo = await testRepo({ files: { ...handTask("big"), ...handTask("fine"), ...handTask("latin") } });
  repo.write(`${folderOf("big")}/review.md`, "x".repeat(16 * 2 ** 20 + 1));
  repo.write(`${folderOf("latin")}/progress.md`, new Uint8Array([0x63, 0x61, 0x66, 0xe9]));
  await repo.transcript(`
    $ harness task-list
    TASKS/2026-03-04-big\t[..]
    TASKS/2026-03-04-fine\tin_progress\t0%\tfine
    TASKS/2026-03-04-latin\tunknown[..]
    ! warning: ${folderOf("big")}/review.md: This file is over the limit of 16 MB
    ! warning: ${folderOf("latin")}/progress.md: This file is not UTF-8 text
    $ harness task-log big --message More
    ! error: ${folderOf("big")}/review.md: This file is over the limit of 16 MB
    ! hint: [..]
    [exit 1]
  `);
  assert.deepEqual(codesOf((await repo.json("check")).failures), ["unreadable-file", "unreadable-file"]);
  await repo.ok("task-log", "fine", "--message", "Still works");
});

Deno.test("a broken manifest or setting is named with its line", async () => {
  await using repo = await testRepo({ init: ["--layout", "v2"] });
  repo.write(".harness/harness.toml", "# Ours\ncomit = false\n");
  const setting = await refusal(repo, "unreadable-file", "new-task", "sums");
  assert.deepEqual([setting.file, setting.line, setting.hint], [".harness/harness.toml", 2, "Did you mean commit?"]);
  repo.write("coding-agent-harness/harness.yaml", "version: 2\nstructure:\n  tasksRoot: ../elsewhere\n");
  const manifest = await refusal(repo, "unreadable-file", "new-task", "sums");
  assert.deepEqual([manifest.file, manifest.line], ["coding-agent-harness/harness.yaml", 3]);
});

Deno.test("a local folder that came with the repository is refused", async () => {
  await using repo = await testRepo({ files: handTask("sums") });
  await repo.sh("git add -f .harness-local/.gitignore; git commit -qm Oops");
  await repo.sh((await refusal(repo, "local-folder-tracked", "task-block", "sums")).hint.replace("Remove it: ", ""));
  await repo.ok("task-block", "sums");
});
