import assert from "node:assert/strict";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { dated } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { assertSound, codesOf, refusal, startTask, tasksOf } from "../support/steps.ts";

const FOLDER = `${layoutV1.tasksRoot}/${dated("one")}`;
const PROGRESS = `${FOLDER}/progress.md`;

/** Runs a script on each of two branches, and joins them on main. */
const onBoth = (repo: Repo, ours: string, theirs: string, join = "merge --no-edit") =>
  repo.sh(`git checkout -qB side; ${theirs}; git checkout -q main; ${ours}; git ${join} -q side`);

const log = (message: string) => `harness task-log one --message ${message} --evidence command:TARGET:a.txt:ran`;

for (const locale of ["en-US", "zh-CN"]) {
  Deno.test(`two branches start one task, and their ${locale} log entries survive whole`, async () => {
    await using planned = await testRepo({ init: ["--locale", locale] });
    await planned.ok("new-task", dated("one"), "--budget", "simple");
    for (const join of ["merge --no-edit", "-c merge.conflictStyle=diff3 rebase"]) {
      await using repo = await planned.copy();
      const start = "harness task-start one";
      await onBoth(repo, `${start}; ${log("ours")}`, `${start}; ${log("theirs")}; ${log("again")}`, join);
      await assertSound(repo);
      await repo.sh(log("after"));
      const text = repo.read(PROGRESS);
      const entries = locale === "en-US"
        ? text.match(/^\| .* \| task-log: \w+ \| command:TARGET:a.txt:ran \| continue \|$/gm)
        : text.match(/^### .* task-log (<!--.*-->)\n\n- 做了什么：\w+\n- 下一步：继续执行\n- 证据：command.*ran \1$/gm);
      assert.equal(entries?.length, 4, text);
      assert.equal(text.match(/^## /gm)?.length, 2, text);
      assert.equal(text.match(/in_progress|进行中/g)?.length, 1, text);
      assert.equal(repo.read(`${FOLDER}/events.jsonl`).match(/"started"/g)?.length, 2);
      assert.deepEqual(
        new Set((await tasksOf(repo)).one.evidence.map(({ summary }: never) => summary)),
        new Set(["ran"]),
      );
    }
  });

  Deno.test(`two different states block a ${locale} task until one is chosen`, async () => {
    await using repo = await testRepo({ init: ["--locale", locale] });
    await startTask(repo, "one");
    await refusal(repo, "no-state-conflict", "task-resolve", "one", "--state", "done");
    await onBoth(repo, "harness task-complete one", "harness task-block one --message Stuck");
    const { failures } = await repo.json("check");
    assert.deepEqual(codesOf(failures), ["state-conflict"]);
    const [{ file, line, fix }] = failures;
    assert.match(repo.read(file.replace("TARGET:", "")).split("\n")[line - 1] ?? "", /blocked|已阻塞/);
    assert.equal((await tasksOf(repo)).one.lifecycleState, "blocked");
    assert((await repo.ok("next", "one")).includes(fix));
    await refusal(repo, "state-conflict", "task-log", "one", "--message", "Going on");
    await refusal(repo, "state-not-offered", "task-resolve", "one", "--state", "review");

    await using other = await repo.copy();
    await repo.sh(fix);
    await other.ok("task-resolve", "one", "--state", "blocked");
    for (const [one, state] of [[repo, "closed"], [other, "blocked"]] as const) {
      await assertSound(one);
      assert.equal((await tasksOf(one)).one.lifecycleState, state);
      assert.match(one.read(PROGRESS), /Stuck/);
      assert.deepEqual(one.read(layoutV1.ledger).match(/\| (?:closed|blocked) \| [a-z]+ \| docs/g)?.length, 1);
    }
  });
}

Deno.test("a closing on one branch does not end the work that another has reopened", async () => {
  await using repo = await testRepo();
  await startTask(repo, "one");
  await repo.ok("task-complete", "one");
  await onBoth(repo, "harness task-reopen one; harness task-complete one", "harness task-reopen one");
  assert.deepEqual(codesOf((await repo.json("check")).failures), ["state-conflict"]);
  await using other = await repo.copy();
  for (const [one, state, lifecycle] of [[repo, "done", "closed"], [other, "in_progress", "active"]] as const) {
    await one.ok("task-resolve", "one", "--state", state);
    await assertSound(one);
    assert.equal((await tasksOf(one)).one.lifecycleState, lifecycle);
  }
});

Deno.test("a failed run that a closing on another branch never saw is shown with the task", async () => {
  await using repo = await testRepo();
  await startTask(repo, "one");
  await onBoth(repo, "harness task-complete one", "harness validate --why Tests -- false || harness sync");
  assert.match(await repo.ok("task-list"), /closed unaware of a failed run of false/);
});

Deno.test("the next write leaves the true row of each task, and each record once", async () => {
  await using repo = await testRepo();
  for (const name of ["one", "two"]) await repo.ok("start", name).then(() => repo.ok("task-complete"));
  await onBoth(repo, "harness task-reopen one", "harness task-reopen two; harness task-block two");
  const states = (table: string) => repo.read(table).match(/(?<=\| (?:one|two|coordinator) \| )\w+/g);
  assert.deepEqual(states(layoutV1.ledger), ["active", "closed", "closed", "blocked"]);
  const events = await repo.sh("git ls-files '*-one-*/events.jsonl'");
  const records = repo.read(events);
  repo.write(events, records + records);
  await repo.commit();
  await assertSound(repo);

  await repo.ok("task-log", "one", "--message", "Merged");
  assert.deepEqual(states(layoutV1.ledger), ["active", "blocked"]);
  assert.deepEqual(states(layoutV1.closeoutTable ?? ""), ["pending", "pending"]);
  assert.equal(repo.read(events), records);
  await assertSound(repo);
});

Deno.test("init keeps a subfolder project's own attributes, and follows a change of layout", async () => {
  const own = "*.png binary\r\n*.lock -diff";
  await using repo = await testRepo({ init: false, files: { "app/.gitattributes": own } });
  const merged = (path: string) => repo.sh(`git check-attr merge -- ${path} | sed 's/.* //'`);
  await repo.sh("harness init --target app");
  const written = repo.read("app/.gitattributes");
  assert(written.startsWith(`${own}\r\n`) && !/[^\r]\n/.test(written), written);
  assert.equal(await merged(`app/${PROGRESS} app/${layoutV1.ledger} app/progress.md`), "union\nunion\nunspecified");

  await repo.sh("git rm -q app/.gitattributes; git commit -qm Older; cd app; harness init; harness init");
  assert.equal(repo.read("app/.gitattributes").match(/harness: begin/g)?.length, 1);
  await repo.sh("cd app; harness start one; harness migrate-structure --apply; harness task-complete");
  assert.equal(await merged("app/coding-agent-harness/planning/tasks/a/events.jsonl"), "union");
  assert.equal(await merged(`app/${layoutV1.ledger}`), "unspecified");
  assert.equal(await repo.git("status", "--short"), "");
});
