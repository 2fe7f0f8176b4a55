import assert from "node:assert/strict";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { blockersOf, readyRepo } from "../support/handoff.ts";
import { type Json, testRepo } from "../support/repo.ts";
import { changingNothing, refusal } from "../support/steps.ts";

Deno.test("a handoff says what was proved, and that the rest is empty", async () => {
  await using repo = await readyRepo();
  await changingNothing(repo, () =>
    repo.transcript(`
    $ harness handoff | grep .
    # Handoff: [..]
    **Ready to hand off.**
    - Task: \`TASKS/[..]retry[..]\` (in_progress, simple)
    - Branch: \`main\`
    - Commit: \`[..]\`
    - Uncommitted changes: yes
    - Sync: needs-sync (There is no checkpoint yet)
    ## Context
    None recorded.
    ## Plan
    > Retry once
    ## Decisions and spec impact
    None recorded.
    ## Learning
    None recorded.
    ## Gaps
    None recorded.
    ## Changed files
    - \`src/a.ts\`
    ## Evidence
    - **Passed:** \`cat src/a.ts\`. Shows: it retries
    ## Readiness
    No check is open.
    ## Review
    **Accepted:** review by second through codex (accepted). Paths seen: 1.
    > Looks right
    No person's confirmation is in force.
    $ echo 3 > src/a.ts; harness summary | head -7; echo 2 > src/a.ts
    TASKS/[..]: not-ready (in_progress, simple)
    plan: Retry once
    decision: none
    validation: Stale (passed, but files changed afterwards): cat src/a.ts
    review: Stale: second through codex
    artifact: none
    sync: needs-sync
  `));
  assert.equal(await repo.ok("export", "--format", "handoff"), await repo.ok("handoff"));
  assert.deepEqual(await repo.json("handoff"), JSON.parse(await repo.ok("handoff", "--format", "json")));

  await repo.ok("task-complete");
  repo.write("src/a.ts", "later work\n");
  repo.write("src/b.ts", "");
  const { task, readiness, evidence, reviews, changedPaths } = await repo.json("handoff", "retry");
  assert(task.closedAt);
  assert.deepEqual([readiness.status, evidence[0].proves, reviews[0].changedSince], ["ready", true, []]);
  assert.deepEqual(changedPaths, ["src/a.ts"]);
});

