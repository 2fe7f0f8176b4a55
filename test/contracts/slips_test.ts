// What could pass for a fix or for a scope, and is neither.
import assert from "node:assert/strict";
import { doubtsAboutOwned } from "../../src/domain/contracts/owned_paths.ts";
import { testsAloneSince } from "../../src/domain/contracts/tests_alone.ts";
import type { Survey } from "../../src/domain/proof/survey.ts";
import { memoryReader } from "../support/memory_reader.ts";
import { codesOf, DISCOUNTED, NODE_TEST, priceIs, SOURCE, startedShop, TEST, writeTerms } from "./support.ts";

Deno.test("a Q1 task hears of a mistyped path, and is not fixed by editing its test", async () => {
  await using shop = await startedShop();
  const { repo } = shop;
  await repo.ok("classify", "--level", "Q1");
  writeTerms(shop, "scope: { owned_paths: [src/pirce.js, test] }\n");
  for (const command of [["contract", "check"], ["scope", "show"], ["gate"]]) {
    const { stdout, stderr } = await repo.run(...command);
    assert.match(
      stdout + stderr,
      /^warning: scope.owned_paths: src.pirce.js names nothing .* Did you mean src.price.js\?$/m,
    );
  }

  const run = (phase: string) =>
    repo.run("validate", "--phase", phase, "--covers", TEST, "--why", "it", "--", ...NODE_TEST.split(" "));
  await run("red");
  repo.edit(TEST, "15", "20");
  assert.equal((await run("green")).code, 0);
  const { blockers } = await repo.json("gate");
  assert.deepEqual(codesOf(blockers), ["red-missing"]);
  assert.match(blockers[0].message, /only tests changed since it failed: test.price.test.js/);
  repo.edit(TEST, "20)", "15)");
  repo.write(SOURCE, priceIs(DISCOUNTED));
  await run("green");
  await repo.ok("task-complete");
});

Deno.test("a fix is a change to more than tests", () => {
  const cases = [
    ["check.sh", ["check.sh"], false],
    ["app/a.test.js::adds", ["a.test.js", "README.md", "test/helper.js"], false],
    ["a.test.js", ["__snapshots__/a.test.js.snap"], false],
    ["tests/sum.rs", ["tests/sum.rs"], false],
    ["a.test.js", ["a.test.js", "src/latest.js"], true],
    ["docs.test.js", ["README.md"], true],
    ["tests/client.py", ["lib/test/client.py"], true],
    ["src/lib.rs::adds", ["src/lib.rs"], true],
  ] as const;
  for (const [test, paths, isFix] of cases) {
    const survey = {
      paths,
      snapshot: { hashOf: () => "new" },
    };
    assert.equal(
      testsAloneSince({ paths: { "before.js": "new" } }, test, survey as unknown as Survey) === undefined,
      isFix,
      `${paths}`,
    );
  }
});

Deno.test("an owned path is doubted only if it names nothing", () => {
  const reader = memoryReader({ "src/auth/login.ts": "", "src/[id].ts": "" });
  const doubts = (path: string) => doubtsAboutOwned(reader, [path], ["old/gone.ts"]).join();
  for (const path of ["src", "./src/auth/", "src/**/*.ts", "*.md", "src/[id].ts", "old", "old/gone.ts", "."]) {
    assert.equal(doubts(path), "", path);
  }
  assert.match(doubts("src/auht/**"), /Did you mean src\/auth\/\*\*\?$/);
  assert.match(doubts("src/billing.ts"), /names nothing that is there$/);
  assert.match(doubts("/src"), /does not count from the project's folder/);
});
