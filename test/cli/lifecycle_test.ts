import assert from "node:assert/strict";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { dated, folderOf, handTask, idOf } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { assertSound, changingNothing, confirmTask, filesOf, refusal, startTask, tasksOf } from "../support/steps.ts";

const JOURNEYS = [
  { layout: layoutV1, locale: "en-US", budget: "standard", gitOnPath: true },
  { layout: layoutV1, locale: "zh-CN", budget: "complex", gitOnPath: false },
  { layout: layoutV2(), locale: "en-US", budget: "complex", gitOnPath: true },
  { layout: layoutV2(), locale: "zh-CN", budget: "standard", gitOnPath: true },
];

for (const { layout, locale, budget, gitOnPath } of JOURNEYS) {
  const where = `${layout.name}, ${locale}${gitOnPath ? "" : ", with no git on PATH"}`;
  Deno.test(`a simple and a ${budget} task go from an empty folder to closed (${where})`, async () => {
    await using repo = await testRepo({ init: false, repository: false, gitOnPath });
    const step = async (...args: Array<string>) => {
      const output = await repo.ok(...args);
      assert(new Blob([output]).size < 1024, `Over 1 KB: ${output}`);
      const { task, governance, commit = governance.commit } = JSON.parse(output);
      assert.equal(commit.committed, true, output);
      return task?.lifecycleState;
    };
    await step("init", "--layout", layout.name, "--locale", locale);

    assert.equal(await step("new-task", dated("typo"), "--budget", "simple"), "ready");
    const size = new Blob(Object.values(filesOf(repo, folderOf("typo", layout.tasksRoot)))).size;
    assert(size < 2500, `A simple task takes ${size} bytes`);
    assert.equal(await step("task-start", "typo"), "active");
    assert.equal(await step("task-complete", "typo", "--message", "Spelled right"), "closed");

    const folder = folderOf("export", layout.tasksRoot);
    await step("new-task", dated("export"), "--budget", budget, "--plan", "Write the totals out");
    assert.equal(repo.exists(`${folder}/artifacts/INDEX.md`), budget === "complex");
    await step("task-start", "export");
    await step("task-phase", "export", "EXEC-01", "--state", "done", "--evidence", "present");
    assert.equal(await step("task-review", "export", "--message", "Totals agree"), "in_review");
    await confirmTask(repo, "export");
    assert.equal(await step("task-complete", "export"), "closed");

    assert.equal(/\p{Script=Han}/u.test(repo.read(`${folder}/progress.md`)), locale === "zh-CN");
    assert.match(repo.read(`${folder}/walkthrough.md`), /Totals agree/);
    assert.equal(repo.read(layout.ledger).match(/^\| HL-.* \| finalized \|/gm)?.length, 2);
    assert(!JSON.stringify(filesOf(repo)).includes(repo.base), "A committed file holds an absolute path");
    assert.equal(await repo.sh("git fsck --strict --no-dangling; git status --short"), "");

    await repo.git("clone", "-q", "--depth=1", `file://${repo.root}`, "../clone");
    const { failures, warnings, tasks } = await repo.json("status", "../clone");
    assert.deepEqual([...failures, ...warnings], []);
    assert.deepEqual(tasks.map((task: { taskQueues: unknown }) => task.taskQueues), [["finalized"], ["finalized"]]);
  });
}

Deno.test("on a terminal, each step says where the task stands and what comes next", async () => {
  await using repo = await testRepo();
  const made = await repo.atTerminal(["new-task", dated("typo"), "--budget", "simple"]);
  assert.match(made.stdout, /^TASKS\/2026-03-04-typo: planned, 0%\nCommitted \w{7}\.\nnext: harness task-start \S+\n$/);
});

