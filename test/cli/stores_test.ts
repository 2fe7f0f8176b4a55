import assert from "node:assert/strict";
import { assertCloses, blocked, PRODUCT, VALIDATE, workInProgress } from "../support/proof.ts";
import { testRepo } from "../support/repo.ts";

Deno.test("with no harness, start uses the local store, and Git sees nothing of it", async () => {
  await using work = await workInProgress("simple", { init: false });
  const { repo } = work;
  await repo.commit();
  const head = await repo.git("rev-parse", "HEAD");
  await blocked(repo, "task-complete", "run-missing");
  assert.equal(
    (await repo.runWith({ cwd: "src" }, "validate", "--why", "from below", "--", "grep", "2", "limit.txt")).code,
    0,
  );
  assert.equal((await repo.json("evidence", "list")).runs[0].cwd, "src");
  await assertCloses(repo);
  assert.deepEqual([await repo.git("status", "--short"), await repo.git("rev-parse", "HEAD")], ["", head]);
});

Deno.test("a local task stays in view after init, and promote keeps its id, records and changed paths", async () => {
  await using work = await workInProgress("simple", { init: false });
  const { repo, shortId } = work;
  await repo.commit();
  await repo.ok("note", "--kind", "learning", "Kept");
  assert.equal((await repo.json("promote")).error.hint, "harness init");
  await repo.ok("init");
  assert.equal((await repo.json("task-list")).tasks[0].store, "local");
  assert.doesNotMatch(repo.read("docs/Harness-Ledger.md"), /limit/);

  assert.equal((await repo.json("promote")).task.id, `TASKS/${shortId}`);
  assert.match(await repo.git("show", `HEAD:docs/09-PLANNING/TASKS/${shortId}/events.jsonl`), /"text":"Kept"/);
  assert.equal(await repo.git("status", "--short"), "");
  assert.match((await blocked(repo, "task-complete", "run-missing"))[0].message, /src\/limit\.txt/);
  await repo.ok(...VALIDATE);
  await assertCloses(repo);
});

Deno.test("--no-local-files leaves nothing in the project, and is needed only once", async () => {
  await using repo = await testRepo({ init: false, files: PRODUCT });
  await repo.ok("start", "limit", "--no-local-files");
  repo.write("src/limit.txt", "2\n");
  await repo.ok(...VALIDATE);
  await assertCloses(repo);
  assert.equal(await repo.git("status", "--short", "--ignored"), " M src/limit.txt");
  assert.match(await repo.sh('ls "$XDG_STATE_HOME"/harness/projects/*/tasks'), /-limit-/);
  await repo.sh("harness init; harness promote; harness check");
  assert.equal(await repo.git("status", "--short", "--ignored"), " M src/limit.txt");
  assert.match(repo.read("docs/10-WALKTHROUGH/Closeout-SSoT.md"), /-limit-.* \| closed \|/);
});

Deno.test("start goes on with the active task of that name, and otherwise never reuses a folder", async () => {
  await using repo = await testRepo();
  const first = await repo.json("start", "limit");
  assert.deepEqual((await repo.json("start", "limit", "--plan", "More")).task.id, first.task.id);
  await repo.ok("task-complete");
  assert.notEqual((await repo.json("start", "limit")).task.id, first.task.id);
  assert.equal((await repo.json("task-log", "limit")).error.code, "task-ambiguous");
});

Deno.test("a run with no open task begins a local one", async () => {
  await using repo = await testRepo();
  const head = await repo.git("rev-parse", "HEAD");
  assert.match(
    (await repo.run("capture", "--", "true")).stderr,
    /no task was active, so this begins \S+-implicit-work-/,
  );
  assert.match((await repo.json("capture", "--", "true")).task, /-implicit-work-/);
  assert.deepEqual([await repo.git("status", "--short"), await repo.git("rev-parse", "HEAD")], ["", head]);
});
