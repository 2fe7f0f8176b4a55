import assert from "node:assert/strict";
import { type Layout, layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";
import { assertSound, changingNothing, refusal } from "../support/steps.ts";

const SLUGS = ["login", "login", "login", "export", "export", "cache", "search", "audit"];

/** Takes one task from start to closed in a clone of its own. Gives its folder's files as the clone has them. */
async function finishInClone(repo: Repo, slug: string, number: number) {
  const cwd = `../clone-${number}`;
  const standard = number % 4 === 1;
  await repo.git("clone", "-q", ".", cwd);
  const started = await repo.sh(`harness start ${slug} --budget ${standard ? "standard" : "simple"} --json`, { cwd });
  const { task } = JSON.parse(started);
  await repo.sh(
    `echo ${number} >code-${number}.js; git add -A; git commit -qm "Work ${number}"
    harness validate --why "it is there" -- test -f code-${number}.js
    ${standard ? "harness task-review --message Written" : ""}`,
    { cwd },
  );
  if (standard) assert.equal((await repo.atTerminal(["review-confirm"], task.shortId, { cwd })).code, 0);
  await repo.sh("harness task-complete", { cwd });
  const folder: string = task.path.replace("TARGET:", "");
  return { cwd, folder, id: task.id, tree: await repo.sh(`git rev-parse HEAD:${folder}`, { cwd }) };
}

/** Every other clone rebases, and the rest are merged. */
async function finishAndMerge(repo: Repo, slugs: ReadonlyArray<string>) {
  const clones = await Promise.all(slugs.map((slug, number) => finishInClone(repo, slug, number)));
  for (const [number, { cwd }] of clones.entries()) {
    if (number % 2 === 1) await repo.sh("git pull -q --rebase", { cwd });
    await repo.git("pull", "-q", "--no-rebase", "--no-edit", cwd, "main");
  }
  await assertSound(repo);
  const { tasks } = await repo.json("task-list");
  assert.deepEqual(tasks.map((task: Json) => task.lifecycleState), slugs.map(() => "closed"));
  for (const { folder, tree } of clones) assert.equal(await repo.git("rev-parse", `HEAD:${folder}`), tree);
  return clones;
}

function assertOneClosedRow(repo: Repo, { ledger, closeoutTable }: Layout, folder: string): void {
  for (const table of [ledger, closeoutTable ?? []].flat()) {
    const rows = repo.read(table).split("\n").filter((line) => line.includes(folder));
    assert.deepEqual(rows.map((row) => row.includes("| closed |")), [true], repo.read(table));
  }
}

for (const layout of [layoutV1, layoutV2()]) {
  Deno.test(`eight clones finish tasks and merge with no conflict, in layout ${layout.name}`, async () => {
    await using repo = await testRepo({ init: ["--layout", layout.name] });
    const clones = await finishAndMerge(repo, SLUGS);
    const { message } = await refusal(repo, "task-ambiguous", "task-reopen", "login");
    for (const { id } of clones.slice(0, 3)) assert(message.includes(id), message);
    await repo.ok("new-task", "later");
    for (const { folder } of clones) assertOneClosedRow(repo, layout, folder);
  });
}

Deno.test("with the tables left to the rebuild, branches merge without attributes", async () => {
  await using repo = await testRepo({ files: { ".harness/harness.toml": 'tables = "rebuild"\n' } });
  await repo.sh("git rm -q .gitattributes; git commit -qm Forget");
  const clones = await finishAndMerge(repo, SLUGS.slice(0, 3));
  assert.doesNotMatch(repo.read(layoutV1.ledger), /login/);
  await repo.ok("governance", "rebuild", "--apply");
  for (const { folder } of clones) assertOneClosedRow(repo, layoutV1, folder);
  await changingNothing(repo, () => repo.ok("governance", "rebuild", "--apply"));

  await repo.ok("task-reopen", clones[0]?.id);
  await assertSound(repo);
  await repo.ok("governance", "rebuild", "--apply");
  assert.equal(repo.read(layoutV1.closeoutTable ?? "").match(/coordinator \| pending/g)?.length, 1);
});

for (const layout of [layoutV1, layoutV2()]) {
  Deno.test(`workers hand over and merge with no conflict, in layout ${layout.name}`, async () => {
    await using repo = await testRepo({ init: ["--layout", layout.name] });
    await repo.sh(`
      for key in auth cart; do harness module register $key --title $key --prefix $key --scope $key; done
      for work in auth/one auth/two cart/three; do
        git checkout -q -b $work main; harness start login --module \${work%/*}
        mkdir -p \${work%/*}; echo >$work; git add -A; git commit -qm $work; harness module handoff
      done
      git checkout -q main; harness module-step auth MOD-01 --state in-progress
      for work in auth/one auth/two cart/three; do git merge -q --no-edit $work; done`);
    await assertSound(repo);
    assert.deepEqual((await repo.json("module", "check")).failures, []);
    const auth = await repo.json("module", "inspect", "auth");
    assert.deepEqual(auth.steps.map((step: Json) => step.state), ["in-progress", "in-progress", "in-progress"]);

    const counts = () =>
      [layout.moduleRegistry, `${layout.modulesRoot}/auth/module_plan.md`]
        .map((table) => repo.read(table).match(/^\| (?:M|MOD)-/gm)?.length);
    assert.notDeepEqual(counts(), [2, 1]);
    await repo.ok("module", "handoff", auth.handoffs[0], "--accept");
    assert.deepEqual(counts(), [2, 1]);
  });
}
