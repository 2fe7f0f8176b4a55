// `kill -9` before calls that change the disk or start Git. That needs Deno's --preload, so this always runs the bundle.
import assert from "node:assert/strict";
import { shellLine, shellWord } from "../../src/domain/shell.ts";
import { bundleWith, sourcePath } from "../support/executable.ts";
import { dated, handTask, taskFiles, under } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { filesOf, startTask } from "../support/steps.ts";

const WATCHED = bundleWith("--preload", sourcePath("test/support/kill_at.ts"));

/** Set this to try every single step, which takes a few times as long. */
const EVERY_STEP = Deno.env.has("HARNESS_TEST_EVERY_STEP");
const TURNING_POINT = /journal\.jsonl$| spawn (?:init|commit-tree)| linkSync | renameSync .*\.lock$/;
/** Whether these are needed depends on the clock and on hashes, so one run may have them and the next not. */
const OCCASIONAL = /cache\.json|clock|\/objects\/#/;

/** The steps on either side of each turning point, and of the first file's move into place. */
function stepsToTry(steps: ReadonlyArray<string>, also?: RegExp): Array<string> {
  const firstFile = steps.findIndex((step) => / renameSync .*\.harness-tmp$/.test(step));
  const turns = (index: number): boolean => index === firstFile || TURNING_POINT.test(steps[index] ?? "");
  return steps.filter((step, index) => EVERY_STEP || also?.test(step) || turns(index) || turns(index - 1));
}

/** The history, index and files, with times, ids and hashes blanked. */
async function stateOf(repo: Repo) {
  const history = await repo.git("log", "--all", "--format=%s", "--name-status");
  const blanked = JSON.stringify(filesOf(repo)).replace(/\d{4}-\d\d-\d\d(?:[ T][\d:.]+)?|\b[\da-f]{8,}\b/g, "#");
  return { history, status: await repo.git("status", "--short", "-uall"), files: JSON.parse(blanked) };
}

interface Trial {
  readonly args: ReadonlyArray<string>;
  readonly typed?: string;
  /** What is run after the kill. By default a command that only reads. */
  readonly next?: string;
  /** For a command that refuses a dirty tree. */
  readonly clean?: boolean;
  /** More steps to try. */
  readonly also?: RegExp;
}

/** Gives what the kills led to. Each must leave the change whole or absent, and the user's own work as it was. */
async function killAtEachStep(
  start: Repo,
  { args, typed, next = "check", clean, also }: Trial,
): Promise<Array<string>> {
  const inGit = start.exists(".git");
  if (inGit && !clean) await start.sh("echo staged >mine.md; git add mine.md; echo unstaged >>mine.md");
  const run = (repo: Repo, step: string) => {
    const path = start.options.gitOnPath === false ? "PATH= " : "";
    repo.write("../bin/harness", `#!/bin/sh\n${path}KILL_AT=${shellWord(step)} exec ${shellLine(WATCHED)} "$@"\n`);
    return typed ? repo.atTerminal(args, typed) : repo.exec([repo.path("../bin/harness"), ...args]);
  };
  await using undisturbed = await start.copy();
  const { code, stdout, stderr } = await run(undisturbed, "");
  assert.equal(code, 0, stdout + stderr);
  const steps = (stdout + stderr).match(/(?<=step: ).*/g) ?? [];
  const expected = { absent: inGit ? await stateOf(start) : undefined, whole: await stateOf(undisturbed) };

  const outcomes = new Set<string>();
  for (const step of stepsToTry(steps, also)) {
    await using repo = await start.copy();
    const where = `Killed before ${step}`;
    const { code } = await run(repo, step);
    assert(code === 128 + 9 || (code === 0 && OCCASIONAL.test(step)), `${where}, it exited with ${code}`);
    const after = await repo.run(next);
    assert.equal(after.code, 0, `${where}\n${after.stdout}${after.stderr}`);
    const state = await stateOf(repo);
    const outcome = state.history === expected.absent?.history ? "absent" : "whole";
    assert.deepEqual({ where, ...state }, { where, ...expected[outcome] });
    outcomes.add(outcome);
  }
  return [...outcomes];
}

const EITHER = ["absent", "whole"];

Deno.test("add-capability, once killed, is whole or absent, also in the eyes of the very next check", async () => {
  await using repo = await testRepo({ init: ["--layout", "v2"] });
  assert.deepEqual(await killAtEachStep(repo, { args: ["add-capability", "module-parallel"] }), EITHER);
});

Deno.test("new-task, once killed, is whole or absent", async () => {
  await using repo = await testRepo();
  assert.deepEqual(await killAtEachStep(repo, { args: ["new-task", dated("sums")] }), EITHER);
});

for (const gitOnPath of [true, false]) {
  const layer = `(${gitOnPath ? "system" : "built-in"} Git)`;
  Deno.test(`init, once killed, is made whole by running it again ${layer}`, async () => {
    await using repo = await testRepo({ init: false, repository: false, gitOnPath });
    assert.deepEqual(await killAtEachStep(repo, { args: ["init"], next: "init" }), ["whole"]);
  });

  Deno.test(`task-complete, once killed, is whole or absent ${layer}`, async () => {
    await using repo = await testRepo({ gitOnPath });
    await startTask(repo, "sums");
    assert.deepEqual(await killAtEachStep(repo, { args: ["task-complete", "sums"] }), EITHER);
  });
}

Deno.test("review-confirm, once killed, leaves both commits or neither", async () => {
  await using repo = await testRepo({ files: handTask("sums", { state: "review" }) });
  assert.deepEqual(await killAtEachStep(repo, { args: ["review-confirm", "sums"], typed: dated("sums") }), EITHER);
});

Deno.test("migrate-structure, once killed, leaves the project whole in one layout or the other", async () => {
  const files = {
    ...handTask("sums", { plan: "See docs/11-REFERENCE/rules.md" }),
    ...under(`docs/09-PLANNING/MODULES/billing/${dated("tax")}`, taskFiles("tax", { budget: "simple" })),
    "docs/09-PLANNING/TASKS/_task-template/task_plan.md": "# Blank\n",
    "docs/11-REFERENCE/rules.md": "# Rules\n",
    "docs/guide.md": "# The user's guide\n",
  };
  await using repo = await testRepo({ files });
  const trial = { args: ["migrate-structure", "--apply"], clean: true, also: / renameSync .*docs\/09-PLANNING/ };
  assert.deepEqual(await killAtEachStep(repo, trial), EITHER);
});
