import assert from "node:assert/strict";
import { ABSENT } from "../../src/domain/proof/snapshot.ts";
import { makeGit } from "../../src/layers/git/live.ts";
import { after, productOf } from "./product.ts";
import { contract, failureOf, run, type Sandbox, testOn } from "./sandbox.ts";

const COMMIT = "git add -A; git commit -qm next";

/** `script` must change exactly `paths`, and committing the result must change nothing. */
async function assertSeen(box: Sandbox, script: string, paths: ReadonlyArray<string>, commit = COMMIT): Promise<void> {
  const product = productOf(box);
  const before = (await run(product.snapshot([])))!;
  await run(product.remember(before));
  await box.sh(script);
  const now = (await run(product.snapshot([])))!;
  assert.deepEqual(await run(product.movedSince(before.fingerprint, now)), paths, script);
  assert.deepEqual(now.dirty, paths, script);
  for (const path of paths) assert.notEqual(now.hashOf(path), before.hashOf(path), path);
  const committed = await after(box, commit);
  assert.deepEqual([committed.fingerprint, committed.dirty], [now.fingerprint, []], script);
}

contract("every kind of change moves the fingerprint, and committing it does not", async (box) => {
  const changes: Array<[string, Array<string>]> = [
    ["echo more >>code.txt", ["code.txt"]],
    ["mkdir a; echo 1 >a/b; echo 2 >a.b; echo 3 >a0; : >zz", ["a.b", "a/b", "a0", "zz"]],
    ["rm a0", ["a0"]],
    ["git mv a.b renamed", ["a.b", "renamed"]],
    ["chmod +x renamed", ["renamed"]],
    ["ln -s nowhere link", ["link"]],
    ["ln -sfn task link", ["link"]],
    ["rm link; printf task >link", ["link"]],
    ["rm link; mkdir link; echo >link/in", ["link", "link/in"]],
    ["mv a b; ln -s b a", ["a", "a/b", "b/b"]],
    ["echo 1 >zz; git add zz; echo 2 >zz", ["zz"]],
    ["echo b/ >.gitignore; echo >b/ignored; echo 2 >b/b", [".gitignore", "b/b"]],
    ["git rm -q --cached b/b", ["b/b"]],
    [`for f in -n 'a\nb' 'a\tb' '"q' ':(top)*' é 💀 ｚ; do echo >"./$f"; done`, [
      ...['"q', "-n", ":(top)*", "a\tb", "a\nb", "é", "💀", "ｚ"],
    ]],
  ];
  for (const [script, paths] of changes) await assertSeen(box, script, paths);
});

contract("what only the index or the clock knows is no change", async (box) => {
  const { fingerprint } = await after(box);
  const now = await after(
    box,
    `echo x >code.txt; echo >new; git add .; echo code >code.txt; rm new
     git rm -q --cached ledger.md; touch -d 2001-01-01 task/plan.md; mkdir empty; mkfifo pipe`,
  );
  assert.deepEqual([now.fingerprint, now.dirty, now.untracked], [fingerprint, [], []]);
});

contract("a clone and the other layer give the same hashes, and nothing is written", async (box) => {
  const listGit = "find .git -type f | sort | xargs cksum";
  const stored = await box.sh(`echo é >é; echo 2 >code.txt; chmod +x ledger.md; ln -s é link; ${listGit}`);
  const here = await after(box, "chmod -R a-w .git").finally(() => box.sh("chmod -R u+w .git"));
  assert.equal(await box.sh(listGit), stored);
  assert.deepEqual([here.untracked, here.hashOf("nothing"), here.hashOf("task")], [["link", "é"], ABSENT, ABSENT]);

  await box.sh(`${COMMIT}; git clone -q . ../clone`);
  const other = makeGit(`${box.base}/clone`, { ...box.env, PATH: box.env.PATH ? "" : Deno.env.get("PATH")! });
  const there = (await run(productOf(box, other).snapshot([])))!;
  assert.deepEqual([there.fingerprint, there.hashOf("é")], [here.fingerprint, here.hashOf("é")]);
});

contract("a project in a subfolder has the whole repository as its product, less what the tool owns", async (box) => {
  const top = await after(box);
  box.root += "/task";
  for (
    const path of ["docs/09-PLANNING/TASKS/a/b.md", "docs/Harness-Ledger.md", "tmp/harness-dashboard-2/a", "out/a"]
  ) {
    box.write(path, "owned");
  }
  for (const script of ["echo >../junit.xml", COMMIT]) {
    const now = await after(box, script, ["out/", "../junit.xml", ".", ".."]);
    assert.deepEqual([now.fingerprint, now.dirty, now.hashOf("out/a")], [top.fingerprint, [], ABSENT]);
    assert.equal(now.hashOf("../code.txt"), top.hashOf("code.txt"));
  }
  await assertSeen(box, "echo >../code.txt; echo >docs/09-PLANNING/TASKS.md", [
    "../code.txt",
    "docs/09-PLANNING/TASKS.md",
  ]);
});

