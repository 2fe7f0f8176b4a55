import assert from "node:assert/strict";
import { folderOf } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { assertSound, refusal, startTask } from "../support/steps.ts";
import { playSequence } from "./sequence.ts";

const ROUNDS = 12;

for (const [seed, mounts] of [[1, true], [2, false]] as const) {
  Deno.test(`under faults, no acknowledged write is lost and no task closes without proof (seed ${seed})`, async () => {
    const tally = await playSequence(seed, ROUNDS, { mounts });
    assert(tally.has("task-complete ok") && tally.has("task-complete refused"), "The gate was not tried");
  });
}

Deno.test("task-phase takes no phase of a closed task back, and still puts one right", async () => {
  await using repo = await testRepo();
  await startTask(repo, "sums");
  await repo.ok("task-complete", "sums");
  await refusal(repo, "task-done", "task-phase", "sums", "EXEC-01", "--completion", "50");
  repo.edit(`${folderOf("sums")}/visual_map.md`, /(?<=EXEC-01 \| execution .*)done \| 100/, "in_progress | 50");
  await repo.ok("task-phase", "sums", "EXEC-01", "--state", "done");
  await assertSound(repo);
});
