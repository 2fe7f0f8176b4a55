import assert from "node:assert/strict";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { dated, folderOf, handTask } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { assertSound } from "../support/steps.ts";

const WRITERS = Array.from({ length: 32 }, (_, index) => `writer-${String(index).padStart(2, "0")}`);

/** Runs all the commands at once. Each must succeed, with a commit of its own. */
async function allAtOnce(repo: Repo, commandOf: (writer: string, index: number) => Array<string>): Promise<void> {
  const base = await repo.git("rev-parse", "HEAD");
  const results = await Promise.all(WRITERS.map((writer, index) => repo.run(...commandOf(writer, index))));
  assert.deepEqual(results.filter(({ code }) => code !== 0), []);
  assert.equal(await repo.git("rev-list", "--count", `${base}..`), "32");
  await assertSound(repo);
}

Deno.test("32 writers on one task lose no row of its log", async () => {
  await using repo = await testRepo({ files: handTask("sums") });
  await allAtOnce(repo, (writer) => ["task-log", "sums", "--message", writer]);
  assert.deepEqual(repo.read(`${folderOf("sums")}/progress.md`).match(/writer-\d+/g)?.sort(), WRITERS);
});

Deno.test("32 writers on as many tasks lose no row of the ledger", async () => {
  const files = Object.assign({}, ...WRITERS.slice(16).map((name) => handTask(name, { budget: "simple" })));
  await using repo = await testRepo({ files });
  await allAtOnce(repo, (name, index) => index < 16 ? ["new-task", dated(name)] : ["task-block", name]);
  assert.deepEqual(repo.read(layoutV1.ledger).match(/(?<=^\| HL-2026-03-04-)\S+/gm)?.sort(), WRITERS);
});