contract("only the project's own task folders are passed over, whatever its folder is called", async (box) => {
  const theirs = "../ab/docs/09-PLANNING/TASKS/a";
  await box.sh("mkdir -p 'a*' ab/docs/09-PLANNING/TASKS");
  box.root += "/a*";
  for (const text of ["new", "edited"]) await assertSeen(box, `echo ${text} >${theirs}`, [theirs]);
});

contract("edits that Git is told to overlook are seen", async (box) => {
  await box.sh(`
    git config status.showUntrackedFiles no; git config core.trustctime false; git config core.untrackedCache true
    printf '#!/bin/sh\\nprintf "token\\\\0"' >../monitor; chmod +x ../monitor
    git config core.fsmonitor ${box.base}/monitor; git status; git status`);
  const reveal = `git config core.fsmonitor false; git ls-files | git update-index --no-assume-unchanged --stdin`;
  await assertSeen(box, "echo 2 >code.txt; echo >new", ["code.txt", "new"], `${reveal}; ${COMMIT}`);
  await assertSeen(
    box,
    "git update-index --assume-unchanged code.txt new ledger.md; echo 3 >code.txt; rm new",
    ["code.txt", "new"],
    `${reveal}; ${COMMIT}`,
  );
  await assertSeen(
    box,
    "git update-index --assume-unchanged task/plan.md; mv task moved; ln -s moved task",
    ["moved/plan.md", "task", "task/plan.md"],
    `${reveal}; ${COMMIT}`,
  );
});

contract("an edit of the same size in the same tick is seen", async (box) => {
  const tick = "touch -d 2020-01-01";
  await box.sh(`${tick} code.txt; git add code.txt; ${tick} .git/index`);
  const now = await after(box, `echo CODE >code.txt; ${tick} code.txt`);
  assert.deepEqual(now.dirty, ["code.txt"]);
});

contract("files in a nested repository go by their own paths", async (box) => {
  const first = await after(box, "git init -q in; echo a >in/a; echo '*.log' >in/.gitignore");
  assert.deepEqual(first.untracked, ["in", "in/.gitignore", "in/a"]);
  assert.equal((await after(box, `cd in; echo >x.log; ${COMMIT}`)).fingerprint, first.fingerprint);
  const edited = await after(box, "echo b >in/a");
  assert.deepEqual(edited.dirty, ["in", "in/a"]);
  for (const path of ["in", "in/a"]) assert.notEqual(edited.hashOf(path), first.hashOf(path));
});

contract("a conflict mid-rebase is read from the disk", async (box) => {
  const now = await after(
    box,
    `git checkout -qb side; echo side >code.txt; echo side >ledger.md; ${COMMIT}
     git checkout -q main; echo main >code.txt; rm ledger.md; ${COMMIT}; git rebase main side || true`,
  );
  assert.deepEqual([now.dirty, now.branch], [["code.txt", "ledger.md"], null]);
  assert.equal(now.head, await box.sh("git rev-parse main"));
  assert.equal((await after(box, "git add -A")).fingerprint, now.fingerprint);
});

contract("there is no product outside a repository, and there is one before the first commit", async (box) => {
  assert.equal(await run(productOf(box).snapshot([])), undefined);
  assert.deepEqual(await run(box.git.head), { sha: null, branch: null });
  const unborn = await after(box, "git init -q -b a/b; git add a");
  assert.deepEqual([unborn.dirty, unborn.untracked, unborn.head, unborn.branch], [["a", "b"], ["b"], null, "a/b"]);
  assert.equal((await after(box, COMMIT)).fingerprint, unborn.fingerprint);
  assert.deepEqual(await run(box.git.head), { sha: await box.sh("git rev-parse HEAD"), branch: "a/b" });
}, "echo a >a; echo b >b");

contract("a damaged repository is an error", async (box) => {
  await box.sh("echo junk >.git/index");
  assert.equal((await failureOf(productOf(box).snapshot([]))).code, "git-failed");
});

contract("only the latest listings are remembered, and only whole ones count", async (box) => {
  const product = productOf(box);
  const first = (await run(product.snapshot([])))!;
  await box.sh("echo >.harness-local");
  await run(product.remember(first));
  await box.sh(`
    rm .harness-local; mkdir -p .harness-local/snapshots; echo >new
    cd .harness-local/snapshots; seq 50 | xargs touch -d 2020-01-01`);
  const now = (await run(product.snapshot([])))!;
  assert.equal(await run(product.movedSince(first.fingerprint, now)), undefined);
  await run(product.remember(first));
  assert.deepEqual(await run(product.movedSince(first.fingerprint, now)), ["new"]);
  assert.equal(await box.sh("ls .harness-local/snapshots | wc -l; git status --short"), "32\n?? new");
  await box.sh(`: >.harness-local/snapshots/${first.fingerprint}`);
  assert.equal(await run(product.movedSince(first.fingerprint, now)), undefined);
});

