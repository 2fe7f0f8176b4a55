// A small product with one test, for the tests of proof.
import assert from "node:assert/strict";
import { type Repo, type RepoOptions, testRepo } from "./repo.ts";

export const PRODUCT = { "src/limit.txt": "1\n", "src/other.txt": "other\n", "test.sh": "grep -q 2 src/limit.txt\n" };
export const VALIDATE = ["validate", "--why", "the limit is 2", "--", "sh", "test.sh"];

export interface Work extends AsyncDisposable {
  readonly repo: Repo;
  readonly folder: string;
  readonly shortId: string;
}

/** A started task that has changed the product so that its test passes, and has run nothing yet. */
export async function workInProgress(budget = "simple", options: RepoOptions = {}, before = "true"): Promise<Work> {
  const repo = await testRepo({ ...options, files: { ...PRODUCT, ...options.files } });
  await repo.sh(before);
  const { task } = await repo.json("start", "limit", "--budget", budget, "--plan", "Raise the limit to 2");
  repo.write("src/limit.txt", "2\n");
  const folder = task.path.replace("TARGET:", "");
  return { repo, folder, shortId: task.shortId, [Symbol.asyncDispose]: () => repo[Symbol.asyncDispose]() };
}

export async function confirm({ repo, shortId }: Work): Promise<void> {
  const { code, stdout } = await repo.atTerminal(["review-confirm"], shortId);
  assert.equal(code, 0, stdout);
}

/** The same, validated, committed, submitted and confirmed. */
export async function confirmedWork(before?: string): Promise<Work> {
  const work = await workInProgress("standard", {}, before);
  await work.repo.ok(...VALIDATE);
  await work.repo.commit();
  await work.repo.ok("task-review", "--message", "Raised");
  await confirm(work);
  return work;
}

/** The blockers with which a command refuses, which must have exactly these codes. */
export async function blocked(repo: Repo, command: string, ...codes: Array<string>) {
  const result = await repo.json(command);
  const blockers = result.error?.blockers ?? result.blockers;
  assert.deepEqual(blockers?.map(({ code }: { code: string }) => code), codes, JSON.stringify(result));
  return blockers;
}

export async function assertCloses(repo: Repo, ...args: Array<string>): Promise<void> {
  const result = await repo.json("task-complete", ...args);
  assert.equal(result.task?.lifecycleState, "closed", JSON.stringify(result));
  await repo.ok("check");
}
