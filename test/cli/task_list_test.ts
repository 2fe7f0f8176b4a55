import assert from "node:assert/strict";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import * as fixtures from "../support/fixtures.ts";
import { type Json, testRepo } from "../support/repo.ts";
import { refusal } from "../support/steps.ts";

const { folderOf, handTask, idOf } = fixtures;

const FILES = {
  ...handTask("gone", { plan: "\n## Task Tombstone\n\nState: superseded\n" }),
  ...handTask("idea", { state: "planned", title: "导出 Invoices", plan: "Task Preset: tidy-up\n" }),
  ...handTask("risky", { findings: [fixtures.OPEN_FINDING] }),
  ...handTask("sent", { state: "review" }),
  ...handTask("thin", { state: "review" }),
  [`${folderOf("thin")}/lesson_candidates.md`]: fixtures.lessonsFile("pending-review"),
  ...fixtures.under(folderOf("inner", `${layoutV1.modulesRoot}/billing`), fixtures.taskFiles("inner")),
};

const FILTERS = [
  ["", "inner idea risky sent thin"],
  ["--include-archived", "inner gone idea risky sent thin"],
  ["--state In-Progress", "inner risky"],
  ["--queue review", "sent"],
  ["--queue soft-deleted-superseded", "gone"],
  ["--review blocked-open-findings", "risky"],
  ["--module billing", "inner"],
  ["--preset tidy-up", "idea"],
  ["--lesson no-candidate-accepted", "sent"],
  ["--search invoices", "idea"],
  ["--missing-materials", "risky thin"],
  ["--state review --module billing", ""],
] as const;

Deno.test("task-list shows the tasks that match all of its filters", async () => {
  await using repo = await testRepo({ files: FILES, init: false });
  for (const [flags, names] of FILTERS) {
    const listed = await repo.ok("task-list", ...flags.split(" ").filter(Boolean));
    assert.deepEqual(listed.match(/(?<=-04-)\w+/g)?.sort() ?? [], names.split(" ").filter(Boolean).sort(), flags);
  }
});

Deno.test("task-index covers every task, and a hash moves only with its own task's files", async () => {
  await using repo = await testRepo({ files: FILES, init: false });
  assert.equal(await repo.ok("task-index"), "6 tasks indexed (task-index/v1)");
  const before = await repo.json("task-index");
  assert.partialDeepStrictEqual(before.tasks.find(({ module }: Json) => module === "billing"), {
    taskKey: "MODULES/billing/2026-03-04-inner",
    taskRootKind: "module-task",
    queues: ["active"],
  });
  repo.edit(`${folderOf("sent")}/findings.md`, "Notes", "Nodes");
  const { sourceFileHashes } = await repo.json("task-index");
  const moved = Object.keys(sourceFileHashes).filter((key) => sourceFileHashes[key] !== before.sourceFileHashes[key]);
  assert.deepEqual(moved, [idOf("sent")]);

  repo.writeAll(handTask("twin", { plan: `Task Key: ${idOf("sent")}\n` }));
  await refusal(repo, "duplicate-task-key", "task-index");
});