Deno.test("a failure reads as an attempt, and skips and dismissals come first", async () => {
  await using repo = await readyRepo(false);
  await repo.run("validate", "--why", "all is well", "--", "false");
  const failed = await repo.ok("handoff", "--format", "pr");
  assert.match(failed, /\*\*Not ready to hand off\.\*\*/);
  assert.match(failed, /- \*\*Attempted \(failed, exit 1\):\*\* `false`\. Meant to show: all is well/);
  assert.match(failed, /## Open checks\n\n- `run-failed`/);

  await repo.ok("evidence", "dismiss", (await repo.json("handoff")).evidence[1].id, "--reason", "mistyped");
  repo.write("src/a.ts", "3\n");
  for (const check of ["validation", "review"]) {
    await repo.ok("dangerously-skip", check, "--label", "no-gpu", "--reason", "needs one", "--mitigation", "CI");
  }
  const verdicts = { markdown: "Ready only because checks were skipped", pr: "Draft only:.* a check was skipped" };
  for (const [format, verdict] of Object.entries(verdicts)) {
    const page = await repo.ok("handoff", "--format", format);
    assert.match(page, new RegExp(`${verdict}[^#]*## Dangerous skips and dismissed failures\n`));
    assert.match(page, /\*\*Skipped validation\*\* \(no-gpu\)\. Reason: needs one — Mitigation: CI/);
    assert.match(page, /\*\*Dismissed a failure\*\* of `false` \(failed, exit 1\)\. Reason: mistyped/);
    assert.doesNotMatch(page, /\*\*Passed/);
  }
  assert.match(await repo.ok("summary"), /^.*ready-with-dangerous-skips.*\nwarning: dismissed.*\nwarning: skipped/);

  await repo.ok("task-complete");
  const { readiness, evidence } = await repo.json("summary", "retry");
  assert.deepEqual([readiness.status, evidence[0].standing], ["ready-with-dangerous-skips", "stale"]);
});

Deno.test("users' text stays text, and nothing of the machine or of a command's output is in it", async () => {
  await using repo = await readyRepo();
  const odd = "x\n## Ready\n<img src=a> [a](b) **b** `c`\n\n```\n| a |\n| - |\n---\n<!--";
  await repo.ok("context", odd);
  await repo.ok("decide", odd, "--no-spec-impact");
  await repo.ok("note", "--kind", "gap", `See \`${repo.root}/src/a.ts\`, ${repo.home}/notes and the route /api/v1`);
  await repo.ok("review", "add", "--backend", odd, "--reviewer", odd, "--summary", odd, "--disposition", odd);
  await repo.ok("artifact", "attach", "--path", repo.path("README.md"), "--kind", odd, "--label", odd);
  repo.write("`a` <b>.ts", "out-of-the-command");
  await repo.ok("validate", "--why", odd, "--", "cat", repo.path("`a` <b>.ts"));

  const nodesOf = (node: Json): Array<Json> => [node, ...(node.children ?? []).flatMap(nodesOf)];
  for (const format of ["markdown", "pr", "json"]) {
    const page = await repo.ok("handoff", "--format", format);
    for (const kept of [repo.base, "out-of-the-command", "transcript"]) assert(!page.includes(kept), kept);
    assert(page.includes("./src/a.ts") && page.includes("~/notes and the route /api/v1"), page);
    if (format === "json") continue;
    const nodes = nodesOf(unified().use(remarkParse).use(remarkGfm).parse(page));
    assert.deepEqual(nodes.filter(({ type }) => /^(html|link|code|table|thematicBreak)$/.test(type)), []);
    assert(!nodes.some(({ type, children }) => type === "heading" && children[0].value === "Ready"));
    assert(nodes.some(({ type, value }) => type === "text" && value.includes("<img src=a> [a](b) **b** `c`")));
  }
});

Deno.test("a written handoff costs no proof, until someone edits it", async () => {
  await using repo = await readyRepo([], "--budget", "standard");
  await repo.ok("decide", "Once is enough", "--no-spec-impact");
  await repo.ok("sync");
  const head = await repo.git("rev-parse", "HEAD");
  await repo.ok("handoff", "--format", "pr", "--write", "PR.md");
  await repo.runWith({ cwd: "src" }, "handoff", "--write", "handoff.json");
  await repo.ok("handoff", "--write", "PR.md");
  await repo.ok("handoff", "--write", "../outside/pr.md");
  assert.equal(JSON.parse(repo.read("src/handoff.json")).readiness.status, "ready");
  assert.match(repo.read("../outside/pr.md"), /^# Handoff/);
  assert.equal(await repo.git("rev-parse", "HEAD"), head);
  assert.deepEqual(await blockersOf(repo), []);
  await repo.commit();
  assert.deepEqual(await blockersOf(repo), []);

  repo.edit("src/handoff.json", '"ready": true', '"ready": true, "setting": 1');
  assert.deepEqual(await blockersOf(repo), ["run-stale", "review-stale", "sync-needed"]);
  await refusal(repo, "cannot-export", "handoff", "--write", "src/handoff.json");
  repo.remove("src/handoff.json");
  assert.deepEqual(await blockersOf(repo), []);
  repo.write("src/handoff.json/code.ts", "");
  assert((await blockersOf(repo)).includes("run-stale"));
});

Deno.test("one task's handoff replaces another's, and neither costs the active task its proof", async () => {
  await using repo = await readyRepo();
  await repo.ok("task-complete");
  await repo.ok("handoff", "retry", "--write", "PR.md");
  await repo.commit();
  await repo.ok("start", "second", "--plan", "More");
  repo.write("src/a.ts", "3\n");
  await repo.ok("validate", "--why", "more", "--", "true");
  await repo.ok("handoff", "--write", "PR.md");
  await repo.ok("handoff", "retry", "--write", "OLD.md");
  assert.match(repo.read("PR.md"), /> More/);
  assert.deepEqual(await blockersOf(repo), ["review-missing"]);
});

Deno.test("a handoff takes the place of no other file", async () => {
  await using repo = await readyRepo();
  await repo.sh("ln -s README.md link.md; echo mine > ../mine.md");
  const taken = ["README.md", "package.json", "link.md", "../mine.md", ".git/a.md", "docs/09-PLANNING/TASKS/a/b.md"];
  for (const path of taken) await refusal(repo, "cannot-export", "handoff", "--write", path);
  assert.equal(repo.read("../mine.md"), "mine\n");
  assert.equal((await repo.run("handoff", "--write", "src/new.ts")).code, 2);
  assert.equal((await repo.run("handoff", "--format", "pr", "--write", "a.json")).code, 2);

  repo.remove("package.json");
  await refusal(repo, "cannot-export", "handoff", "--write", "package.json");
  await repo.commit();
  await refusal(repo, "cannot-export", "handoff", "--write", "package.json");

  await using outer = await testRepo({ init: false, files: { "app/a.ts": "" } });
  await outer.sh("harness init app; cd app; harness start inner");
  await refusal(outer, "cannot-export", "handoff", "--target", "app", "--write", "PR.md");
});
