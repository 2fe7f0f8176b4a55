import assert from "node:assert/strict";
import type { Start } from "../../src/domain/proof/snapshot.ts";
import { productOf } from "./product.ts";
import { contract, failureOf, run, type Sandbox } from "./sandbox.ts";

const marker = { path: "docs/09-PLANNING/TASKS/a/events.jsonl", text: '"id":"起.*1"' };
const MARK = `mkdir -p docs/09-PLANNING/TASKS/a; echo '${marker.text}' >>${marker.path}`;
const LATER = new Date("2100-01-01");

/** Commits a new file for each name. */
const commits = (...names: ReadonlyArray<string>) =>
  names.map((name) => `echo ${name} >${name}; git add -A; git commit -qm ${name}`).join("; ");

const startWith = (start: Partial<Start>): Start => ({ marker, base: "0".repeat(40), time: LATER, ...start });

const asking = (box: Sandbox, start: Partial<Start>) => productOf(box).committedSince(startWith(start), ["export"]);

const memories = new WeakMap<Sandbox, Map<string, unknown>>();

/** One walk for many starts must give each the answers that it gets alone. */
async function assertWalkAgrees(box: Sandbox, starts: ReadonlyArray<Start>): Promise<void> {
  const answers = (git: Sandbox["git"]) =>
    Promise.all(starts.map(async (start) => {
      const [changed, base] = [await run(productOf(box, git).committedSince(start, [])), await run(git.baseOf(start))];
      return { changed, base, old: await run(git.filesAt(changed.paths.map((path) => ({ sha: base ?? "", path })))) };
    }));
  const alone = await answers(box.git);
  assert.deepEqual(await answers(await run(box.git.forMany(starts))), alone);

  // The memory lasts through all that a test does to its history.
  const kept = memories.getOrInsert(box, new Map());
  const memory = {
    sift: productOf(box).sift,
    recall: <A>(key: string) => kept.get(key) as A,
    keep: kept.set.bind(kept),
  };
  assert.deepEqual(await answers(await run(box.git.forMany(starts, memory))), alone);
}

async function since(box: Sandbox, start: Partial<Start> = {}) {
  await assertWalkAgrees(box, [startWith(start)]);
  return run(asking(box, start));
}

const all = (...paths: ReadonlyArray<string>) => ({ paths, complete: true });

contract("a task's commits are found from its marker, after a merge, a rebase and a squash", async (box) => {
  await box.sh(`
    git checkout -qb work; ${commits("before")}; ${MARK}; ${commits("with", "export")}
    git mv code.txt moved.txt; ${MARK}; ${commits("again")}; git checkout -q main; ${commits("theirs")}`);
  const own = ["again", "code.txt", "moved.txt", "with"];
  const histories: Array<[string, Array<string>]> = [
    ["git checkout -q --detach work; git merge -q --no-edit main", own],
    ["git checkout -q --detach work; git rebase -q main", own],
    ["git checkout -q --detach main; git merge -q --squash work; git commit -qm squash", [...own, "before"]],
    [`git checkout -q --detach main; git merge -q --no-edit work; ${commits("z")}`, [...own, "before", "z"]],
  ];
  for (const [script, paths] of histories) {
    await box.sh(script);
    assert.deepEqual(await since(box), all(...paths.toSorted()), script);
  }
});

contract("without its marker a task starts at its base, or else at its time", async (box) => {
  const dated = (date: string, ...names: Array<string>) => `export GIT_COMMITTER_DATE=${date}; ${commits(...names)}`;
  await box.sh(`
    git checkout -qb gone; ${commits("gone")}; git checkout -q main; ${dated("2090-01-01T00:00:00Z", "a")}
    git checkout -qb side; ${commits("side")}; git checkout -q main; ${dated("2091-01-01T00:00:00Z", "b")}
    git merge -q --no-edit side; ${commits("c")}`);
  const [gone, side, tip] = (await box.sh("git rev-parse gone side HEAD")).split("\n");
  assert.deepEqual(await since(box, { base: tip }), all());
  assert.deepEqual(await since(box, { base: side }), all("b", "c"));
  assert.deepEqual(await since(box, { base: null }), all("a", "b", "c", "code.txt", "ledger.md", "task/plan.md"));
  for (const base of [gone, "--all"]) {
    assert.deepEqual(await since(box, { base, time: new Date("2091-01-01T00:00:00.900Z") }), all("b", "c"));
  }
  box.root += "/task";
  assert.deepEqual(await since(box, { base: side }), all("../b", "../c"));
});

