// What the gate refuses, and that the command it names clears each refusal.
import assert from "node:assert/strict";
import { assertCloses, blocked, confirm, confirmedWork, VALIDATE, workInProgress } from "../support/proof.ts";
import { testRepo } from "../support/repo.ts";

Deno.test("changed code needs a run, whether it is dirty or committed", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  await repo.transcript(`
    $ harness task-complete
    ! error: Cannot complete TASKS/[..]-limit-[..]
    ! - Code changed and nothing was run: src/limit.txt [run-missing]
    !   fix: harness validate --why "what this proves" -- <test command>
    [exit 1]
  `);
  await repo.commit();
  await repo.ok("capture", "--", "sh", "test.sh");
  await blocked(repo, "task-complete", "run-missing");
  await repo.ok(...VALIDATE);
  await assertCloses(repo);
});

Deno.test("a failed or stale run is not washed away by one that passes", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  repo.write("src/limit.txt", "3\n");
  assert.equal((await repo.run(...VALIDATE)).code, 1);
  await repo.ok("validate", "--why", "nothing", "--", "true");
  const [failed] = await blocked(repo, "task-complete", "run-failed");
  repo.write("src/limit.txt", "2\n");
  await repo.sh(failed.fix);
  repo.write("src/limit.txt", "2\n\n");
  await repo.ok("validate", "--why", "nothing", "--", "true");
  const [stale] = await blocked(repo, "task-complete", "run-stale");
  assert.match(stale.message, /`sh test\.sh` passed: src\/limit\.txt$/);
  await repo.sh(stale.fix);
  await assertCloses(repo);
});

Deno.test("code that is changed, added or deleted after the run makes it stale, by name", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  await repo.ok(...VALIDATE);
  for (
    const [edit, path] of [
      ["echo more >> src/other.txt", "src/other.txt"],
      ["echo new > src/new.txt", "src/new.txt"],
      ["git rm -qf src/other.txt && git commit -qm Gone", "src/other.txt"],
      ["chmod +x test.sh", "test.sh"],
    ]
  ) {
    await repo.sh(edit);
    const [stale] = await blocked(repo, "task-complete", "run-stale");
    assert(stale.message.endsWith(`passed: ${path}`), stale.message);
    await repo.sh(stale.fix);
  }
  await assertCloses(repo);
});

Deno.test("a command that edits the tree proves nothing until what it makes is ignored", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  await repo.ok("validate", "--why", "with coverage", "--shell", "--", "mkdir -p coverage; echo $$ > coverage/lines");
  const [edited] = await blocked(repo, "task-complete", "run-edited-tree");
  assert.match(edited.message, /ran: coverage\/lines$/);
  await repo.sh(edited.fix);
  assert.match(repo.read(".gitignore"), /^\/coverage\/$/m);
  await assertCloses(repo);
});