const LATIN_1 = `"$(printf 'caf\\351')"`;

testOn("system", "a name that is not UTF-8 keeps its bytes", async (box) => {
  await assertSeen(box, `echo 1 >${LATIN_1}`, ["caf\udce9"]);
  await assertSeen(box, `echo 2 >${LATIN_1}`, ["caf\udce9"]);
  const start = { marker: undefined, base: await box.sh("git rev-parse HEAD^"), time: new Date() };
  assert.deepEqual((await run(productOf(box).committedSince(start, []))).paths, ["caf\udce9"]);
});

testOn("isomorphic", "a name that is not UTF-8 is refused", async (box) => {
  for (const script of [`echo 1 >${LATIN_1}`, COMMIT]) {
    await box.sh(script);
    assert.equal((await failureOf(productOf(box).snapshot([]))).code, "git-unsupported");
  }
});

testOn("system", "files are hashed as Git would store them", async (box) => {
  await box.sh(`
    printf 'a\\r\\n' >kept; echo >run; chmod +x run; echo '*.up filter=up' >.gitattributes; ${COMMIT}
    git config core.autocrlf true; git config core.fileMode false; git config filter.up.clean 'tr a-z A-Z'`);
  const script = "printf 'b\\r\\n' | tee -a kept >converted; echo a >a.up; chmod -x run; echo 2 >run";
  await assertSeen(box, script, ["a.up", "converted", "kept", "run"]);
  assert.deepEqual((await after(box, "echo A >a.up; echo b >converted")).dirty, []);
});

testOn("system", "skip-worktree hides nothing, and a sparse checkout loses nothing", async (box) => {
  await assertSeen(
    box,
    "git update-index --skip-worktree code.txt ledger.md; echo 2 >code.txt; rm ledger.md; echo >new; git add -N new",
    ["code.txt", "ledger.md", "new"],
    `git update-index --no-skip-worktree code.txt ledger.md; ${COMMIT}`,
  );
  const { fingerprint } = await after(box);
  for (const patterns of ["--no-cone /code.txt", "--cone --sparse-index other"]) {
    const sparse = await after(box, `git sparse-checkout set ${patterns}; test ! -e task`);
    assert.deepEqual([sparse.fingerprint, sparse.dirty], [fingerprint, []]);
  }
  assert.deepEqual((await after(box, "mkdir task; echo 2 >task/plan.md")).dirty, ["task/plan.md"]);
});

contract("a worktree that is kept inside another is no part of its product", async (box) => {
  const { fingerprint } = await after(box);
  const now = await after(box, "git worktree add -q .agent/trees/one; echo 2 >.agent/trees/one/code.txt");
  assert.deepEqual([now.fingerprint, now.dirty], [fingerprint, []]);
});

testOn("system", "a linked worktree has its own product", async (box) => {
  const { fingerprint } = await after(box, "git worktree add -q ../linked");
  box.root = `${box.base}/linked`;
  const linked = await after(box);
  assert.deepEqual([linked.fingerprint, linked.branch], [fingerprint, "linked"]);
  await assertSeen(box, "echo 2 >code.txt", ["code.txt"]);
});

testOn("system", "changes in a submodule are seen, whatever is set to ignore them", async (box) => {
  await box.sh(`
    git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib lib; ${COMMIT}
    git config submodule.lib.ignore all; git config diff.ignoreSubmodules all`);
  const both = `(cd lib; ${COMMIT}); git update-index lib; git commit -qm next --allow-empty`;
  await assertSeen(box, "echo 2 >lib/code.txt; echo >lib/new", ["lib/code.txt", "lib/new"], both);
  const start = { marker: undefined, base: await box.sh("git rev-parse HEAD^"), time: new Date() };
  assert.deepEqual((await run(productOf(box).committedSince(start, []))).paths, ["lib"]);

  const before = await after(box);
  const moved = await after(box, "git -C lib checkout -q HEAD^");
  assert.deepEqual(moved.dirty, ["lib"]);
  assert.notEqual(moved.hashOf("lib"), before.hashOf("lib"));
  const empty = await after(box, "git submodule -q deinit -f lib");
  assert.deepEqual([empty.dirty, empty.hashOf("lib/code.txt")], [[], ABSENT]);
  assert.notEqual(empty.hashOf("lib"), ABSENT);
  assert.deepEqual((await after(box, "rmdir lib")).dirty, ["lib"]);
});
