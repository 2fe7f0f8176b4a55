// A task's whole life, for the tests of unusual projects.
import assert from "node:assert/strict";
import type { Repo } from "../support/repo.ts";

export interface Circumstances {
  /** The product's one file. */
  readonly file?: string;
  /** A shell script that runs after every step, as a formatter or a checkout does. */
  readonly between?: string;
}

const TITLE = "Raise *it* | 提高 __limit__";
const PLAN = `Raise the limit${", and then raise it again".repeat(4)}\n+ to 2_000\n1) or 3 * 4`;

async function assertPasses(repo: Repo, cwd: string, base: string): Promise<void> {
  const { stdout } = await repo.runWith({ cwd }, "check", "--strict", "--since", base, "--json");
  const { failures, warnings } = JSON.parse(stdout);
  assert.deepEqual([failures, warnings], [[], []], stdout);
}

/** From a project that has been set up, to an archived task that passes in a clone with the other line ends too. */
export async function liveThrough(repo: Repo, { file = "src/limit.txt", between }: Circumstances = {}): Promise<void> {
  const settle = async () => between && await repo.sh(`${between}\ngit commit -qam Format || true`);
  const step = async (...args: Array<string>) => {
    const result = await repo.json(...args);
    assert.equal(result.error, undefined, JSON.stringify(result));
    await settle();
    return result;
  };
  await settle();
  await repo.git("checkout", "-qb", "work");
  const { task } = await step("start", "limit", "--budget", "standard", "--title", TITLE, "--plan", PLAN);
  repo.write(file, "2\n");
  await repo.commit();
  await settle();
  await step("validate", "--why", "a | b", "--", "/bin/sh", "-c", 'test -s "$1"', "sh", repo.path(file));
  await step("task-review", "--message", "Raised _it_");
  const confirmed = await repo.atTerminal(["review-confirm"], task.shortId);
  assert.equal(confirmed.code, 0, confirmed.stdout);
  await settle();
  assert.equal((await step("task-complete")).task.lifecycleState, "closed");
  await step("task-archive", task.shortId, "--archived-by", "A person");

  const { tasks } = await repo.json("task-list", "--include-archived");
  assert.deepEqual([tasks[0].title, tasks[0].budget, tasks[0].reviewStatus], [TITLE, "standard", "confirmed"]);
  await repo.ok("dashboard", "--out-dir", "../dash board");
  await assertPasses(repo, ".", "main");
  assert.equal(await repo.sh('git status --short; git grep -lF "$PWD" || true'), "");

  const crlf = await repo.sh("git config core.autocrlf || true") === "true";
  // The built-in layer refuses a repository that converts line ends.
  await repo.git("clone", "-q", "-c", `core.autocrlf=${!crlf && repo.options.gitOnPath !== false}`, ".", "../clone");
  await assertPasses(repo, "../clone", "origin/main");
}
