// A project with a main branch, and the steps of work on another.
import assert from "node:assert/strict";
import { dated } from "../support/fixtures.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";

/** Shell functions for the scripts of these tests. `prove NAME COMMAND` takes a change through a whole task. */
const STEPS = `
save() { git add -A; git commit -q --allow-empty -m Work; }
begin() { harness new-task ${dated("$1")} --budget "\${2:-simple}"; harness task-start "$1"; }
run() { harness validate --why "it works" -- true; }
prove() { begin "$1"; eval "$2"; save; run; harness task-complete; }
on_main() { git switch -q main; eval "$1"; save; git switch -q work; }
pull_request() { git switch -q --detach main; git merge -q --no-ff -m Merge work; }
`;

export const play = (repo: Repo, script: string, cwd = "."): Promise<string> => repo.sh(STEPS + script, { cwd });

/** On the branch `work`, which has just left main. `before` runs on main. */
export async function branchedRepo(before = "", init: ReadonlyArray<string> = []): Promise<Repo> {
  const repo = await testRepo({ init, files: { "src/a.js": LINES, "src/b.js": "b\n", "src/c.js": "c\n" } });
  await play(repo, `${before}\nsave; git switch -qc work`);
  return repo;
}

/** Each as its code and its file, of which a task's folder is left out. */
export const placed = (diagnostics: ReadonlyArray<Json>): Array<string> =>
  diagnostics.map(({ code, file }) => `${code} ${file.replace(new RegExp(`.*/${dated("")}`), "")}`);

/** The check of a clone that has no local folder, as CI would make it. Its failures must be exactly these. */
export async function assertFailures(repo: Repo, expected: ReadonlyArray<string>, cwd = "."): Promise<Json> {
  await repo.sh("rm -rf .harness-local", { cwd });
  const { code, stdout } = await repo.runWith({ cwd }, "check", "--since", "main", "--json");
  const result = JSON.parse(stdout);
  assert.deepEqual(placed(result.failures ?? assert.fail(stdout)), expected, stdout);
  assert.equal(code, expected.length > 0 ? 1 : 0);
  return result;
}

export type Case = readonly [name: string, script: string, failures: ReadonlyArray<string>, warnings?: Array<string>];

/** Plays each case on a copy of `start`. */
export async function playCases(t: Deno.TestContext, start: Repo, cases: ReadonlyArray<Case>): Promise<void> {
  for (const [name, script, failures, warnings] of cases) {
    await t.step(name, async () => {
      await using repo = await start.copy();
      await play(repo, script);
      const result = await assertFailures(repo, failures);
      if (warnings) assert.deepEqual(placed(result.warnings), warnings);
    });
  }
}
