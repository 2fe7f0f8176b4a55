// A task of each risk level, from its start to its closing.
import assert from "node:assert/strict";
import { assertCloses, confirm } from "../support/proof.ts";
import {
  contractedShop,
  DISCOUNTED,
  judged,
  missingKey,
  NODE_TEST,
  priceIs,
  PROVE,
  REPORTING,
  REVIEW,
  SOURCE,
  startedShop,
  TERMS,
  TEST,
  testOf,
  writeTerms,
} from "./support.ts";

Deno.test("a Q1 bug fix goes from RED to GREEN to closed", async () => {
  await using shop = await startedShop();
  const { repo } = shop;
  await repo.transcript(`
    $ harness classify --level Q1
    [..] is Q1, simple.
    next: harness validate --phase red --covers <test> [..]
    $ harness validate --phase red --covers ${TEST} --why "no discount" -- ${NODE_TEST}
    ...
    ! next: harness validate --phase green --covers ${TEST} --why "it is fixed" -- ${NODE_TEST}
    [exit 1]
    $ echo '${priceIs(DISCOUNTED).trim()}' > ${SOURCE}; harness gate
    [..] (Q1, IMPLEMENTING): quality BLOCKED, release NOT_READY
    - ${TEST} has not passed since it failed, on changed code [green-missing]
    ...
    [exit 1]
    $ harness validate --phase green --covers ${TEST} --why "it is fixed" -- ${NODE_TEST}
    ...
    ! next: harness task-complete
    $ harness gate
    [..] (Q1, CONVERGED): quality PASS, release DRAFT_ONLY
    - not committed: ${SOURCE}
  `);
  await repo.commit();
  await assertCloses(repo);
  assert.match(await repo.ok("gate", shop.shortId), /\(Q1, DONE\): quality PASS, release READY$/);
});

Deno.test("a Q2 feature is closed once its finding has gone from RED to GREEN", async () => {
  await using shop = await startedShop();
  const { repo } = shop;
  const stage = async (): Promise<string> => (await repo.json("gate")).stage;
  const classified = await repo.json("classify", "--level", "Q2", "--contract", "low");
  assert.deepEqual([classified.budget, classified.state, await stage()], ["standard", "planned", "CLASSIFIED"]);
  writeTerms(shop, TERMS);
  assert.match(await repo.ok("contract", "check"), /sound: 2 items/);
  await repo.ok("task-start");
  repo.write(SOURCE, priceIs(DISCOUNTED));
  await repo.ok(...PROVE);
  assert.equal(await stage(), "REVIEWING");

  const never = `${TEST}::is never negative`;
  const run = `harness validate --finding FND-001 --junit report.xml --why "free goods"`;
  repo.write(TEST, repo.read(TEST) + testOf("is never negative", "0, 10", 0));
  await repo.transcript(`
    $ harness finding add "Ten free items cost -5" --breaks REQ-1
    FND-001 is proposed.
    ...
    $ harness finding reproduce FND-001
    ! error: No RED run shows a test failing for FND-001
    ...
    [exit 1]
    $ ${run} --phase red --covers '${never}' -- ${REPORTING}
    ...
    ! next: harness finding reproduce FND-001
    [exit 1]
    $ harness finding reproduce FND-001
    FND-001 is confirmed.
    ...
    $ harness finding fix FND-001
    ! error: ${never} has no fresh pass, on changed code, since it failed
    ...
    [exit 1]
    $ echo '${priceIs(`Math.max(0, ${DISCOUNTED})`).trim()}' > ${SOURCE}; ${run} --phase green -- ${REPORTING}
    ...
    ! next: harness finding fix FND-001
    $ harness finding fix FND-001 && harness finding verify FND-001
    FND-001 is fixed.
    next: harness finding verify FND-001
    FND-001 is closed.
    ...
    $ harness finding show fnd-001
    FND-001 (P1, closed): Ten free items cost -5
      [..] proposed
      [..] confirmed ${never} (run [..])
      [..] fixed ${never} (run [..])
      [..] closed ${never} (run [..])
  `);
  assert.match(repo.read(`${shop.folder}/review.md`), /^\| FND-001 \| P1 \|.*\| no \| closed \| no \|/m);

  await repo.ok(...REVIEW);
  await repo.sh("git commit -qm Discount src test");
  await repo.ok("decide", "A flat amount", "--no-spec-impact");
  await repo.ok("task-review", "--message", "Done");
  await repo.ok("sync");
  const draft = await repo.ok("handoff", "--format", "pr");
  assert.match(draft, /\*\*Draft only:\*\* no person has confirmed it/);
  assert.doesNotMatch(draft, /Ready/);
  assert.match(draft, /\| REQ-1 \(must\): Ten or more cost 5 less \| .*gives a discount \| passed in run \w+ \|/);
  await confirm(shop);
  assert.equal((await repo.json("gate")).releaseReadiness, "READY");
  await assertCloses(repo);
  assert.match(await repo.ok("handoff", "--format", "pr"), /\*\*Ready to hand off[^]*INV-1 .* passed in run/);
});

Deno.test("a Q3 change is closed after a failed and then a passing diagnosability review", async () => {
  await using shop = await contractedShop("Q3");
  const { repo } = shop;
  const review = async (failing?: Array<string>, ...findings: Array<string>) => {
    await repo.sh("harness review diagnosability > review.yaml");
    repo.write("review.yaml", judged(repo.read("review.yaml"), failing, ...findings));
    const { added, closed, failed, error } = await repo.json("review", "diagnosability", "--file", "review.yaml");
    return error ?? { added, closed, failed };
  };
  await repo.ok(...PROVE);
  assert.deepEqual(await review(["business_keys"], missingKey(), missingKey()), {
    added: ["FND-001"],
    closed: [],
    failed: ["business_keys"],
  });
  const { stage, blockers } = await repo.json("gate");
  assert.equal(stage, "FIXING");
  assert.match(JSON.stringify(blockers), /diagnosability-review-failed.*P1 finding FND-001 is open: DIAG_MISSING_KEY/);
  assert.doesNotMatch(JSON.stringify(blockers), /stale|review\.yaml/);

  repo.write(SOURCE, `exports.price = (each, count, id) => (console.error("pricing", id), ${DISCOUNTED});\n`);
  await repo.ok("validate", "--again");
  assert.deepEqual(await review(), { added: [], closed: ["FND-001"], failed: [] });
  await repo.ok(...REVIEW);
  repo.remove("review.yaml");
  await repo.ok("task-review", "--message", "Done");
  await confirm(shop);
  await assertCloses(repo);
});
