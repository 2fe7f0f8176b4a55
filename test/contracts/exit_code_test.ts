// A run with no report is taken at its exit code, but never against what a report has shown.
import assert from "node:assert/strict";
import {
  codesOf,
  DISCOUNTED,
  filledIn,
  NODE_TEST,
  onCopies,
  priceIs,
  refusal,
  REPORTING,
  type Shop,
  SOURCE,
  startedShop,
  TERMS,
  TEST,
  writeTerms,
} from "./support.ts";

const ONE = `${TEST}::gives a discount`;
const run = ({ repo }: Shop, command: string) => repo.exec(["/bin/sh", "-c", filledIn(command, ONE)]);
const plain = (shop: Shop, flags: string) =>
  run(shop, `harness validate ${flags} --covers <test> --why plain -- ${NODE_TEST}`);
const follow = async (shop: Shop) => run(shop, (await shop.repo.json("next")).next);
const codes = async ({ repo }: Shop) => codesOf((await repo.json("gate")).blockers);
const skip = ({ repo }: Shop) => repo.edit(TEST, 'test("gives', 'test.skip("gives');

Deno.test("an exit code", async (t) => {
  await using base = await startedShop();
  await base.repo.ok("classify", "--level", "Q1");
  await onCopies(t, base, {
    "does not make RED of a file that does not load": async (shop) => {
      shop.repo.write(SOURCE, "syntax (\n");
      await follow(shop);
      await plain(shop, "--phase red");
      assert((await codes(shop)).includes("red-missing"));
    },
    "does not make GREEN of a skipped test, and does not undo a real GREEN": async (shop) => {
      await follow(shop);
      skip(shop);
      await plain(shop, "--phase green");
      assert.match(JSON.stringify(await shop.repo.json("gate")), /on changed code, in a run with a report/);
      shop.repo.edit(TEST, "test.skip", "test");
      shop.repo.write(SOURCE, priceIs(DISCOUNTED));
      await run(shop, `harness validate --phase green --covers <test> --junit report.xml --why fixed -- ${REPORTING}`);
      await plain(shop, "--phase green");
      assert.deepEqual(await codes(shop), []);
    },
    "does not fix a finding whose test is skipped": async (shop) => {
      await run(shop, (await shop.repo.json("finding", "add", "No discount")).next);
      skip(shop);
      await plain(shop, "--finding FND-001 --phase green");
      await refusal(shop.repo, "green-missing", "finding", "fix", "FND-001");
    },
    "does not verify a requirement whose test a report shows as skipped": async (shop) => {
      await shop.repo.ok("classify", "--level", "Q2");
      writeTerms(shop, TERMS);
      const { next } = await shop.repo.json("task-start");
      skip(shop);
      await run(shop, next);
      await plain(shop, "");
      assert.match(await shop.repo.ok("contract", "show"), /gives a discount: skipped/);
      assert((await codes(shop)).includes("requirement-unverified"));
    },
  });
});
