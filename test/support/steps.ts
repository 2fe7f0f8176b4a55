// The steps and assertions that many end-to-end tests share.
import assert from "node:assert/strict";
import { dated } from "./fixtures.ts";
import type { Json, Repo } from "./repo.ts";

export async function startTask(repo: Repo, name: string, budget = "simple"): Promise<void> {
  await repo.ok("new-task", dated(name), "--budget", budget);
  await repo.ok("task-start", name);
}

/** Makes a standard task, and takes it as far as an agent can. */
export async function submitTask(repo: Repo, name: string): Promise<void> {
  await startTask(repo, name, "standard");
  await repo.ok("task-phase", name, "EXEC-01", "--state", "done", "--evidence", "present");
  await repo.ok("task-review", name, "--message", "It works");
}

export async function confirmTask(repo: Repo, name: string): Promise<void> {
  const { code, stdout } = await repo.atTerminal(["review-confirm", name], dated(name));
  assert.equal(code, 0, stdout);
}

/** Every task's record, by its name without the date. */
export async function tasksOf(repo: Repo): Promise<Record<string, Json>> {
  const { tasks } = await repo.json("task-list", "--include-archived");
  return Object.fromEntries(tasks.map((task: Json) => [task.shortId.replace(dated(""), ""), task]));
}

/** Every file of the work tree with its text, apart from Git's own and the local folder. */
export function filesOf(repo: Repo, folder = "."): Record<string, string> {
  return Object.fromEntries(
    [...Deno.readDirSync(repo.path(folder))].flatMap(({ name, isDirectory }) => {
      const path = folder === "." ? name : `${folder}/${name}`;
      if (name === ".git" || name === ".harness-local") return [];
      return isDirectory ? Object.entries(filesOf(repo, path)) : [[path, repo.read(path)]];
    }),
  );
}

/** Runs `act`, and asserts that it leaves the files, the index and the branches as they were. */
export async function changingNothing<A>(repo: Repo, act: () => Promise<A>): Promise<A> {
  const state = async () => [filesOf(repo), await repo.sh("git for-each-ref; git ls-files --stage")];
  const before = await state();
  const result = await act();
  assert.deepEqual(await state(), before);
  return result;
}

/** Asserts that a command exits 1 with this code and a way out, and changes nothing. Gives the error. */
export async function refusal(repo: Repo, code: string, ...args: Array<string>): Promise<Json> {
  const result = await changingNothing(repo, () => repo.run(...args, "--json"));
  const { error } = JSON.parse(result.stdout);
  assert.deepEqual([result.code, error?.code], [1, code], result.stdout);
  assert(error.hint, "The error names no way out");
  return error;
}

export const codesOf = (found: ReadonlyArray<{ readonly code: string }>): Array<string> =>
  found.map(({ code }) => code);

/** Asserts that `check` has nothing to say, which it would of a dirty work tree too. */
export async function assertSound(repo: Repo): Promise<void> {
  const { failures, warnings } = await repo.json("check", "--strict");
  assert.deepEqual([...failures, ...warnings], []);
}
