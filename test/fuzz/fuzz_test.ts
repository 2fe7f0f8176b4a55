import assert from "node:assert/strict";
import { type Target, tryDamaged, tryLong } from "./fuzz.ts";
import { projectTargets } from "./project_targets.ts";
import { TEXT_TARGETS } from "./targets.ts";

async function fuzz(targets: ReadonlyArray<Target>, damaged: number, long: number): Promise<void> {
  for (const [index, target] of targets.entries()) {
    assert(target.samples.length > 0, `${target.name} has no sample`);
    // A sample that is refused as it stands would keep every case from getting far.
    for (const sample of target.samples) await target.read(sample);
    for (let next = 0; next < damaged; next++) await tryDamaged(target, index * damaged + next);
    for (let next = 0; next < long; next++) await tryLong(target, index * long + next, 20_000);
  }
}

Deno.test("no damaged or long text crashes a parser", () => fuzz(TEXT_TARGETS, 100, 4));

Deno.test("no damaged or long file crashes the reading or the editing of a task", async () => {
  await fuzz(await projectTargets(), 12, 1);
});
