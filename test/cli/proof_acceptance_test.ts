// What the gate still accepts, and how little a small change costs.
import assert from "node:assert/strict";
import { assertCloses, blocked, confirm, confirmedWork, PRODUCT, VALIDATE, workInProgress } from "../support/proof.ts";
import { testRepo } from "../support/repo.ts";

const SKIP = ["--label", "later", "--reason", "No machine for it", "--mitigation", "CI runs it"];

Deno.test("a one-line fix takes three commands, two commits and under 2 KB of output", async () => {
  await using repo = await testRepo({ files: PRODUCT });
  const base = await repo.git("rev-parse", "HEAD");
  const output = await repo.sh(`exec 2>&1
    harness start raise-limit --plan "Raise the limit to 2"
    echo 2 > src/limit.txt
    harness validate --why "the limit is 2" -- sh test.sh
    harness task-complete`);
  assert(output.length < 2048, output);
  assert.equal(await repo.git("rev-list", "--count", `${base}..`), "2");
  assert.equal(await repo.git("status", "--short"), " M src/limit.txt");
  await repo.ok("check", "--strict");
  assert.equal((await repo.json("status")).tasks[0].lifecycleState, "closed");
});

Deno.test("a standard feature takes five commands, and its documents are written from the record", async () => {
  await using work = await workInProgress("standard");
  const { repo, folder } = work;
  await repo.ok(...VALIDATE);
  assert.equal(await repo.ok("next"), 'harness task-review --message "what was done"');
  await repo.ok("task-review", "--message", "Raised it");
  await confirm(work);
  assert.equal(await repo.ok("next"), "harness task-complete");
  await assertCloses(repo);
  assert.match(repo.read(`${folder}/review.md`), /\| E-001 \| command \| .* \| sh test\.sh passed: the limit is 2/);
  const walkthrough = repo.read(`${folder}/walkthrough.md`);
  assert.match(
    walkthrough,
    /> Raised it\n\n## From the record\n\n- Changed: src\/limit\.txt\n- Ran: sh test\.sh passed.*\n$/,
  );
});

Deno.test("evidence outlives a commit of the same content, and changes to harness files", async () => {
  await using work = await workInProgress();
  const { repo, folder, shortId } = work;
  await repo.ok(...VALIDATE);
  await repo.commit();
  await repo.sh("harness task-log --message Done; harness new-task another; harness task-start another");
  repo.write(`${folder}/artifacts/notes.txt`, "By hand\n");
  await assertCloses(repo, shortId);
});

Deno.test("a confirmation outlives a rebase, a squash and a shallow clone", async () => {
  const ways = {
    rebase: "git checkout -q main; echo theirs > theirs.txt; git add .; git commit -qm Theirs; git rebase -q main work",
    squash: "git checkout -q main; git merge -q --squash work; git commit -qm Squashed",
    shallow: 'git clone -q --depth 1 "file://$PWD" ../clone; rm -rf .git .harness-local; mv ../clone/.git .',
  };
  await using work = await confirmedWork("git checkout -qb work");
  for (const [way, script] of Object.entries(ways)) {
    await using repo = await work.repo.copy();
    await repo.sh(script);
    assert.equal((await repo.json("status")).tasks[0].reviewStatus, "confirmed", way);
    // Someone else's file came in, so the tests must run again. The person need not look again.
    if (way === "rebase") await repo.sh((await blocked(repo, "task-complete", "run-stale"))[0].fix);
    await assertCloses(repo, work.shortId);
  }
});

Deno.test("a closed task stays closed through later work, until it is reopened", async () => {
  await using work = await confirmedWork();
  const { repo } = work;
  await assertCloses(repo);
  await repo.sh("echo 3 > src/limit.txt; echo later > later.txt; git add .; git commit -qm Later");
  assert.deepEqual((await repo.json("check")).warnings, []);
  assert.equal((await repo.json("status")).tasks[0].lifecycleState, "closed");
  await repo.ok("ready");

  await repo.ok("task-reopen");
  const { active, tasks: [task] } = await repo.json("status");
  assert.deepEqual([task.lifecycleState, task.reviewConfirmation.confirmed], ["active", false]);
  assert.deepEqual(active.changedPaths, ["src/limit.txt"]);
});

Deno.test("a task that changed only documents needs no run, unless the settings say otherwise", async () => {
  for (const settings of ["", 'exempt = ["docs/"]']) {
    await using repo = await testRepo({ files: { ...PRODUCT, ".harness/harness.toml": settings } });
    await repo.ok("start", "typo");
    repo.writeAll({ "README.md": "Fixed\n", "docs/picture.svg": "<svg/>" });
    if (settings === "") await assertCloses(repo);
    else assert.match((await blocked(repo, "task-complete", "run-missing"))[0].message, /: README\.md$/);
  }
});

