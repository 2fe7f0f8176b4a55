import assert from "node:assert/strict";
import { CONFLICT, folderOf, handTask, lessonRow, lessonsFile, OPEN_FINDING, phaseRow } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { codesOf, confirmTask, refusal, startTask } from "../support/steps.ts";

const blockersOf = async (repo: Repo, ...args: Array<string>) =>
  (await refusal(repo, "gate-refused", ...args)).blockers;

Deno.test("following each refusal's own command takes a task to closed", async () => {
  const phases = [phaseRow("P1", "execution", "planned", 0), phaseRow("P2", "execution", "planned", 0)];
  await using repo = await testRepo({ files: handTask("sums", { state: "planned", phases }) });
  const follow = async (command: string, ...codes: Array<string>) => {
    const blockers = await blockersOf(repo, command, "sums");
    assert.deepEqual(codesOf(blockers), codes);
    await repo.sh(blockers[0].fix);
  };
  await follow("task-review", "wrong-state", "phase-incomplete");
  await follow("task-review", "phase-incomplete");
  await follow("task-complete", "wrong-state", "phase-unfinished", "confirmation-missing");
  await follow("task-complete", "phase-unfinished", "confirmation-missing");
  await repo.transcript(`
    $ harness task-complete sums
    ! error: Cannot complete TASKS/2026-03-04-sums
    ! - No person has confirmed it [confirmation-missing]
    !   fix: harness review-confirm TASKS/2026-03-04-sums  # for a person to run
    [exit 1]
  `);
  await confirmTask(repo, "sums");
  assert.equal((await repo.json("task-complete", "sums")).task.lifecycleState, "closed");
});

Deno.test("an open finding stops a person and an agent alike, until it is closed", async () => {
  await using repo = await testRepo({ files: handTask("sums", { state: "review", findings: [OPEN_FINDING] }) });
  const review = `${folderOf("sums")}/review.md`;
  const [blocker] = await blockersOf(repo, "task-complete", "sums");
  assert.deepEqual([blocker.code, blocker.file, blocker.line], ["open-blocking-finding", review, 7]);
  const { code, stdout } = await repo.atTerminal(["review-confirm", "sums"]);
  assert.equal(code, 1);
  assert.match(stdout, /review\.md:7: P1 finding R-001 is open: Totals are rounded twice/);

  repo.edit(review, "yes | open | yes", "maybe | closed | no");
  assert.equal((await blockersOf(repo, "task-complete", "sums"))[0].code, "unreadable-finding");
  repo.edit(review, "maybe", "no");
  await confirmTask(repo, "sums");
  await repo.ok("task-complete", "sums");
});

Deno.test("each missing material is refused at its file", async () => {
  const toPromote = lessonsFile("needs-promotion", lessonRow("LC-1", "needs-promotion"));
  const cases = [
    ["missing-lesson-decision", "lesson_candidates.md", /[^]*/, lessonsFile("pending-review"), /task-review/],
    ["lesson-work-pending", "lesson_candidates.md", /[^]*/, toPromote, /lesson-promote \S+ LC-1 --apply$/],
    ["missing-review-submission", "review.md", /## Agent[^]*/, "", /task-start .* && harness task-review/],
    ["missing-execution-phase", "visual_map.md", "| done |", "| skipped |", /^Add a phase/],
    ["unedited-template-material", "task_plan.md", "Round once.", "[The goal]", /^Replace it/],
    ["missing-brief", "brief.md", /[^]*/, "", /^Say there/],
  ] as const;
  const files = Object.assign({}, ...cases.map(([code]) => handTask(code, { state: "review" })));
  await using repo = await testRepo({ files });
  for (const [code, file, from, to, fix] of cases) {
    repo.edit(`${folderOf(code)}/${file}`, from, to);
    const [blocker] = await blockersOf(repo, "task-complete", code);
    assert.deepEqual([blocker.code, blocker.file], [code, `${folderOf(code)}/${file}`]);
    assert.match(blocker.fix, fix);
  }
});

Deno.test("a budget that is edited down skips no gate", async () => {
  await using repo = await testRepo();
  await startTask(repo, "sums", "standard");
  repo.edit(`${folderOf("sums")}/task_plan.md`, "budget: standard", "budget: simple");
  const blockers = await blockersOf(repo, "task-complete", "sums");
  assert.deepEqual([blockers[0].code, blockers[0].fix], ["budget-lowered", 'Write "Selected budget: standard" there.']);
  assert(codesOf(blockers).includes("confirmation-missing"));

  await refusal(repo, "phase-needs-person", "task-phase", "sums", "GATE-02", "--state", "done");
  await refusal(repo, "phase-contradiction", "task-phase", "sums", "EXEC-01", "--state=done", "--completion=40");
  const { hint } = await refusal(repo, "phase-not-found", "task-phase", "sums", "EXEC-1", "--state", "done");
  assert.match(hint, /^Did you mean EXEC-01\?/);
  await refusal(repo, "task-not-done", "task-reopen", "sums");
});

Deno.test("no command changes a task that is deleted or has a conflict in it", async () => {
  const files = {
    ...handTask("gone", { plan: "\n## Task Tombstone\n\nState: soft-deleted\n" }),
    ...handTask("torn"),
    [`${folderOf("torn")}/findings.md`]: `# Notes\n\n${CONFLICT}`,
  };
  await using repo = await testRepo({ files });
  await refusal(repo, "task-tombstoned", "task-start", "gone");
  const { message } = await refusal(repo, "conflict-marker", "task-log", "torn", "--message", "More");
  assert.match(message, /torn\/findings\.md:3/);
});
