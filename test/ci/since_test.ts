import assert from "node:assert/strict";
import { folderOf } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { changingNothing, refusal } from "../support/steps.ts";
import { assertFailures, branchedRepo, placed, play, playCases } from "./support.ts";

const [OLD, ONE] = [folderOf("old"), folderOf("one")];
const EDIT_A = "sed -i.bak s/1/one/ src/a.js; rm src/a.js.bak";
const AFTER_A = ["changed-after-closing src/a.js"];
const UNPROVEN_B = ["change-unproven src/b.js"];

Deno.test("a closed task covers what it proved, wherever the branch goes", async (t) => {
  await using start = await branchedRepo("prove old 'echo old >> src/b.js'");
  await play(start, `prove one '${EDIT_A}'`);
  const moveMain = "on_main 'echo 10 >> src/a.js; echo new > src/new.js'";
  await playCases(t, start, [
    ["as it is", "", [], []],
    ["rebased", "on_main 'echo x >> src/c.js'; git rebase -q main", [], []],
    ["squashed", "git reset -q --soft main; save", [], []],
    ["with main merged in", "on_main 'echo x >> src/c.js'; git merge -q -m Update main", [], []],
    ["merged by the host into a main that changed the same file", `${moveMain}; pull_request`, [], []],
    ["rebased on such a main", `${moveMain}; git rebase -q main`, AFTER_A],
    [
      "a merge with edits of its own",
      `${moveMain}; pull_request; echo x | tee -a src/a.js src/new.js; git commit -qa --amend -m Merge`,
      [...AFTER_A, "change-unproven src/new.js"],
    ],
    ["code pushed after closing", "echo x >> src/a.js; save", AFTER_A],
    ["the same, merged by the host", "echo x >> src/a.js; save; pull_request", AFTER_A],
    ["its change undone", "git restore --source=main src/a.js; save", AFTER_A],
    [
      "its change undone, and squashed away",
      "git restore --source=main src/a.js; git reset -q --soft main; save",
      AFTER_A,
    ],
    [
      "a file that it added, squashed away",
      "prove two 'echo x > src/d.js'; git rm -q src/d.js; git reset -q --soft main; save",
      ["changed-after-closing src/d.js"],
    ],
    [
      "closed beside a stray file and an earlier edit, which were never committed",
      "echo x >> src/c.js; begin two; echo x > stray.log; run; harness task-complete; git checkout src; rm stray.log",
      [],
      ["proved-content-absent two/events.jsonl"],
    ],
    [
      "a copy of a task that the target has, to undo a later one",
      `git switch -q main; prove later 'echo y >> src/b.js'; git switch -qC work
       cp -R ${OLD} ${folderOf("copy")}; printf 'b\\nold\\n' > src/b.js; save`,
      UNPROVEN_B,
    ],
    [
      "a task that began on main, and was closed with a file that main has changed again",
      `git switch -q main; begin two; echo x >> src/c.js; save; git switch -qC work; run; harness task-complete
       on_main 'echo y >> src/c.js'; git rebase -q main`,
      [],
    ],
    ["its file made executable", "chmod +x src/a.js; save", AFTER_A],
    ["its file renamed", "git mv src/a.js src/d.js; save", [...AFTER_A, "change-unproven src/d.js"]],
    ["another file deleted", "git rm -q src/b.js; save", UNPROVEN_B],
    ["an uncommitted edit, and a stray file", "echo x | tee -a src/b.js stray.log", UNPROVEN_B],
    ["exempt files", "echo x | tee NOTES.md docs/figure.svg; save", [], []],
    ["a second task on the file", "prove two 'echo x >> src/a.js'", [], []],
    ["the second task's change undone", "prove two 'echo x >> src/a.js'; git checkout HEAD~3 src; save", AFTER_A],
    ["a rename, a deletion and a mode", "prove two 'git mv src/a.js é.js; rm src/b.js; chmod +x src/c.js'", [], []],
    ["reopened and proved again", "echo x >> src/a.js; save; harness task-reopen one; run; harness task-complete", []],
    ["code committed before its task began", "echo x >> src/b.js; save; prove two true", []],
    ["the same, with no run", "echo x >> src/b.js; save; begin two; harness task-complete", UNPROVEN_B],
    ["archived", "harness task-archive one --reason Over --archived-by Someone", []],
    [
      "a task closed before the branch began",
      `echo note >> ${OLD}/progress.md; echo x >> src/b.js; save`,
      UNPROVEN_B,
    ],
    ["an earlier task deleted", `git rm -rq ${OLD}; save`, ["task-removed old/task_plan.md"]],
    [
      "an earlier task stripped of its records",
      `git rm -q ${OLD}/*.jsonl; sed -i.bak /Record/d ${OLD}/INDEX.md; rm ${OLD}/*.bak; save`,
      ["records-removed old/events.jsonl"],
    ],
    [
      "a task that only says it is done",
      `git rm -q ${ONE}/*.jsonl; sed -i.bak /Record/d ${ONE}/INDEX.md; rm ${ONE}/*.bak; save`,
      ["change-unproven src/a.js"],
      ["task-unproven one/progress.md"],
    ],
  ]);

  await t.step("a closing record written by hand", async () => {
    await using repo = await start.copy();
    await play(repo, "prove two 'echo x | tee -a src/a.js src/b.js'");
    const closingIn = (folder: string) =>
      JSON.parse(repo.read(`${folder}/events.jsonl`).match(/.*"closed".*/)?.[0] ?? "");
    const [first, second] = [closingIn(ONE), closingIn(folderOf("two"))];
    repo.remove(folderOf("two"));
    repo.edit(`${ONE}/events.jsonl`, /.*"closed".*/, JSON.stringify({ ...first, paths: second.paths }));
    await assertFailures(repo, ["change-unproven src/a.js", ...UNPROVEN_B]);
    repo.edit(`${ONE}/events.jsonl`, /.*"closed".*/, JSON.stringify(second));
    await assertFailures(repo, ["run-stale one/progress.md", "change-unproven src/a.js", ...UNPROVEN_B]);
    repo.remove(`${ONE}/evidence.jsonl`);
    repo.edit(`${ONE}/events.jsonl`, /.*"published".*\n/g, "");
    await assertFailures(repo, ["run-missing one/progress.md", "change-unproven src/a.js", ...UNPROVEN_B]);
  });

  await t.step("Git is started as often for three tasks as for one, and nothing is written", async () => {
    await using repo = await start.copy();
    repo.writeProgram(
      "../counting/git",
      `#!/bin/sh\necho >> ${repo.base}/calls\nexec ${await repo.sh("command -v git")} "$@"\n`,
    );
    const calls = async () => {
      repo.write("../calls", "");
      const env = { PATH: `${repo.base}/counting` };
      assert.equal((await changingNothing(repo, () => repo.runWith({ env }, "check", "--since", "main"))).code, 0);
      return repo.read("../calls").length;
    };
    const few = await calls();
    await play(repo, "prove two 'echo x >> src/b.js'; begin three; echo x >> src/c.js; save; run; harness sync");
    assert(few > 0);
    assert.equal(await calls(), few);
  });

  await t.step("with no Git on the PATH", async () => {
    await using repo = await start.copy({ gitOnPath: false });
    await play(repo, "echo x >> src/b.js; save; on_main 'echo x >> src/c.js'; pull_request");
    await assertFailures(repo, UNPROVEN_B);
  });

  await t.step("a REF that cannot be used", async () => {
    await using repo = await start.copy();
    for (const ref of ["nowhere", "--output=x", "", "main:src"]) {
      await refusal(repo, "unknown-ref", "check", `--since=${ref}`);
    }
    await repo.sh('git branch apart "$(git commit-tree -m Apart HEAD^{tree})"');
    await refusal(repo, "git-no-merge-base", "check", "--since", "apart");
    await repo.sh('git clone -q --depth 1 --no-single-branch "file://$PWD" ../clone');
    await repo.transcript(
      `
      $ harness check --since origin/main
      ! error: This shallow clone ends before the commit at which HEAD left origin/main
      ! hint: Run git fetch --unshallow, or give actions/checkout fetch-depth: 0
      [exit 1]
      $ git fetch -q --unshallow && harness check --since origin/main
      Harness check passed (target-project): [..] (2 tasks, 1 touched since origin/main, 0 failures, 0 warnings)
    `,
      { cwd: "../clone" },
    );
  });
});

