import assert from "node:assert/strict";
import { PRODUCT } from "../support/proof.ts";
import { testRepo } from "../support/repo.ts";
import { connect, waiting } from "./support.ts";

const TEST = { why: "the limit is 2", argv: ["sh", "test.sh"] };

Deno.test("the official client takes a task from start to review in a linked worktree", async () => {
  await using repo = await testRepo({ files: PRODUCT });
  await repo.git("worktree", "add", "-q", "-b", "limit", "../linked");
  const checkout = () => repo.sh("git rev-parse HEAD; git status --short; find . -path ./.git -prune -o -print | sort");
  const before = await checkout();
  await using server = await connect(repo, { cwd: repo.path("../linked") });
  const { ok, refused, client } = server;

  const listing = await client.listTools();
  assert(JSON.stringify(listing).length < 8000, `${JSON.stringify(listing).length} bytes`);
  assert.deepEqual(listing.tools.filter(({ name }) => /confirm|authorize|skip/.test(name)), []);
  assert.deepEqual(listing.tools.filter(({ inputSchema }) => !inputSchema.properties?.cwd), []);

  assert.match(await ok("next"), /^harness start/);
  assert.match(await ok("start", { name: "limit", plan: "Raise it", budget: "standard" }), /^Started \S+-limit-/);
  assert.match(await ok("brief"), /^Git: limit, /m);
  await ok("note", { kind: "context", text: "It is in limit.txt" });
  await ok("decide", { text: "Two is enough", specImpact: "none" });
  await ok("task-log", { message: "Found it" });
  assert.match(await ok("task-block", { message: "Waiting" }), /: blocked/);
  await ok("task-start");
  assert.match(await refused("validate", TEST), /sh test.sh failed \(exit 1\)/);
  repo.write("../linked/src/limit.txt", "2\n");
  assert.match(await refused("task-review"), /\[run-failed\]\n {2}fix: harness validate --again/);
  assert.match(await ok("validate", { again: true }), /sh test.sh passed/);
  await ok("task-phase", { phase: "EXEC-01", state: "done", evidence: "present" });

  assert.match(await ok("finding", { action: "add", text: "Too low" }), /^FND-001 is proposed/);
  assert.match(await refused("gate"), /open-blocking-finding/);
  await ok("finding", { action: "reject", id: "FND-001", text: "It is as asked" });
  assert.equal(await ok("finding", { action: "list" }), "FND-001\tP1\trejected\tToo low");
  const [id] = (await ok("lesson", { action: "add", text: "Limits drift", why: "They are copied" })).split(":");
  await ok("lesson", { action: "reject", id, reason: "Too small" });
  assert.match(await ok("lesson", { action: "list" }), /\trejected\tLimits drift$/);
  assert.match(await ok("review", { action: "prompt" }), /src\/limit.txt/);
  const review = { action: "add", backend: "subagent", summary: "Fine" };
  assert.match(await refused("review", { ...review, reviewer: "self" }), /not independent\nhint: /);
  assert.match(await ok("review", { ...review, reviewer: "fresh" }), /review of 1 path/);

  assert.match(await ok("sync"), /^Checkpoint recorded/);
  assert.match(await ok("task-review", { message: "Raised" }), /: review.*\nnext: harness review-confirm/);
  assert.match(await ok("status"), /plan: Raise it\ndecision: Two is enough\nvalidation: Passed/);
  assert.match(await ok("task-list", { state: "review" }), /^\S+-limit-\w+\treview\t/);
  assert.match(await ok("check"), /check passed/);
  assert.match(await refused("task-complete"), /confirmation-missing/);

  for (const argv of [["review-confirm"], ["authorize", "push"]]) {
    assert.match(await refused("capture", { argv: ["harness", ...argv] }), /Only a person can do this/);
  }
  if (Deno.build.os === "linux") {
    const argv = ["script", "-qec", "harness review-confirm", "/dev/null"];
    assert.match(await refused("capture", { argv }), /this is an agent's shell/);
  }
  assert.equal(await checkout(), before);
  assert.equal(await ok("task-list", { cwd: repo.root }), "none");
});

Deno.test("a server's calls", async (t) => {
  await using repo = await testRepo({ files: PRODUCT });
  await using server = await connect(repo);
  const { ok, refused, client } = server;
  await ok("start", { name: "limit", plan: "Raise it" });

  await t.step("refuse bad arguments, and say what is wanted", async () => {
    for (
      const [name, input, answer] of [
        ["task-log", {}, /message.*task-log takes message, task, cwd/],
        ["task-log", { message: 7 }, /Expected string/],
        ["status", { worktree: "../other" }, /worktree.*status takes task, cwd/],
        ["status", { cwd: "../nowhere" }, /no such folder\nhint: /],
        ["status", { task: "limt" }, /\nhint: /],
        ["finding", { action: "fix" }, /Missing for fix: id/],
        ["validate", { argv: ["true"] }, /Say what the run proves/],
        ["validate", { why: "x", argv: [], timeoutSeconds: -1 }, /timeoutSeconds/],
      ] as const
    ) assert.match(await refused(name, input), answer);
    assert.match(await ok("status", { task: null }), /^active: /);
  });

  await t.step("give a command no input or terminal, and only the end of its output", async () => {
    const line = `cat; seq 5000; test -t 0 || test -t 1 || printf '\\033[31mno terminal\\033[0m\\n'; exit 3`;
    const answer = await refused("capture", { shell: true, argv: [line] });
    assert.match(answer, /^…\n\d{4}\n.*\n5000\nno terminal\nharness: .* failed \(exit 3\)/s);
    assert(answer.length < 2400);
    const [run] = (await ok("evidence", { action: "list" })).split("\t");
    assert.match(await ok("evidence", { action: "show", run }), /no terminal$/);
  });

  await t.step("go on during a run, which holds no lock and ends when it is cancelled", async () => {
    const [command, cancelling] = [waiting(repo, "pid"), new AbortController()];
    const running = client.callTool({ name: "validate", arguments: command.input }, undefined, {
      signal: cancelling.signal,
    });
    await command.started();
    await client.ping();
    await Promise.all([ok("task-log", { message: "one" }), ok("task-log", { message: "two" })]);
    await repo.ok("task-log", "--message", "three");
    assert(await command.isAlive());
    cancelling.abort();
    await assert.rejects(running);
    let run: string | undefined;
    for (let turn = 0; run === undefined; turn++) {
      assert(turn < 500);
      run = /^(\w+)\tinterrupted/.exec(await ok("evidence", { action: "list" }))?.[1];
    }
    assert(!await command.isAlive());
    await ok("evidence", { action: "dismiss", run, reason: "It only waited" });
  });

  await t.step("read the settings afresh", async () => {
    repo.write(".harness/harness.toml", "commit = maybe\n");
    assert.match(await refused("next"), /harness.toml:1/);
    repo.remove(".harness/harness.toml");
  });

  await t.step("prove a Q1 task, and close it", async () => {
    assert.match(await ok("classify", { level: "Q1" }), /is Q1.*\nnext: .*--phase red/);
    await refused("validate", { ...TEST, phase: "red", covers: ["test.sh"] });
    repo.write("src/limit.txt", "2\n");
    await ok("validate", { ...TEST, phase: "green", covers: ["test.sh"] });
    assert.match(await ok("gate"), /quality PASS/);
    assert.match(await ok("task-complete"), /: closed, 100%\nnext: # .*Still to commit: src\/limit.txt$/);
  });
});

Deno.test("one server gives two worktrees a different ready task each", async () => {
  await using repo = await testRepo({ files: PRODUCT });
  for (const name of ["first", "second"]) await repo.ok("new-task", name, "--plan", `Tune the ${name} dial`);
  await repo.git("worktree", "add", "-q", "-b", "linked", "../linked");
  await using server = await connect(repo);
  const { ok, refused } = server;
  assert.equal((await ok("task-list", { ready: true })).split("\n").length, 2);
  assert.match(await ok("task-list", { limit: 1 }), /\nand 1 more$/);
  assert.match(await ok("search", { words: "second dial" }), /^\S+-second\S+:\d+: .*Tune the second dial/);

  const claims = await Promise.all([".", "../linked"].map((cwd) => ok("next", { claim: true, cwd })));
  const [here, there] = claims.map((claim) => /^Claimed (\S+):/.exec(claim)?.[1]);
  assert(here && there && here !== there, claims.join("\n"));
  assert.match(await refused("next", { claim: true }), /^No task is ready/);
  assert.match(await ok("task-release"), /ready again/);
  assert.match(await ok("task-start", { task: there }), /^warning: .* is claimed by /);
});
