import assert from "node:assert/strict";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { dated, folderOf, handTask, idOf, OPEN_FINDING, V2_TASKS } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import {
  assertSound,
  changingNothing,
  codesOf,
  confirmTask,
  refusal,
  startTask,
  submitTask,
  tasksOf,
} from "../support/steps.ts";

const V2 = { init: ["--layout", "v2"] };
const ARCHIVE = "coding-agent-harness/governance/archive";
const BY = ["--archived-by", "Test Person"];
const consent = (name: string) => ["--reason", "Not needed", "--deleted-by", "Test Person", "--confirm", idOf(name)];
const draft = (repo: Repo, name: string, ...flags: Array<string>) => repo.ok("new-task", dated(name), ...flags);

async function assertLedgerTrue(repo: Repo): Promise<void> {
  const { changes } = await repo.json("governance", "rebuild");
  assert.deepEqual(changes.filter(({ surface }: { surface: string }) => surface === "harness-ledger"), []);
}

Deno.test("superseding and reopening leave both plans as they were, and the successor confirmed", async () => {
  await using repo = await testRepo();
  await draft(repo, "old");
  await submitTask(repo, "new");
  await confirmTask(repo, "new");
  const plans = () => ["old", "new"].map((name) => repo.read(`${folderOf(name)}/task_plan.md`));
  const before = plans();

  await refusal(repo, "bad-successor", "task-supersede", "old");
  await refusal(repo, "bad-successor", "task-supersede", "old", "--by", "old");
  const answer = await repo.json("task-supersede", "old", "--by", "new", "--reason", "a | b $& *c*");
  assert.deepEqual([answer.taskId, answer.supersededBy, answer.reason], [idOf("old"), idOf("new"), "a | b $& *c*"]);
  const tasks = await tasksOf(repo);
  assert.deepEqual([tasks.old.deletionState, tasks.old.path], ["superseded", `TARGET:${folderOf("old")}`]);
  assert.deepEqual([tasks.new.supersedes, tasks.new.reviewStatus], [[idOf("old")], "confirmed"]);
  await assertLedgerTrue(repo);
  await refusal(repo, "bad-successor", "task-supersede", "new", "--by", "old", ...consent("new"));
  const { hint } = await refusal(repo, "task-tombstoned", "task-start", "old");
  assert.equal(hint, `harness task-reopen ${idOf("old")}`);

  await repo.sh(hint);
  assert.deepEqual(plans(), before);
  await refusal(repo, "task-not-done", "task-reopen", "old");
  await assertSound(repo);
});

Deno.test("dropping work needs a person's name, and open findings their own flag", async () => {
  await using repo = await testRepo({ files: handTask("risky", { findings: [OPEN_FINDING] }) });
  await refusal(repo, "consent-missing", "task-delete", "risky");
  await refusal(repo, "consent-missing", "task-delete", "risky", ...consent("risky").with(3, "Agent"));
  await refusal(repo, "open-findings", "task-delete", "risky", ...consent("risky"));
  await refusal(repo, "not-archivable", "task-archive", "risky", ...BY);
  assert.equal((await repo.run("task-delete", "risky", "--soft", "--hard")).code, 2);
  await repo.ok("task-delete", "risky", "--soft", ...consent("risky"), "--allow-open-findings");
  const { risky } = await tasksOf(repo);
  assert.deepEqual([risky.state, risky.deletionState, risky.path], [
    "in_progress",
    "soft-deleted",
    `TARGET:${folderOf("risky")}`,
  ]);
  await refusal(repo, "task-tombstoned", "task-delete", "risky", ...consent("risky"));
});

Deno.test("a task that is deleted and brought back keeps its records, and still owes a run for its code", async () => {
  await using repo = await testRepo(V2);
  await startTask(repo, "sums");
  repo.write("sums.js", "export const sum = 1;\n");
  await repo.commit();
  await repo.ok("context", "Waiting to be published");
  await changingNothing(repo, () => repo.ok("task-delete", "sums", ...consent("sums"), "--dry-run"));
  await repo.ok("task-delete", "sums", ...consent("sums"));

  assert.match(repo.read(`${ARCHIVE}/soft-deleted/tasks/${idOf("sums")}/events.jsonl`), /Waiting to be published/);
  assert.deepEqual(
    [folderOf("sums", V2_TASKS), ".harness-local/active", ".harness-local/pending"].filter((path) => repo.exists(path)),
    [],
  );
  assert.equal(repo.read(layoutV2().ledger).match(/^\| HL-/gm)?.length, 1);
  await assertLedgerTrue(repo);
  assert.equal(codesOf((await repo.json("ready", "sums")).blockers)[0], "task-tombstoned");
  await refusal(repo, "task-exists", "new-task", dated("sums"));

  await repo.ok("task-reopen", "sums", "--reason", "Needed after all");
  const { blockers } = await refusal(repo, "gate-refused", "task-complete", "sums");
  assert.deepEqual(codesOf(blockers), ["run-missing"]);
  await assertLedgerTrue(repo);
  await assertSound(repo);
});