Deno.test("a change after the confirmation makes it stale everywhere, even with a fresh run", async () => {
  await using work = await confirmedWork();
  const { repo } = work;
  for (const [path, edit] of [["src/limit.txt", "echo >> src/limit.txt"], ["src/new.txt", "echo new > src/new.txt"]]) {
    await repo.sh(`${edit}; harness validate --again`);
    const [stale] = await blocked(repo, "task-complete", "confirmation-stale");
    assert.equal(stale.message, `Changed since it was confirmed: ${path}`);
    assert.match(stale.fix, /^harness review-confirm TASKS\//);
    assert.deepEqual((await repo.json("status")).tasks[0].taskQueues, ["review"]);
    await confirm(work);
  }
  await repo.ok("plan", "And lower it again");
  assert.match((await blocked(repo, "task-complete", "confirmation-stale"))[0].message, /task_plan\.md$/);
  await confirm(work);
  await assertCloses(repo);
});

Deno.test("request-changes sends a confirmed task back, with the reason in its log", async () => {
  await using work = await confirmedWork();
  const { repo, folder } = work;
  const { task } = await repo.json("review", "request-changes", "--reason", "Three would be better");
  assert.deepEqual([task.state, task.reviewConfirmation.confirmed], ["in_progress", false]);
  assert.match(repo.read(`${folder}/progress.md`), /changes-requested: Three would be better/);
  await repo.ok("task-review");
  await blocked(repo, "task-complete", "confirmation-missing");
});

Deno.test("whoever takes up a task that was sent back is told why", async () => {
  await using work = await confirmedWork();
  const { repo } = work;
  const step = /# Make the requested changes \(Three tries\), or answer: harness task-review/;
  assert.match(await repo.ok("review", "request-changes", "--reason", "Three\ntries"), step);
  assert.match(await repo.ok("next"), step);
  repo.write("src/tries.js", "export default 3;\n");
  assert.equal((await repo.json("next")).next, "harness validate --again");
  for (const view of ["status", "summary"]) assert.match(await repo.ok(view), /^requested: Three tries$/m);
  assert.match(await repo.ok("handoff"), /sent back for changes:\n\n> Three/);
});

Deno.test("a budget that is edited down, in the plan and the audit table both, skips nothing", async () => {
  await using work = await workInProgress("standard");
  const { repo, folder } = work;
  await repo.ok(...VALIDATE);
  repo.edit(`${folder}/task_plan.md`, "budget: standard", "budget: simple");
  repo.edit(`${folder}/INDEX.md`, "| Budget | standard", "| Budget | simple");
  const [lowered] = await blocked(repo, "task-complete", "budget-lowered", "wrong-state", "confirmation-missing");
  assert.equal(lowered.fix, 'Write "Selected budget: standard" there.');
});

Deno.test("a confirmation that is typed in, with a commit made to match, does not count", async () => {
  await using work = await confirmedWork();
  const { repo, folder } = work;
  const genuine = repo.read(`${folder}/INDEX.md`);
  await repo.sh("git reset -q --hard HEAD~2");
  repo.write(`${folder}/INDEX.md`, genuine);
  await repo.commit(`chore: confirm review TASKS/${work.shortId}`);
  repo.edit(`${folder}/INDEX.md`, /SHA \| \w+/, `SHA | ${await repo.git("rev-parse", "HEAD")}`);
  await blocked(repo, "task-complete", "confirmation-invalid");
  await confirm(work);
  await assertCloses(repo);
});

Deno.test("done and closed that are typed in close nothing", async () => {
  await using work = await workInProgress();
  const { repo, folder } = work;
  repo.edit(`${folder}/progress.md`, "in_progress", "done");
  repo.edit(`${folder}/walkthrough.md`, "pending", "closed");
  const { failures } = await repo.json("check");
  assert.deepEqual(failures.map(({ code, fix }) => [code, fix]), [["closing-record-missing", "harness task-complete"]]);
  assert.equal((await repo.json("status")).tasks[0].lifecycleState, "closing");
  await blocked(repo, "task-complete", "run-missing");
  await repo.ok(...VALIDATE);
  await assertCloses(repo);
});

Deno.test("deleting records, or the line of a failed run, blocks the task until they are restored", async () => {
  await using work = await workInProgress();
  const { repo, folder } = work;
  await repo.run("validate", "--why", "fails", "--", "false");
  await repo.ok(...VALIDATE);
  await repo.ok("sync");
  for (
    const damage of [
      "rm events.jsonl",
      "rm evidence.jsonl",
      "rm *.jsonl",
      "tail -n 1 evidence.jsonl > x; mv x evidence.jsonl",
    ]
  ) {
    await repo.sh(damage, { cwd: folder });
    for (const command of ["task-complete", "task-start"]) {
      assert.equal((await repo.json(command)).error.code, "records-missing", damage);
    }
    const { failures: [failure] } = await repo.json("check");
    assert.equal(failure.code, "records-missing");
    await repo.sh(failure.fix);
    await blocked(repo, "task-complete", "run-failed");
  }
});

Deno.test("a line that cannot be read blocks by its number, and one torn by a crash is repaired", async () => {
  await using work = await workInProgress();
  const { repo, folder } = work;
  const events = `${folder}/events.jsonl`;
  const whole = repo.read(events);
  for (const line of ['{"v":1,"id":"a', '{"v":2,"id":"a","at":"2030","type":"note"}', "<<<<<<< HEAD"]) {
    repo.write(events, `${line}\n${whole}`);
    const { error } = await repo.json("task-complete");
    assert.deepEqual([error.code, error.file, error.line], ["unreadable-record", events, 1]);
    assert.equal((await repo.json("status")).tasks[0].state, "in_progress");
  }
  repo.write(events, `${whole}{"v":1,"id":"tor`);
  await repo.ok(...VALIDATE);
  await assertCloses(repo);
  assert(repo.read(events).startsWith(whole));
  for (const line of repo.read(events).trimEnd().split("\n")) assert.equal(JSON.parse(line).v, 1);
});

Deno.test("a self-review is refused, and independent ones add up path by path", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  const review = (reviewer: string, ...rest: Array<string>) =>
    repo.json("review", "add", "--backend", "subagent", "--reviewer", reviewer, "--summary", "Fine", ...rest);
  repo.write("src/other.txt", "changed\n");
  await repo.ok(...VALIDATE);
  for (const name of ["self", "Self-Review", "same agent", "implementation_agent", "pending"]) {
    const { error } = await review(name);
    assert.equal(error.code, "self-review", name);
    assert.match(error.hint, /harness review prompt$/);
  }
  assert.equal((await review("fresh", "--path", "test.sh")).error.code, "path-not-changed");
  await blocked(repo, "ready", "review-missing");
  await review("fresh", "--path", "src/limit.txt");
  assert.match((await blocked(repo, "ready", "review-stale"))[0].message, /: src\/other\.txt$/);
  assert.deepEqual((await repo.json("review", "prompt")).paths, ["src/other.txt"]);
  await review("fresh", "--path", "src/other.txt");
  await repo.ok("ready");
  await review("another", "--path", "src/limit.txt", "--disposition", "changes-requested");
  assert.equal((await repo.run("ready")).code, 1);
});

