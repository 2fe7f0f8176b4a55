import assert from "node:assert/strict";
import { idOf } from "../support/fixtures.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";
import { changingNothing, refusal } from "../support/steps.ts";
import { finish, planTasks, readyIn } from "./support.ts";

const NAMES = ["a", "b", "c", "d", "e"];

async function fiveReady(worktrees: number): Promise<Repo> {
  const repo = await testRepo();
  await planTasks(repo, { ...Object.fromEntries(NAMES.map((name) => [name, []])), later: ["a"] });
  for (let index = 1; index <= worktrees; index++) await repo.git("worktree", "add", "-q", `../w${index}`);
  return repo;
}

async function assertFiveWinners(repo: Repo, targetOf: (index: number) => string): Promise<void> {
  const results = await Promise.all(
    Array.from({ length: 10 }, (_, index) => repo.run("next", "--claim", "--json", "--target", targetOf(index))),
  );
  const answers = results.map(({ code, stdout }) => `${code} ${JSON.parse(stdout).task?.id ?? "none"}`).sort();
  assert.deepEqual(answers, [...NAMES.map((name) => `0 ${idOf(name)}`), ...NAMES.map(() => "1 none")]);
}

Deno.test("ten claimants in one work tree: five different winners, and nothing for Git to see", async () => {
  await using repo = await fiveReady(0);
  await changingNothing(repo, () => assertFiveWinners(repo, () => "."));
  assert.equal((await repo.run("task-release")).code, 2);
  await repo.ok("task-release", "c");
  await refusal(repo, "not-claimed", "task-release", "c");
  await refusal(repo, "task-not-ready", "next", "later", "--claim");
  assert.equal((await repo.json("next", "--claim")).task.id, idOf("c"));
  const { held } = await repo.json("next", "--claim");
  assert.deepEqual(held.map(({ kind }: Json) => kind), [...NAMES.map(() => "claimed"), "waiting"]);
});

Deno.test("ten claimants in ten work trees: five different winners, and no write to .git", async () => {
  await using repo = await fiveReady(9);
  const listing = () => repo.sh("find .git -type f | sort");
  const before = await listing();
  await repo.sh("chmod -R a-w .git");
  try {
    await assertFiveWinners(repo, (index) => index === 0 ? "." : `../w${index}`);
  } finally {
    await repo.sh("chmod -R u+w .git");
  }
  assert.equal(await listing(), before);
  assert.equal(new Set((await repo.json("status")).claims.map(({ worktree }: Json) => worktree)).size, 5);
});

Deno.test("a claim ends with its task or its work tree, and work on another branch is not given out again", async () => {
  await using repo = await fiveReady(2);
  await repo.ok("next", "--claim", "--target", "../w1");
  await repo.ok("next", "--claim", "--target", "../w2");
  await repo.ok("next", "--claim", "--target", "../w2", "--no-local-files");
  assert.match(await repo.ok("task-list"), /-a\t.*\[claimed by \S+w1\]/);
  assert.match(await repo.ok("next", "--target", "../w1"), /^harness task-start \S+-a /);
  await refusal(repo, "claimed-elsewhere", "task-release", "c");
  await repo.ok("task-release", "c", "--force");

  await finish(repo, "a", "../w1");
  assert.deepEqual((await repo.json("status")).claims.map(({ task }: Json) => task), [idOf("b")]);
  assert.equal(await readyIn(repo), "c d e");
  await repo.git("worktree", "remove", "../w2");
  await repo.git("merge", "-q", "w1");
  assert.equal(await readyIn(repo), "b c d e later");
});
