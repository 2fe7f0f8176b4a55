import assert from "node:assert/strict";
import { confirmationFields, fieldTable, folderOf, handTask, idOf, indexFile } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { changingNothing, refusal, tasksOf } from "../support/steps.ts";
import { confirmUnsealed, earlyTask, standingOf } from "./support.ts";

const COMMAND = "migrate-task-audit-index";

const addConfirmation = (repo: Repo, name: string, block: string): void =>
  repo.edit(`${folderOf(name)}/review.md`, "## Reviewer Identity", `## Human Review Confirmation\n\n${block}\n$&`);

const committed = (name: string) => ({
  ...confirmationFields(name),
  "Task Key": idOf(name),
  "Commit SHA": "0123456789abcdef",
  "Audit Status": "committed",
});

Deno.test("older blocks move into INDEX.md, and only a commit makes a confirmation count", async () => {
  const names = ["real", "invented", "typed", "blank", "broken"];
  const files = Object.assign(earlyTask("early", "done"), ...names.map((name) => handTask(name, { state: "review" })));
  await using repo = await testRepo({ files });
  const provenance = { "Created By": "harness new-task", "Created At": "soon", "Command": "a \\| b", "Mood": "calm" };
  repo.remove(`${folderOf("real")}/INDEX.md`);
  repo.edit(
    `${folderOf("real")}/brief.md`,
    /$/,
    `\n## Scaffold Provenance\n\n${fieldTable(provenance)}\nMade in May.\n`,
  );
  addConfirmation(repo, "invented", fieldTable(committed("invented")));
  addConfirmation(repo, "typed", "- Confirmed At: 2026-03-05\n- Reviewer: An Agent\n");
  addConfirmation(repo, "blank", fieldTable({ "Confirmation ID": "[an id]", "Reviewer": "[a name]" }));
  repo.write(`${folderOf("broken")}/INDEX.md`, indexFile({ "Created By": "magic" }));
  await refusal(repo, "dirty-tree", COMMAND, "--apply");
  await repo.commit();
  await confirmUnsealed(repo, "real", { form: "review" });

  const before = await standingOf(repo);
  const { result, summary } = await changingNothing(repo, () => repo.json(COMMAND));
  assert.deepEqual([result, summary], ["planned", { tasks: 6, actions: 6, failures: 0, legacyAuditBlocks: 5 }]);
  assert.equal((await repo.json(COMMAND, "--apply")).result, "applied");
  assert.deepEqual(await standingOf(repo), before);
  assert.deepEqual(Object.keys(before).filter((name) => before[name]?.confirmed), ["real"]);

  const index = (name: string): string => repo.read(`${folderOf(name)}/INDEX.md`);
  assert.match(index("real"), /Created At \| 2026-03-04 \|\n\| Command Shape \| a \\\| b \|/);
  assert.match(index("real"), /"mood":"calm".*Made in May.*"Original Created At":"soon"/);
  assert.match(index("typed"), /Reviewer \| An Agent/);
  assert.match(index("blank"), /Human Review Status \| not-confirmed/);
  assert.match(index("broken"), /historical-backfill[^]*"Original Created By":"magic"/);
  assert.match(index("early"), /Budget \| legacy-unavailable/);
  assert.equal(repo.read(`${folderOf("typed")}/review.md`), files[`${folderOf("typed")}/review.md`]);
  assert.equal(repo.read(`${folderOf("real")}/brief.md`), files[`${folderOf("real")}/brief.md`]);
  assert.deepEqual((await tasksOf(repo)).invented.reviewConfirmation.gitAudit.issues, ["git-audit-commit-missing"]);
  assert.deepEqual((await repo.json("check")).failures.filter(({ file }: { file: string }) => /INDEX/.test(file)), []);
  assert.equal((await changingNothing(repo, () => repo.json(COMMAND, "--apply"))).summary.actions, 0);
});

Deno.test("one confirmation that cannot be moved blocks every task", async () => {
  await using repo = await testRepo({
    files: { ...earlyTask("early", "done"), ...handTask("sums", { state: "review" }) },
  });
  addConfirmation(repo, "sums", fieldTable({ ...committed("sums"), "Task Key": idOf("other") }));
  await repo.commit();
  await changingNothing(repo, () =>
    repo.transcript(`
      $ harness ${COMMAND} --apply
      Failure: ${folderOf("sums")}: its confirmation lacks: Task Key match
      hint: Nothing was changed. [..]
      [exit 1]
    `));
});
