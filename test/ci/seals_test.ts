import assert from "node:assert/strict";
import { dated } from "../support/fixtures.ts";
import type { Repo } from "../support/repo.ts";
import { confirmSigned, listReviewers, makeKey, REVIEWERS } from "../support/signing.ts";
import { confirmTask } from "../support/steps.ts";
import { assertFailures, branchedRepo, play } from "./support.ts";

const SUBMIT = "run; harness task-review --message Done";
const UNSIGNED = ["confirmation-unsigned one/INDEX.md"];
const UNPROVEN = "change-unproven src/b.js";

Deno.test("only a seal from a reviewer whom the target lists covers a standard task's work", async (t) => {
  await using start = await branchedRepo();
  const [reviewer, stranger] = [await makeKey(start), await makeKey(start, "stranger")];
  await start.git("switch", "-q", "main");
  await listReviewers(start, reviewer);
  await play(start, "git switch -qC work; begin one standard; echo x >> src/b.js; save");

  const step = (name: string, act: (repo: Repo) => Promise<unknown>) =>
    t.step(name, async () => {
      await using repo = await start.copy();
      await act(repo);
    });
  /** The usual check has no complaint, since it reads the branch's own list. */
  async function assertOnlyCiFails(repo: Repo, why: RegExp, ...more: Array<string>): Promise<void> {
    await repo.ok("task-complete", "one");
    assert.deepEqual((await repo.json("check")).failures, []);
    assert.match((await assertFailures(repo, [...UNSIGNED, ...more])).failures[0].message, why);
  }

  await step("signed by a listed key, and then with code pushed", async (repo) => {
    await play(repo, SUBMIT);
    await assertFailures(repo, ["confirmation-missing one/progress.md", UNPROVEN]);
    await confirmSigned(repo, dated("one"), reviewer);
    await assertFailures(repo, []);
    await play(repo, "harness task-complete one; on_main 'echo x >> src/c.js'; pull_request");
    assert.deepEqual((await assertFailures(repo, [])).warnings, []);
    await play(repo, "git switch -q work; echo y >> src/b.js; save");
    await assertFailures(repo, ["changed-after-closing src/b.js"]);
  });

  await step("with code from before the task began, which the reviewer was not shown", async (repo) => {
    await play(
      repo,
      "git reset -q --hard main; echo x >> src/c.js; save; begin one standard; echo x >> src/b.js; save",
    );
    await play(repo, SUBMIT);
    await confirmSigned(repo, dated("one"), reviewer);
    await repo.ok("task-complete", "one");
    const { failures } = await assertFailures(repo, ["change-unproven src/c.js"]);
    assert.match(failures[0].message, /changed before .*one began, which cannot cover it\. .*src\/c\.js/);
  });

  await step("unsigned", async (repo) => {
    await play(repo, `git rm -q ${REVIEWERS}; save; ${SUBMIT}`);
    await confirmTask(repo, "one");
    await assertOnlyCiFails(repo, /is not signed/, `change-unproven ${REVIEWERS}`, UNPROVEN);
  });

  await step("signed by a key that the branch added, and then took off the list again", async (repo) => {
    await listReviewers(repo, reviewer, stranger);
    await play(repo, SUBMIT);
    await confirmSigned(repo, dated("one"), stranger);
    await assertOnlyCiFails(repo, /does not accept/, `change-unproven ${REVIEWERS}`, UNPROVEN);
    await listReviewers(repo, reviewer);
    await assertFailures(repo, [...UNSIGNED, UNPROVEN]);
    await play(repo, `harness closed-earlier >> ${REVIEWERS}; save`);
    await assertFailures(repo, [...UNSIGNED, `change-unproven ${REVIEWERS}`, UNPROVEN]);
  });

  await step("signed by a key that the target no longer lists", async (repo) => {
    await play(repo, `${SUBMIT}; on_main "cp ${stranger.file}.pub ${REVIEWERS}"`);
    await confirmSigned(repo, dated("one"), reviewer);
    await assertOnlyCiFails(repo, /does not accept/, UNPROVEN);
  });
});