Deno.test("a hard delete takes an untouched draft, with its row and its waiting notes, and nothing else", async () => {
  await using repo = await testRepo();
  const ledger = repo.read(layoutV1.ledger);
  await draft(repo, "idea");
  await repo.ok("context", "--task", "idea", "A thought");
  await refusal(repo, "consent-missing", "task-delete", "idea", "--hard");
  repo.write(`${folderOf("idea")}/sketch.txt`, "mine");
  await refusal(repo, "not-a-draft", "task-delete", "idea", "--hard", ...consent("idea"));
  repo.remove(`${folderOf("idea")}/sketch.txt`);
  await repo.ok("task-delete", "idea", "--hard", ...consent("idea"));
  assert.deepEqual([repo.exists(folderOf("idea")), repo.exists(".harness-local/pending")], [false, false]);
  assert.equal(repo.read(layoutV1.ledger), ledger);
  await assertSound(repo);

  await startTask(repo, "begun");
  repo.edit(`${folderOf("begun")}/progress.md`, "in_progress", "planned");
  await refusal(repo, "not-a-draft", "task-delete", "begun", "--hard", ...consent("begun"));
});

Deno.test("an archived task has passed the gate, and stays confirmed through later work", async () => {
  await using repo = await testRepo(V2);
  await submitTask(repo, "sums");
  await refusal(repo, "not-archivable", "task-archive", "sums", ...BY);
  await confirmTask(repo, "sums");
  await refusal(repo, "consent-missing", "task-archive", "sums");
  for (const field of ["State=active", "no value", "a|b=c"]) {
    assert.equal((await repo.run("task-archive", "sums", ...BY, "--archive-field", field)).code, 2, field);
  }
  await using failing = await repo.copy();
  await failing.run("validate", "--why", "it adds up", "--", "false");
  await refusal(failing, "gate-refused", "task-archive", "sums", ...BY);

  await repo.ok("task-archive", "sums", ...BY, "--archive-field", "Ticket=A=1");
  repo.write("later.js", "1;\n");
  await repo.commit();
  const { sums } = await tasksOf(repo);
  assert.deepEqual([sums.reviewStatus, sums.path], ["confirmed", `TARGET:${ARCHIVE}/tasks/${idOf("sums")}`]);
  assert.deepEqual([sums.archiveMetadata.ticket, sums.archiveMetadata["review confirmed by"]], ["A=1", "Test Person"]);
  await assertSound(repo);

  repo.edit(`${ARCHIVE}/tasks/${idOf("sums")}/task_plan.md`, /(?<=Original Path \| )\S+/, "src/elsewhere");
  assert.equal((await repo.json("task-reopen", "sums")).task.path, `TARGET:${folderOf("sums", V2_TASKS)}`);
  await assertLedgerTrue(repo);
});

Deno.test("batches are all or nothing, in one commit", async () => {
  await using repo = await testRepo(V2);
  const list = (content: unknown): Array<string> => {
    repo.write("../list.json", typeof content === "string" ? content : JSON.stringify(content));
    return ["--task-list", "../list.json"];
  };
  for (const bad of ["{", [], [{ title: "No id" }]]) {
    await refusal(repo, "bad-task-list", "new-task-batch", ...list(bad));
  }
  await refusal(repo, "task-exists", "new-task-batch", ...list([{ id: "same" }, { id: "Same" }]));
  const tasks = [{ id: dated("a"), title: "First" }, { id: dated("b") }];
  await repo.ok("new-task-batch", ...list({ tasks }), "--budget", "simple");
  assert.equal(await repo.git("log", "-1", "--format=%s"), "chore(harness): register 2 tasks");

  const shipped = list({ schemaVersion: "release-closeout-task-list/v1", release: "2.1", taskIds: ["a", idOf("b")] });
  await repo.sh("harness task-start a; harness task-complete a");
  await refusal(repo, "not-archivable", "task-archive-batch", ...shipped, ...BY);
  await repo.sh("harness task-start b; harness task-complete b");
  assert.equal((await repo.run("task-archive-batch", ...shipped, ...BY, "--release", "2.2")).code, 2);
  assert.deepEqual((await repo.json("task-archive-batch", ...shipped, ...BY)).taskIds, [idOf("a"), idOf("b")]);
  assert.equal((await tasksOf(repo)).b.path, `TARGET:${ARCHIVE}/releases/2.1/tasks/${idOf("b")}`);
  for (const release of ["../out", "tmp"]) {
    assert.equal((await repo.run("task-archive-batch", ...list({ release, taskIds: ["a"] }), ...BY)).code, 2);
  }
  await assertLedgerTrue(repo);
  await assertSound(repo);
});

Deno.test("a local task is put away where it is, and no committed file names it", async () => {
  await using repo = await testRepo(V2);
  await draft(repo, "shared");
  await draft(repo, "mine", "--local");
  await refusal(repo, "bad-successor", "task-supersede", "shared", "--by", "mine");
  await repo.sh(
    "harness task-supersede mine --by shared; harness task-delete mine; harness governance rebuild --apply",
  );
  assert.match((await tasksOf(repo)).mine.path, /^TARGET:\.harness-local\//);
  assert.equal((await repo.exec(["git", "grep", "-l", dated("mine")])).stdout, "");
});
