import assert from "node:assert/strict";
import { EXECUTABLE } from "../support/executable.ts";
import { assertCloses, blocked, workInProgress } from "../support/proof.ts";

const WHY = ["validate", "--why", "it works"];

Deno.test("validate gives the command's output and code, and records every way of ending", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  await repo.transcript(`
    $ harness validate --why w -- sh -c 'echo out; echo err >&2; exit 3'
    out
    err
    ! harness: sh -c [..] failed (exit 3), recorded as [..]
    ! next: harness validate --again  # once the cause is fixed[..]
    [exit 3]
    $ harness validate -- true
    ! error: Say what the run proves, with --why
    ! hint: [..]
    [exit 2]
  `);
  assert.equal((await repo.run(...WHY, "--", "no-such-program")).code, 127);
  assert.equal((await repo.run(...WHY, "--timeout-seconds", "0.2", "--shell", "--", "sleep 60 & sleep 60")).code, 124);
  const child = repo.spawn([...EXECUTABLE, ...WHY, "--shell", "--", "echo up; sleep 60"]);
  await child.stdin.close();
  const screen = child.stdout.getReader();
  await screen.read();
  child.kill("SIGINT");
  assert.equal((await child.status).code, 130);
  await Promise.all([screen.cancel(), child.stderr.cancel()]);
  await repo.ok(...WHY, "--max-log-bytes", "10", "--shell", "--", "printf '\\000\\377\\033[2J0123456789'");

  const { runs } = await repo.json("evidence", "list");
  assert.deepEqual(runs.map(({ status, exitCode, truncated }) => [status, exitCode, truncated]), [
    ["failed", 3, false],
    ["not-started", 127, false],
    ["timed-out", 124, false],
    ["interrupted", 130, false],
    ["passed", 0, true],
  ]);
  assert.match(await repo.ok("evidence", "show", runs[0].id), /\nout\nerr$/);
  assert(!(await repo.ok("evidence", "show", runs[4].id)).includes("\x1b"));
  await blocked(repo, "task-complete", "run-failed", "run-failed", "run-failed", "run-failed");
});

Deno.test("a secret reaches no screen, transcript, record or commit, and neither does a path of this machine", async () => {
  const secret = "s3cr3t-Zq81xKd0PaLm";
  await using work = await workInProgress("simple", { env: { DEPLOY_TOKEN: secret } });
  const { repo } = work;
  repo.write(
    "leak.sh",
    'printf "using %s" "${DEPLOY_TOKEN%????????}"; sleep 0.3; echo "${DEPLOY_TOKEN#???????????}"\n',
  );
  const { stdout, stderr } = await repo.run(...WHY, "--", "/bin/sh", repo.path("leak.sh"), `--password=${secret}`);
  assert.equal(stdout, "using [REDACTED]\n");
  await repo.ok("note", "--kind", "context", `The token is ${secret}`);
  await assertCloses(repo);
  const history = await repo.git("log", "-p");
  for (const text of [stderr, history, await repo.sh("find .harness-local -type f -exec cat {} +")]) {
    assert(!text.includes(secret.slice(0, 11)) && !text.includes(secret.slice(11)));
  }
  assert(!history.includes(repo.base) && !history.includes("/bin/sh"));
  assert.match(history, /"argv":\["…\/sh","\.\/leak\.sh","--password=\[REDACTED\]"\]/);
});

Deno.test("--again repeats a command with absolute paths, and says so when it cannot repeat one", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  await repo.ok(...WHY, "--", "/bin/sh", repo.path("test.sh"));
  repo.write("src/limit.txt", "22\n");
  assert.equal((await repo.json("validate", "--again")).runs[0].status, "passed");
  assert.deepEqual((await repo.json("validate", "--again")).runs, []);
  await repo.ok(...WHY, "--", "true", "--token=abcdef0123456789abcdef");
  repo.write("src/limit.txt", "222\n");
  assert.equal((await repo.json("validate", "--again")).error.code, "cannot-repeat");
});

Deno.test("no lock is held while the command runs, and runs at the same time are all recorded", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  await Promise.all([1, 2, 3, 4].map((n) => repo.ok(...WHY, "--", "harness", "task-log", "--message", `inside ${n}`)));
  const { runs } = await repo.json("evidence", "list");
  assert.deepEqual(runs.map(({ standing }) => standing), ["fresh", "fresh", "fresh", "fresh"]);
});

Deno.test("typed text reaches a commit without secrets or this machine's folders, and is otherwise whole", async () => {
  await using work = await workInProgress();
  const { repo } = work;
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const typed = `Reset password: add /etc/hosts to ${repo.path("test.sh")} with ${secret}`;
  await repo.ok("new-task", "other", "--title", typed);
  await repo.ok("task-log", "--message", typed, "--evidence", "API_TOKEN=abcd1234efgh");
  await repo.ok("validate", "--why", typed, "--", "true", `-I${repo.base}/include`, `a.jar:${repo.base}/b.jar`);
  await assertCloses(repo, "--message", typed);
  const history = await repo.git("log", "-p");
  for (const leak of [secret, "abcd1234efgh", repo.base]) assert(!history.includes(leak), leak);
  assert(history.includes("task-log: Reset password: add /etc/hosts to ./test.sh with \\[REDACTED\\] |"));
});

Deno.test("a pipe that would hide a failure is warned of", async () => {
  await using work = await workInProgress();
  const notes = async (...command: Array<string>) => (await work.repo.run(...WHY, ...command)).stderr;
  assert.match(await notes("--shell", "--", "false 2>&1 | tail -5"), /warning: a pipe passes/);
  assert.match(await notes("--", "sh", "-c", "false | cat"), /warning: a pipe passes/);
  assert.doesNotMatch(await notes("--shell", "--", "echo 'a | cat' | grep a || cat"), /warning/);
});
