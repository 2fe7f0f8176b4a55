// What the hints say where one task ends and the next has not, or has only just, begun.
import assert from "node:assert/strict";
import { branchedRepo, play } from "../ci/support.ts";
import { idOf } from "../support/fixtures.ts";

Deno.test("hints lead on from a closed task, and to an unfinished one", async () => {
  await using repo = await branchedRepo();
  const hook = async (name: string) => (await repo.runWith({ stdin: "{}" }, "hook", name)).stdout;

  await play(repo, "begin one; echo x >> src/a.js; run");
  assert.match((await repo.json("task-complete")).next, /^# .*Still to commit: src\/a\.js$/);
  assert.match(await hook("session-start"), /no task is active/);

  await play(repo, "save; begin two; echo y | tee -a src/a.js src/b.js; save");
  await using clone = await repo.copy();
  clone.remove(".harness-local");
  const toTwo = `harness next ${idOf("two")}  # `;
  assert((await clone.ok("next")).startsWith(toTwo));
  const { failures } = await clone.json("check", "--since", "main");
  for (const wanted of ["changed-after-closing", "change-unproven"]) {
    assert(failures.find(({ code }: { code: string }) => code === wanted).fix.startsWith(toTwo), wanted);
  }

  const later = await repo.json("new-task", "three", "--depends-on", "two");
  assert(later.next.endsWith(`  # not before the end of ${idOf("two")}`), later.next);

  await repo.ok("classify", "--level", "Q2");
  assert.match(await hook("stop"), /"decision":"block"/);
});
