import assert from "node:assert/strict";
import { confirmationFields, dated, fieldTable, folderOf, idOf } from "../support/fixtures.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";
import { changingNothing, codesOf, confirmTask, refusal, submitTask, tasksOf } from "../support/steps.ts";

const FOLDER = folderOf("sums");
const CONFIRM = ["review-confirm", "sums"];

const whyNotComplete = async (repo: Repo): Promise<Array<string>> =>
  codesOf((await refusal(repo, "gate-refused", "task-complete", "sums")).blockers);

Deno.test("review-confirm", async (t) => {
  await using submitted = await testRepo();
  await submitTask(submitted, "sums");
  await using confirmed = await submitted.copy();

  await t.step("shows the work, asks, and makes two commits, the second naming the first", async () => {
    const { code, stdout } = await confirmed.atTerminal(CONFIRM, dated("sums"), { env: { CLAUDECODE: "1" } });
    assert.equal(code, 0, stdout);
    assert.match(stdout, /Submitted It works\n[^]*Confirm as Test Person <person@example.com>\? Type 2026-03-04-sums:/);
    await confirmed.transcript(`
      $ git log --format=%s -2
      chore: record review confirmation audit ${idOf("sums")}
      chore: confirm review ${idOf("sums")}
      $ git show --format= --name-only HEAD~
      ${FOLDER}/INDEX.md
      $ git status --short
    `);
    const { state, reviewConfirmation, phases } = (await tasksOf(confirmed)).sums;
    assert.equal(state, "review");
    assert.deepEqual([reviewConfirmation.confirmed, reviewConfirmation.sealed], [true, true]);
    assert.equal(reviewConfirmation.commitSha, await confirmed.git("rev-parse", "HEAD~"));
    assert.equal(phases.find(({ actor }: Json) => actor === "human").state, "done");
    assert.match((await confirmed.atTerminal(CONFIRM)).stdout, /is confirmed already/);
  });

  await t.step("refuses with no terminal, whatever is passed or piped in", async () => {
    await refusal(submitted, "person-required", ...CONFIRM, "--confirm", dated("sums"));
    const piped = await changingNothing(
      submitted,
      () => submitted.runWith({ stdin: `${dated("sums")}\n` }, ...CONFIRM),
    );
    assert.match(piped.stderr, /there is no terminal/);
  });

  await t.step("refuses in an agent's shell, even on a terminal", async () => {
    for (const name of ["CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "GEMINI_CLI", "CURSOR_AGENT"]) {
      const { code, stdout } = await submitted.atTerminal(CONFIRM, dated("sums"), { env: { [name]: "1" } });
      assert.equal(code, 1);
      assert.match(stdout, /this is an agent's shell/);
    }
  });

  await t.step("shows an independent review that did not accept the work", async () => {
    await using repo = await submitted.copy();
    await repo.sh("harness review add --backend x --reviewer r2 --disposition rejected --summary 'It loops'");
    assert.match((await repo.atTerminal(CONFIRM, "no")).stdout, /Reviews +r2 rejected: It loops\n/);
  });

  await t.step("takes no other answer than the id", async () => {
    const answers = [
      [[], ["yes"], /"yes" is not the task's id/],
      [[], [], /no id was given/],
      [["--confirm", "other"], [], /"other" is not the task's id/],
      [["--confirm", dated("sums")], [""], /\[y\/N\][^]*Not confirmed/],
    ] as const;
    for (const [flags, typed, expected] of answers) {
      const result = await changingNothing(submitted, () => submitted.atTerminal([...CONFIRM, ...flags], typed));
      assert.equal(result.code, 1);
      assert.match(result.stdout, expected);
    }
  });

  await t.step("refuses if the plan changes while the person reads", async () => {
    await using repo = await submitted.copy();
    const { code, stdout } = await repo.atTerminal(CONFIRM, () => {
      repo.edit(`${FOLDER}/task_plan.md`, /$/, "\nAlso drop the audit trail.\n");
      return dated("sums");
    });
    assert.equal(code, 1);
    assert.match(stdout, /changed while you were looking at it/);
    assert.match(await repo.git("log", "--format=%s", "-1"), /to review$/);
  });

  await t.step("a confirmation that is typed in does not count, even with the right commits", async () => {
    await using repo = await submitted.copy();
    const rows = fieldTable({ ...confirmationFields("sums"), "Review Commit SHA": "pending" }).split("\n").slice(2);
    repo.edit(`${FOLDER}/INDEX.md`, "| not-confirmed |\n", `| confirmed |\n${rows.join("\n")}`);
    await repo.commit(`chore: confirm review ${idOf("sums")}`);
    repo.edit(`${FOLDER}/INDEX.md`, "| pending |", `| ${await repo.git("rev-parse", "HEAD")} |`);
    repo.edit(`${FOLDER}/INDEX.md`, "| created |", "| committed |");
    await repo.commit(`chore: record review confirmation audit ${idOf("sums")}`);
    assert((await whyNotComplete(repo)).includes("confirmation-invalid"));
  });

  await t.step("nor does a real one with another name put in", async () => {
    await using repo = await confirmed.copy();
    repo.edit(`${FOLDER}/INDEX.md`, "| Reviewer | Test Person |", "| Reviewer | The Auditor |");
    assert.deepEqual(await whyNotComplete(repo), ["confirmation-invalid"]);
  });

  await t.step("a changed plan needs a new confirmation, and changed line ends do not", async () => {
    await using repo = await confirmed.copy();
    repo.edit(`${FOLDER}/task_plan.md`, /\n/g, "\r\n");
    await repo.ok("task-complete", "sums", "--dry-run");
    repo.edit(`${FOLDER}/task_plan.md`, /$/, "\r\nAlso drop the audit trail.\r\n");
    assert.deepEqual(await whyNotComplete(repo), ["confirmation-stale"]);
    assert.equal((await repo.atTerminal([...CONFIRM, "--confirm", dated("sums")], "y")).code, 0);
    await repo.ok("task-complete", "sums");
  });

  await t.step("rework voids it, and putting the old table back does not revive it", async () => {
    await using repo = await confirmed.copy();
    await repo.ok("task-start", "sums");
    await repo.ok("task-review", "sums", "--message", "Now with refunds");
    assert.deepEqual(await whyNotComplete(repo), ["confirmation-missing"]);
    repo.write(`${FOLDER}/INDEX.md`, confirmed.read(`${FOLDER}/INDEX.md`));
    assert.deepEqual(await whyNotComplete(repo), ["confirmation-missing"]);
    await confirmTask(repo, "sums");
    await repo.ok("task-complete", "sums");
  });
});