Deno.test("the profile's checks and reviews are demanded for the paths that it names", async () => {
  const settings = `profile = "ours"
[[profiles.ours.checks]]
name = "limits"
purpose = "The limit holds"
command_template = "sh test.sh"
required_when = ["src/**"]
[[profiles.ours.reviews]]
name = "second"
purpose = "A second look"
required_when = ["src/limit.txt"]
`;
  await using work = await workInProgress("simple", { files: { ".harness/harness.toml": settings } });
  const { repo } = work;
  await repo.ok("validate", "--why", "nothing", "--", "true");
  const [check] = await blocked(repo, "task-complete", "profile-check-missing", "profile-review-missing");
  await repo.sh(check.fix);
  await repo.ok("review", "add", "--backend", "codex", "--reviewer", "fresh", "--summary", "Fine");
  await blocked(repo, "task-complete", "profile-review-missing");
  await repo.ok(
    "review",
    "add",
    "--review",
    "second",
    "--backend",
    "codex",
    "--reviewer",
    "fresh",
    "--summary",
    "Fine",
  );
  await assertCloses(repo);
});

Deno.test("the fix works for a generated file above the project, and for a command that cannot start", async () => {
  await using repo = await testRepo({ init: false });
  const app = (script: string) => repo.sh(`mkdir -p app; cd app; ${script}`);
  await app(`harness init --target .; harness start fix; harness validate --why w --shell -- 'echo $$ > "../log "'`);
  await app('eval "$(harness next)"; harness validate --why w -- "npm test" || true');
  await app('eval "$(harness next)"; harness task-complete');
  assert.equal(repo.read(".gitignore").trim().split("\n").at(-1), "/log\\");
});

Deno.test("a task that loses its mark and its records does not pass for another tool's", async () => {
  await using work = await workInProgress();
  const { repo, folder } = work;
  const strip =
    "rm INDEX.md *.jsonl; printf '# Limit\\n\\nSelected budget: simple\\n\\n## Goal\\n\\nRaise it\\n' > task_plan.md";
  await repo.sh(`harness task-phase "${work.shortId}" EXEC-01 --state done --evidence present; cd ${folder}; ${strip}`);
  await blocked(repo, "task-complete", "records-missing");
  await repo.commit();
  const [{ fix }] = await blocked(repo, "task-complete", "records-missing");
  assert.equal((await repo.json("task-start")).error.code, "records-missing");
  await repo.sh(fix);
  await blocked(repo, "task-complete", "run-missing");

  await using local = await workInProgress("simple", { init: false });
  await local.repo.sh(
    `harness task-phase "${local.shortId}" EXEC-01 --state done --evidence present; cd ${local.folder}; ${strip}`,
  );
  await local.repo.sh((await blocked(local.repo, "task-complete", "records-missing"))[0].fix);
  await blocked(local.repo, "task-complete", "run-missing");
});