contract("a shallow clone says when it ends too soon", async (box) => {
  await box.sh(`
    ${MARK}; ${commits("a", "b", "c")}
    for depth in 2 4; do git clone -q --depth $depth file://$PWD ../$depth; done`);
  box.root = `${box.base}/4`;
  assert.deepEqual(await since(box), all("a", "b", "c"));
  box.root = `${box.base}/2`;
  for (const start of [{}, { marker: undefined, base: null }, { marker: undefined, time: new Date(0) }]) {
    assert.deepEqual(await since(box, start), { paths: ["c"], complete: false });
  }
});

contract("nothing is committed before the first commit, which may hold the marker", async (box) => {
  assert.deepEqual(await since(box), all());
  await box.sh(`git config log.showRoot false; ${MARK}; ${commits("a")}`);
  assert.deepEqual(await since(box), all("a"));
}, "git init -q");

contract("history with a commit missing is an error", async (box) => {
  await box.sh(`${commits("a", "b")}; rm -f .git/objects/$(git rev-parse HEAD^ | sed 's,..,&/,')`);
  assert.equal((await failureOf(asking(box, { base: null }))).code, "git-failed");
});

contract("work on a branch that is merged back is the task's", async (box) => {
  const base = (await box.sh(`${MARK}; ${commits("start")}; git rev-parse HEAD`)).trim();
  await box.sh(`git checkout -qb side; ${commits("side")}; git checkout -q main; git merge -q --no-ff --no-edit side`);
  assert.deepEqual(await since(box, { marker: undefined, base }), all("side"));
  await box.sh(`git reset -q --hard ${base}; ${commits("meanwhile")}; git merge -q --no-edit side`);
  assert.deepEqual(await since(box), all("meanwhile", "side", "start"));
});

contract("one walk serves starts that lie far apart, on both sides of a merge", async (box) => {
  const markerOf = (name: string) => ({ path: `docs/09-PLANNING/TASKS/${name}/events.jsonl`, text: `"${name}"` });
  const mark = (name: string) =>
    `mkdir -p docs/09-PLANNING/TASKS/${name}; echo '"${name}"' >>${markerOf(name).path}; echo ${name} >>code.txt; ${
      commits(name)
    }`;
  await box.sh(`
    ${mark("old")}; ${mark("lost")}; git rm -q ${markerOf("lost").path}; ${commits("x")}
    tip=$(git rev-parse HEAD); for n in $(seq 70); do tip=$(git commit-tree -m $n -p $tip HEAD^{tree}); done
    git reset -q $tip; git checkout -qb side; ${commits("side")}; git checkout -q main
    ${mark("lost")}; ${mark("old")}; git merge -q --no-edit side; ${mark("new")}`);
  const bases = (await box.sh("git rev-parse side HEAD~2 HEAD~75")).split("\n");
  await assertWalkAgrees(box, [
    ...["old", "lost", "new", "never"].map((name) => startWith({ marker: markerOf(name) })),
    ...bases.map((base) => startWith({ marker: undefined, base })),
  ]);
});

contract("the remote's default branch is shared, whatever its name", async (box) => {
  await box.sh(`
    git branch -m v2.x; ${MARK}; ${commits("start")}; git checkout -qb work; ${commits("own")}
    git checkout -q v2.x; ${commits("theirs")}; git checkout -q work; git merge -q --no-edit v2.x`);
  assert.deepEqual(await since(box), all("own", "start", "theirs"));
  await box.sh("git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/v2.x");
  assert.deepEqual(await since(box), all("own", "start"));
});

contract("a task that began on main is not blamed for what a merge of main brings", async (box) => {
  await box.sh(`
    ${MARK}; ${commits("start")}; git checkout -qb work; ${commits("own")}; git checkout -q main; ${
    commits("theirs")
  }`);
  const histories = [
    "git checkout -q --detach work; git merge -q -m 'Catch up' main",
    // Once main has taken the merge over, only its subject tells.
    "git checkout -q work; git merge -q --no-edit main; git checkout -q main; git merge -q work",
  ];
  for (const script of histories) {
    await box.sh(script);
    assert.deepEqual(await since(box), all("own", "start"), script);
  }
});