Deno.test("an open task is gated on the branch as it is", async (t) => {
  await using start = await branchedRepo("", ["--layout", "v2"]);
  await play(start, "begin one; echo x >> src/b.js; save");
  const skip = "harness dangerously-skip validation --label tests --reason Offline --mitigation Later";
  await playCases(t, start, [
    ["with no run", "", ["run-missing one/progress.md", ...UNPROVEN_B]],
    ["merged by the host", "run; harness sync; on_main 'rm src/c.js; echo x > src/d.js'; pull_request", [], []],
    ["with a stale run", "run; harness sync; echo y >> src/b.js; save", ["run-stale one/progress.md", ...UNPROVEN_B]],
    ["blocked", "run; harness task-block --message Stuck", UNPROVEN_B],
    ["beside a plan for later", "run; harness task-complete; harness new-task later", [], []],
    [
      "closed, and moved to the archive",
      "run; harness task-complete; harness task-archive one --reason Over --archived-by Someone",
      [],
    ],
  ]);
  await play(start, "run");
  assert.deepEqual(placed((await start.json("check", "--since", "main")).warnings), [
    "records-unpublished one/events.jsonl",
  ]);
  await play(start, `echo y >> src/b.js; save; ${skip}; harness task-complete`);
  await start.transcript(`
    $ harness check --since main
    warning: TASKS/2026-03-04-one skipped validation (tests): Offline
    Harness check passed with 1 caveat (target-project): [..] (1 task, 1 touched since main, 0 failures, 1 warning)
    $ harness check --since main --format markdown
    # Harness check passed with 1 caveat [..]

    ## Skips and other caveats

    - \`TASKS/2026-03-04-one\` **skipped validation (tests): Offline**
    ...
  `);
});

Deno.test("a project in a subfolder answers for its own files, and for those that it calls risky", async () => {
  const files = { "app/a.js": "a\n", "lib/b.js": "b\n", "app/.harness/harness.toml": '[risk]\nq2 = ["lib/keys.js"]\n' };
  await using repo = await testRepo({ init: ["app"], files });
  await play(repo, "git switch -qc work; prove one 'echo x >> a.js'; echo x >> ../lib/b.js; save", "app");
  assert.deepEqual(placed((await assertFailures(repo, [], "app")).warnings), ["change-outside-project ."]);
  await play(repo, "echo x > lib/keys.js; save");
  await assertFailures(repo, ["change-unproven ../lib/keys.js"], "app");
  await play(repo, "git rm -q lib/keys.js; echo y >> app/a.js; save");
  const { stdout } = await repo.run("check", "app", "--since", "main", "--format", "github");
  assert.match(stdout, /^::error file=app\/a\.js,title=changed-after-closing::/);
});