Deno.test("runs and notes dirty nothing, so a rebase works after them, and they work during one", async () => {
  await using work = await workInProgress("simple", {}, "git checkout -qb work");
  const { repo, folder } = work;
  await repo.commit();
  await repo.sh("git checkout -q main; echo 22 > src/limit.txt; git commit -qam Theirs; git checkout -q work");
  const head = await repo.git("rev-parse", "HEAD");
  await repo.ok(...VALIDATE);
  await repo.sh("harness note --kind learning One; harness plan Two; echo Three | harness context --from-file -");
  assert.deepEqual([await repo.git("status", "--short"), await repo.git("rev-parse", "HEAD")], ["", head]);

  await repo.sh("! git rebase -q main; echo 2 > src/limit.txt; harness validate --why resolved -- sh test.sh");
  await repo.sh("harness note --kind gap Four; git add src; GIT_EDITOR=true git rebase --continue");
  await assertCloses(repo);
  const published = await repo.git("show", `HEAD:${folder}/events.jsonl`);
  for (const text of ["One", "Two", "Three", "Four"]) assert(published.includes(`"text":"${text}"`), text);
  assert.match(repo.read(`${folder}/task_plan.md`), /> Raise the limit to 2\n\n> Two\n$/);
});

Deno.test("a dismissed failure and a skip let the task through, and show wherever it does", async () => {
  await using work = await workInProgress();
  const { repo, folder } = work;
  const { id } = await repo.json("validate", "--why", "mistyped", "--", "no-such-program");
  await repo.ok("evidence", "dismiss", id.slice(0, 6), "--reason", "A typo");
  await blocked(repo, "task-complete", "run-missing");
  await repo.ok("dangerously-skip", "validation", ...SKIP);
  repo.write("src/limit.txt", "4\n");
  await blocked(repo, "task-complete", "run-missing");
  await repo.ok("dangerously-skip", "validation", ...SKIP);
  await repo.ok("dangerously-skip", "review", ...SKIP);
  assert.equal((await repo.json("ready")).status, "ready-with-dangerous-skips");
  await assertCloses(repo);
  for (
    const shown of [
      await repo.ok("task-list"),
      await repo.ok("status"),
      await repo.ok("ready"),
      repo.read(`${folder}/walkthrough.md`),
    ]
  ) {
    assert.match(shown, /dismissed a not-started run of no-such-program: A typo[^]*skipped validation \(later\)/);
  }
  assert.equal((await repo.run("dangerously-skip", "confirmation", ...SKIP)).code, 2);
});

Deno.test("handing off a standard task takes a review, a decision and a checkpoint", async () => {
  await using work = await workInProgress("standard");
  const { repo } = work;
  await repo.ok(...VALIDATE);
  await blocked(repo, "ready", "review-missing", "decision-missing", "sync-needed");
  assert.equal((await repo.json("dangerously-skip", "sync", ...SKIP)).error.code, "sync-needed");
  await repo.ok("review", "add", "--backend", "codex", "--reviewer", "fresh", "--summary", "Fine");
  await repo.sh("harness decide Two --no-spec-impact; harness sync; harness sync --check; harness ready");
  await repo.ok("note", "--kind", "gap", "One more thing");
  assert.equal((await repo.run("sync", "--check")).code, 1);

  repo.write(".scratch/notes.txt", "An agent's own\n");
  await blocked(repo, "ready", "run-stale", "review-stale", "sync-needed");
  for (const path of ["src", ".", "/tmp", "absent"]) {
    assert.equal((await repo.json("sync", "--exclude", path, "--reason", "r")).error.code, "cannot-exclude", path);
  }
  await repo.sh("harness sync --exclude .scratch --reason 'Not the work'; harness ready");
  await blocked(repo, "task-review", "run-stale");
  repo.write(".scratch/notes.txt", "Changed\n");
  assert.equal((await repo.run("ready")).code, 1);
});

Deno.test("a task's records are committed although *.jsonl is ignored", async () => {
  await using work = await workInProgress("simple", { files: { ".gitignore": "*.jsonl\n" } });
  await work.repo.ok(...VALIDATE);
  await assertCloses(work.repo);
  await work.repo.sh("git clean -qfdX; harness check");
  assert.match(await work.repo.git("ls-files", work.folder), /events\.jsonl\n.*evidence\.jsonl/);
});

Deno.test("records keep the line ends that Git checked out", async () => {
  await using work = await workInProgress();
  await work.repo.sh("git config core.autocrlf true; rm -r docs; git checkout -q docs");
  await work.repo.ok(...VALIDATE);
  await assertCloses(work.repo);
  assert.doesNotMatch(work.repo.read(`${work.folder}/events.jsonl`), /[^\r]\n/);
});
