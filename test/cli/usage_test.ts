import assert from "node:assert/strict";
import { sourcePath } from "../support/executable.ts";
import { handTask } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { filesOf } from "../support/steps.ts";

const { version } = JSON.parse(Deno.readTextFileSync(sourcePath("package.json")));

Deno.test("help is grouped, has examples, and needs no project", async () => {
  await using repo = await testRepo({ init: false, repository: false });
  await repo.transcript(`
    $ harness --help
    ...
    Set up:
    ...
      init [..]
    ...
    Examples:
      harness [..]
    ...
    $ harness help task-phase
    ...
    Usage: harness task-phase [..]
    ...
      --completion [..]
    ...
    Examples:
      harness task-phase [..]
    ...
    $ harness --version
    ${version}
  `);
});

Deno.test("completions name the commands and their flags", async () => {
  await using repo = await testRepo({ init: false, repository: false });
  for (const shell of ["bash", "zsh", "fish"]) {
    const script = await repo.ok("--completions", shell);
    for (const word of ["review-confirm", "include-archived"]) assert(script.includes(word), `${shell}: ${word}`);
    if (shell === "bash") assert.equal((await repo.exec(["bash", "-n"], { stdin: script })).code, 0);
  }
});

Deno.test("bad usage exits 2, and a near miss gets a suggestion", async () => {
  await using repo = await testRepo({ files: handTask("fix-login") });
  await repo.transcript(`
    $ harness task-strat fix-login
    ! error: Unknown command "task-strat"
    ! hint: Did you mean task-start[..]
    [exit 2]
    $ harness done
    ! error: Unknown command "done"
    ! hint: Did you mean task-complete? [..]
    [exit 2]
    $ harness list
    ! error: Unknown command "list"
    ! hint: Did you mean task-list? [..]
    [exit 2]
    $ harness check --stirct
    ! error: [..]--stirct[..]
    ! hint: Did you mean --strict? See: harness check --help
    [exit 2]
    $ harness add-capability
    ! error: Missing required argument[..]
    ! hint: See: harness add-capability --help
    [exit 2]
    $ harness new-task sums --budget huge --json
    {"error":{[..]simple | standard | complex[..]}}
    [exit 2]
    $ harness task-phase fix-login P1
    ! error: Nothing to change
    ! hint: Give --state, --completion or --evidence.
    [exit 2]
    $ harness task-start fix-logn
    ! error: No task is called "fix-logn"
    ! hint: Did you mean TASKS/2026-03-04-fix-login?
    [exit 1]
    $ harness add-capability dashbord
    ! error: "dashbord" is no capability
    ! hint: Did you mean dashboard?
    [exit 1]
    $ git status --short
  `);
});

Deno.test("the npm launcher passes on arguments and the exit code, and leaves the user's Deno files alone", async () => {
  // Deno would stop at any of these if it read them.
  const broken = Object.fromEntries(["deno.json", "deno.lock", "package.json", ".npmrc"].map((name) => [name, "{ ["]));
  await using repo = await testRepo({ files: broken, init: false });
  const launch = (...args: Array<string>) => repo.exec(["node", sourcePath("bin/harness.cjs"), ...args]);
  assert.equal((await launch("init", "--layout", "v2")).stderr, "");
  assert.equal(
    JSON.parse((await launch("new-task", "--title", "It's  $HOME", "--json")).stdout).task.title,
    "It's $HOME",
  );
  assert.equal((await launch("chek")).code, 2);
  assert.equal((await repo.run("check")).stderr, "");
  assert.equal(await repo.git("status", "--short", "--ignored"), "!! .harness-local/");
  assert.partialDeepStrictEqual(filesOf(repo), broken);
});

Deno.test("a value may start with a dash, but a request for help is no value and changes nothing", async () => {
  await using repo = await testRepo();
  await repo.ok("start", "login", "--plan", "Retry once");
  const head = await repo.git("rev-parse", "HEAD");
  for (const flag of ["--help", "-h", "--version", "--dry-run"]) {
    await repo.run("task-complete", "--message", flag);
    assert.equal(await repo.git("rev-parse", "HEAD"), head, flag);
  }
  await repo.ok("task-log", "--message", "--force was the cause");
  assert.match(await repo.git("show"), /^\+.*--force was the cause/m);
});
