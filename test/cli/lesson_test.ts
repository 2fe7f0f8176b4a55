import assert from "node:assert/strict";
import { folderOf, handTask, idOf, lessonRow, lessonsFile } from "../support/fixtures.ts";
import { type Json, testRepo } from "../support/repo.ts";
import { assertSound, changingNothing, confirmTask, refusal, submitTask, tasksOf } from "../support/steps.ts";

const standing = (
  task: Json,
) => [task.lessonCandidateStatus, task.lessonCandidatePromotionState, task.lessonCandidateIssues];

const withLessons = (name: string, status: string, ...rows: Array<string>) => ({
  ...handTask(name),
  [`${folderOf(name)}/lesson_candidates.md`]: lessonsFile(status, ...rows),
});

Deno.test("the gate's hints lead from a new candidate to a completed task", async () => {
  await using repo = await testRepo();
  await submitTask(repo, "sums");
  const { candidateId: first } = await repo.json("lesson", "add", "Round | last", "--why", "Sums drift");
  const { candidateId: second } = await repo.json("lesson", "add", "Name things", "--why", "It reads well");
  assert.equal(
    await repo.ok("lesson", "list"),
    [
      `${idOf("sums")}\t${first}\tready-for-review\tRound | last`,
      `${idOf("sums")}\t${second}\tready-for-review\tName things`,
    ].join("\n"),
  );
  await refusal(repo, "lesson-not-accepted", "lesson-promote", "sums", first, "--apply");
  await refusal(repo, "lesson-not-found", "lesson", "decide", "LC-9", "promote");
  assert.equal((await repo.run("lesson", "decide", second, "reject")).code, 2);
  await repo.ok("lesson", "decide", second.toLowerCase(), "reject", "--reason", "Too vague");

  const follow = async () => repo.sh((await refusal(repo, "gate-refused", "task-complete")).hint);
  await follow();
  assert.deepEqual(standing((await tasksOf(repo)).sums), ["needs-promotion", "queued", []]);
  const dry = await changingNothing(repo, () => repo.json("lesson-promote", "sums", first));
  assert.equal(dry.applyRequired, true);
  await follow();
  assert.match(repo.read(dry.detailDoc), /^# L-\d{4}-\d\d-\d\d-001 - Round \\\| last\n[^]*Sums drift/);
  const { sums } = await tasksOf(repo);
  assert.deepEqual(standing(sums), ["promoted", "promoted", []]);
  assert.equal(sums.lessonCandidateCloseoutToken, `checked-created:${dry.lessonId}`);
  await changingNothing(repo, () => repo.sh(dry.nextCommand));
  await refusal(repo, "lesson-decided", "lesson", "decide", first, "reject", "--reason", "No");

  await confirmTask(repo, "sums");
  await repo.ok("task-complete");
  await assertSound(repo);
});

Deno.test("promoting one row leaves the others open, and two tasks' LC-001 are two lessons", async () => {
  const rows = [lessonRow("LC-001", "needs-promotion"), lessonRow("LC-002", "needs-promotion")];
  const files = { ...withLessons("a", "needs-promotion", ...rows), ...withLessons("b", "needs-promotion", ...rows) };
  await using repo = await testRepo({ files });
  const promote = (name: string) => repo.json("lesson-promote", name, "LC-001", "--apply");
  const [a, b] = [await promote("a"), await promote("b")];
  assert.notEqual(a.lessonId, b.lessonId);
  assert(repo.read(b.detailDoc).includes(idOf("b")));
  assert.deepEqual(standing((await tasksOf(repo)).a), ["needs-promotion", "queued", []]);
  assert.equal((await changingNothing(repo, () => promote("b"))).detailDoc, b.detailDoc);
});

for (const locale of ["en-US", "zh-CN"]) {
  Deno.test(`${locale}: lesson-sediment makes one follow-up task, in one commit`, async () => {
    await using repo = await testRepo({ init: ["--locale", locale, "--layout", "v2"] });
    await repo.ok("start", "sums");
    const { candidateId } = await repo.json("lesson", "add", "Round last", "--why", "Sums drift");
    await changingNothing(repo, () => repo.ok("lesson-sediment", "sums", candidateId, "--dry-run"));
    const base = await repo.git("rev-parse", "HEAD");
    const { followUpTask, prompt } = await repo.json("lesson-sediment", "sums", candidateId);
    assert.equal(await repo.git("rev-parse", "HEAD~"), base);
    assert.match(prompt, locale === "zh-CN" ? /经验[^]*Sums drift/ : /lesson below[^]*Sums drift/);
    assert.equal(
      repo.read(`${followUpTask.path.slice("TARGET:".length)}/artifacts/lesson-sedimentation-prompt.md`),
      prompt,
    );
    const { tasks: [task] } = await repo.json("task-list", "--preset", "lesson-sedimentation");
    assert.deepEqual([task.id, task.budget, task.longRunningContractStatus], [followUpTask.id, "standard", "present"]);
    assert.equal((await repo.json("lesson", "list")).lessons[0].followUpTask, followUpTask.id);
    await refusal(repo, "lesson-has-follow-up", "lesson-sediment", "sums", candidateId);
    await assertSound(repo);
  });
}
