// A contract as a newcomer writes one: in few words, before its tests, for a runner that writes no report.
import assert from "node:assert/strict";
import { DISCOUNTED, priceIs, REVIEW, SOURCE, startedShop, writeTerms } from "./support.ts";

const TERMS = `
requirements:
  - { id: REQ-1, statement: Ten cost less, priority: must, tests: ["new.js::ten cost less"] }
  - { id: REQ-2, statement: None are free, priority: must, tests: ["new.js::none are free"] }
`;
const TEN = 'require("assert").equal(require("./src/price.js").price(2, 10), 15, "ten cost less");\n';
const NONE = 'require("assert").equal(require("./src/price.js").price(2, 0), 0, "none are free");\n';

Deno.test("the hints lead from a short contract to a confirmation, with no report", async () => {
  await using shop = await startedShop();
  const { repo } = shop;
  await repo.ok("classify", "--level", "Q2");
  writeTerms(shop, TERMS);
  await repo.transcript(`
    $ harness contract check
    The contract is sound: 2 items.
    ...
    ! warning: requirements[0].tests[0]: new.js is no file[..]
    ...
    $ harness task-start
    {[..]"next":"# [..]new.js is no file[..]Write that test[..]}
    $ harness task-review
    ...
    ! [..][test-binding-missing]
    ...
    [exit 1]
  `);
  repo.writeAll({ "new.js": TEN, [SOURCE]: priceIs(DISCOUNTED) });
  await repo.transcript(`
    $ harness validate --junit report.xml --why holds -- node new.js
    ...
    ! next: harness validate --covers new.js --why "the contract holds" -- <test command> new.js
    $ harness validate --covers new.js --why holds -- node new.js
    ...
    $ harness contract show
    ...
    REQ-1 (must, verified)[..]
    ...
    REQ-2 (must, not verified)[..]
    ...
  `);
  repo.write("new.js", TEN + NONE);
  await repo.transcript(`
    $ harness validate --again
    ! harness: node new.js passed[..]
    ! next: harness review prompt
  `);
  const { tests } = await repo.json("validate", "--covers", "REQ-2", "--why", "x", "--", "node", "new.js");
  assert.deepEqual(tests, { "new.js::none are free": "passed" });

  assert.match((await repo.json(...REVIEW, "--disposition", "changes-requested")).next, /^# Make the changes/);
  assert.match((await repo.json(...REVIEW)).next, /^harness task-review /);
  await repo.ok("task-review", "--message", "Discounts");
  const { stdout } = await repo.atTerminal(["review-confirm"], shop.shortId);
  assert.match(stdout, /Contract +REQ-1 verified: Ten cost less\n +REQ-2 verified/);
});