Deno.test("a task can be logged, blocked, resumed, closed and reopened, with one commit each", async () => {
  await using repo = await testRepo();
  await startTask(repo, "typo");
  await repo.transcript(`
    $ harness task-log typo --message "-1 is the cause" --evidence "report:TARGET:notes.md:the trace"
    {[..]"state":"in_progress"[..]}
    $ harness task-block typo --message "Waiting for the glossary"
    {[..]"lifecycleState":"blocked"[..]}
    $ harness task-start typo
    {[..]"state":"in_progress"[..]}
    $ harness task-complete typo
    {[..]"lifecycleState":"closed"[..]"next":null}
    $ harness task-log typo --message late
    ! error: TASKS/2026-03-04-typo is done
    ! hint: To work on it again: harness task-reopen
    [exit 1]
    $ harness task-reopen
    {[..]"lifecycleState":"active"[..]}
    $ git log --format=%s -5
    chore(harness): reopen task TASKS/2026-03-04-typo
    chore(harness): advance task TASKS/2026-03-04-typo to done
    chore(harness): advance task TASKS/2026-03-04-typo to in_progress
    chore(harness): advance task TASKS/2026-03-04-typo to blocked
    chore(harness): advance task TASKS/2026-03-04-typo to in_progress
  `);
  const { typo } = await tasksOf(repo);
  assert.equal(typo.closeoutStatus, "pending");
  assert(typo.evidence.some(({ summary }: { summary: string }) => summary === "the trace"));
  assert.match(repo.read(`${folderOf("typo")}/progress.md`), /\| task-log: -1 is the cause \|/);
});

Deno.test("a dry run names the files and writes none", async () => {
  await using repo = await testRepo({ files: handTask("old") });
  for (const args of [["new-task", "fresh"], ["task-block", "old"], ["add-capability", "module-parallel"]]) {
    const { changes } = await changingNothing(repo, () => repo.json(...args, "--dry-run"));
    assert(changes.some(({ action }: { action: string }) => /^would-(create|update)$/.test(action)), args[0]);
  }
  await using empty = await testRepo({ init: false, repository: false });
  await empty.ok("init", "--dry-run");
  assert.deepEqual([...Deno.readDirSync(empty.root)], []);
});

Deno.test("init keeps the user's files, and run again it restores only what is missing", async () => {
  const files = { "AGENTS.md": "Ours.\n", "package.json": '{\n\t"scripts": {\n\t\t"test": "true"\n\t}\n}\n' };
  await using repo = await testRepo({ files, init: ["--add-npm-scripts", "--capabilities", "subagent-worker"] });
  assert.equal(repo.read("AGENTS.md"), "Ours.\n");
  assert.match(repo.read("package.json"), /^\t\t"test": "true",\n\t\t"harness:check": "harness check",$/m);
  await changingNothing(repo, () => repo.ok("init"));
  assert.match((await refusal(repo, "already-initialized", "init", "--capabilities", "dashboard")).hint, /add-cap/);
  await refusal(repo, "layout-differs", "init", "--layout", "v2");

  const whole = filesOf(repo);
  repo.remove(layoutV1.moduleRegistry);
  await repo.ok("init");
  assert.deepEqual(filesOf(repo), whole);
  await repo.ok("add-capability", "long-running-task");
  await assertSound(repo);
});

Deno.test("where no commit is wanted or possible, the files are written and the answer says why", async () => {
  await using repo = await testRepo({ files: handTask("old") });
  const reasonOf = async (message: string) => {
    const { governance } = await repo.json("task-log", "old", "--message", message);
    assert(repo.read(`${folderOf("old")}/progress.md`).includes(message));
    return governance.commit.reason;
  };
  await repo.git("checkout", "-q", "--detach");
  assert.equal(await reasonOf("On no branch"), undefined);
  assert.equal(
    await repo.git("log", "--format=%s", "main.."),
    `chore(harness): advance task ${idOf("old")} to in_progress`,
  );
  repo.write(".harness/harness.toml", "commit = false\n");
  assert.equal(await reasonOf("Turned off"), "disabled");
  repo.remove(".harness");
  repo.remove(".git");
  assert.equal(await reasonOf("No repository"), "not-git");
});

Deno.test("a local folder that does not ignore itself yet is no uncommitted work", async () => {
  await using repo = await testRepo();
  await repo.sh(": >.harness-local/.gitignore");
  assert.match(await repo.git("status", "--short"), /harness-local/);
  assert.deepEqual((await repo.json("check", "--no-cache")).warnings, []);
});
