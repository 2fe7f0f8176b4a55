// The parent-control model: tasks in one repository, and code in those that its settings list.
import assert from "node:assert/strict";
import { Unreadable } from "../../src/domain/errors.ts";
import { readSettings } from "../../src/domain/project/settings.ts";
import { assertCloses, blocked } from "../support/proof.ts";
import { type Json, type RepoOptions, testRepo } from "../support/repo.ts";
import { startWorkbench } from "../web/workbench.ts";

const RUN = ["validate", "--why", "it runs", "--", "/bin/sh", "-c", ":"];

/** `api` is ignored, `apps/web` is not, and `lib` is a submodule. Their commits are older than any task. */
async function parent(options: RepoOptions = {}) {
  const files = { ".gitignore": "/api/\n", ".harness/harness.toml": 'children = ["api", "./apps/web/", "lib"]\n' };
  const repo = await testRepo({ ...options, files });
  await repo.sh(`
    export GIT_COMMITTER_DATE=2020-01-01T00:00:00Z
    for child in api apps/web lib; do
      git init -q $child
      (cd $child; echo 0 >code.txt; echo out >.gitignore; git add -A; git commit -qm Zero; echo 1 >code.txt; git commit -qam One)
    done`);
  // The built-in Git refuses submodules.
  if (options.gitOnPath !== false) await repo.sh('git add --no-warn-embedded-repo lib; git commit -qm "Add lib"');
  await repo.git("branch", "before");
  await repo.ok("start", "limit", "--plan", "Raise it everywhere");
  return repo;
}

for (const gitOnPath of [true, false]) {
  Deno.test(`children count in proof and diffs (${gitOnPath ? "system" : "built-in"} Git)`, async () => {
    await using repo = await parent({ gitOnPath });
    const changed = async () => (await repo.json("status")).active.changedPaths;
    assert.deepEqual(await changed(), []);
    await repo.sh("echo 2 >api/code.txt; git -C api commit -qam Two");
    await blocked(repo, "task-complete", "run-missing");

    // A command that is typed in a child belongs to the parent's task.
    await repo.runWith({ cwd: "api" }, ...RUN);
    assert.equal((await repo.json("evidence", "list")).runs[0].cwd, "api");
    assert.equal(await repo.sh("git -C api status --short --ignored"), "");

    await repo.sh("echo 3 >apps/web/code.txt; echo new >lib/new.txt; git -C lib add -A; git -C lib commit -qm New");
    const [stale] = await blocked(repo, "task-complete", "run-stale");
    assert.match(stale.message, /: apps\/web\/code.txt, lib\/new.txt$/);
    assert.deepEqual(await changed(), ["api/code.txt", "apps/web/code.txt", "lib/new.txt"]);
    assert.match(await repo.ok("review", "prompt"), /git -C api diff [0-9a-f]{12}/);
    {
      await using bench = await startWorkbench(repo);
      const { files } = (await bench.get("task?id=limit")).judged.diff;
      assert.deepEqual(files.map(({ path, change, hunks }: Json) => [path, change, hunks[0].lines]), [
        ["api/code.txt", "modified", ["-1", "+2"]],
        ["apps/web/code.txt", "modified", ["-1", "+3"]],
        ["lib/new.txt", "added", ["+new"]],
      ]);
    }

    await repo.ok("validate", "--again");
    await repo.sh("git -C apps/web commit -qam Three; echo ignored >api/out");
    await assertCloses(repo);
    await repo.ok("check", "--since", "before");
  });
}

Deno.test("a child that went back counts whole, and one that is not there is refused", async () => {
  await using repo = await parent();
  await repo.sh("git -C api checkout -q HEAD~");
  assert.deepEqual((await repo.json("status")).active.changedPaths, ["api"]);
  await repo.ok(...RUN);
  for (
    const [damage, fault] of [
      ["mv api ../api", "is missing"],
      ["ln -s ../api api", "is behind a symbolic link"],
      ["rm api; mkdir api", "has no .git"],
    ] as const
  ) {
    await repo.sh(damage);
    const { error } = await repo.json("task-complete");
    assert.deepEqual([error.code, error.message], ["child-missing", `The child repository api ${fault}`]);
  }
  assert.equal((await repo.json(...RUN)).error.code, "child-missing");
  repo.write(".harness/harness.toml", '\nchildren = ["../api"]\n');
  assert.match((await repo.json("task-complete")).error.message, /^.harness\/harness.toml:2: "..\/api" is not /);
});

Deno.test("a child's path is inside the project, and apart from the others", () => {
  for (const children of [["/api"], ["a/../../b"], ["C:\\api"], ["."], [""], [".git/x"], ["a", "a/"], ["a/b", "a"]]) {
    assert.throws(() => readSettings(`children = ${JSON.stringify(children)}`), Unreadable, children.join());
  }
  assert.deepEqual(readSettings('children = ["a", "./ab/c/"]').children, ["a", "ab/c"]);
});
