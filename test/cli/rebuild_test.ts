import assert from "node:assert/strict";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { CONFLICT, dated, folderOf, handTask } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { assertSound, changingNothing, confirmTask, refusal, startTask, submitTask } from "../support/steps.ts";

const APPLY = ["governance", "rebuild", "--apply"];

for (const layout of [layoutV1, layoutV2()]) {
  Deno.test(`${layout.name}: rebuild writes the rows that commands write, and then nothing`, async () => {
    await using repo = await testRepo({ init: ["--layout", layout.name] });
    await startTask(repo, "closed");
    await repo.ok("task-complete");
    await submitTask(repo, "confirmed");
    await confirmTask(repo, "confirmed");
    const written = repo.read(layout.ledger);
    repo.remove(layout.ledger);
    await repo.commit();

    await changingNothing(repo, () => repo.ok("governance", "rebuild"));
    await changingNothing(repo, () => repo.ok(...APPLY, "--dry-run"));
    await repo.ok(...APPLY);
    assert.equal(repo.read(layout.ledger), written);
    const { generatedAt: _, ...index } = JSON.parse(repo.read(`${layout.indexRoot}/task-index.json`));
    const { generatedAt: __, ...printed } = await repo.json("task-index");
    assert.deepEqual(index, printed);
    assert.equal(repo.exists(`${layout.generatedRoot}/Closeout-Index.md`), layout.name === "v2");

    // These zones are always on different dates, and one of them is not on UTC's.
    for (const TZ of ["Etc/GMT-14", "Etc/GMT+12"]) {
      const { stdout } = await changingNothing(repo, () => repo.runWith({ env: { TZ } }, ...APPLY, "--archive"));
      assert.equal(JSON.parse(stdout).commit.reason, "no-changes");
    }
    await assertSound(repo);
  });
}

Deno.test("rebuild keeps what people wrote, and drops only its own rows for tasks that are gone", async () => {
  await using repo = await testRepo({ files: handTask("unlisted") });
  await repo.ok("new-task", dated("gone"));
  await repo.ok("new-task", dated("kept"));
  const row = (id: string, name: string) =>
    `| ${id} | task | none | Mine | x | x | ${folderOf(name)}/task_plan.md | x | x | x | x | 2020-01-01 |\n`;
  const own = (name: string) =>
    repo.read(layoutV1.ledger).split("\n").find((line) => line.includes(`HL-${dated(name)}`)) + "\n";
  const [gone, kept] = [own("gone"), own("kept").replace(/\S+ \|\n/, "2020-02-02 |\n")];
  const head = repo.read(layoutV1.ledger).split("| HL-", 1)[0] + row("NOTE-1", "gone") + row("NOTE-2", "kept");
  const tail = "\n## Ours\n\nSome words.\n\n| ID | Plan |\n| --- | --- |\n| 1 | Ship |\n";
  repo.write(layoutV1.ledger, (head + gone + kept + kept + tail).replaceAll("\n", "\r\n"));
  repo.remove(folderOf("gone"));
  await repo.commit();

  await repo.ok(...APPLY);
  assert.match(own("unlisted"), /\| active \| active \|/);
  assert.equal(
    repo.read(layoutV1.ledger),
    (head + kept + own("unlisted").replace("\r", "") + tail).replaceAll("\n", "\r\n"),
  );

  const index = `${layoutV1.indexRoot}/task-index.md`;
  repo.write(index, `${repo.read(index)}| Next year | An idea | - | - | - | - | - |\n\nA remark.\n`);
  repo.remove(folderOf("kept"));
  await repo.ok(...APPLY);
  assert.match(repo.read(index), /--- \|\n\| TASKS\/\S+unlisted .*\n\| Next year .*\n\nA remark\.\n$/);

  repo.write(layoutV1.ledger, repo.read(layoutV1.ledger) + CONFLICT);
  await refusal(repo, "conflict-marker", ...APPLY);
});

Deno.test("--archive copies what changes, and retires the feature table", async () => {
  const features = `${layoutV1.planningRoot}/Feature-SSoT.md`;
  await using repo = await testRepo({ files: { ...handTask("one"), [features]: "# Features\n" } });
  const ledger = repo.read(layoutV1.ledger);
  const { archiveDir } = await repo.json(...APPLY, "--archive");
  assert.deepEqual([features, layoutV1.ledger].map((file) => repo.read(`${archiveDir}/${file}`)), [
    "# Features\n",
    ledger,
  ]);
  assert.equal(repo.exists(features), false);
  await assertSound(repo);
});

Deno.test("the indexes do not depend on which task is active here", async () => {
  await using repo = await testRepo();
  await startTask(repo, "one", "standard");
  repo.edit(`${folderOf("one")}/progress.md`, "in_progress", "review");
  await repo.ok(...APPLY);
  repo.remove(".harness-local/active");
  await changingNothing(repo, () => repo.ok(...APPLY));
});
