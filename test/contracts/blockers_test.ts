// Each blocker of a task with a risk level: how it comes about, and that the way out which it prints clears it.
import assert from "node:assert/strict";
import type { Blocker } from "../../src/domain/gate/blocker.ts";
import {
  blockersOf,
  codesOf,
  contractedShop,
  DISCOUNTED,
  filledIn,
  judged,
  missingKey,
  OBSERVABILITY,
  priceIs,
  PROVE,
  refusal,
  REVIEW,
  SETTINGS,
  type Shop,
  SOURCE,
  startedShop,
  TERMS,
  TEST,
  writeTerms,
} from "./support.ts";

interface Row {
  readonly code: string;
  readonly when: string;
  readonly cause?: (shop: Shop) => unknown;
  readonly says?: RegExp;
  /** By default the printed command is run. */
  readonly wayOut?: (shop: Shop, blocker: Blocker) => unknown;
}

/** The rows are played one after another on one task. */
async function play(t: Deno.TestContext, shop: Shop, rows: ReadonlyArray<Row>): Promise<void> {
  let last: Array<Blocker> | undefined;
  for (const { code, when, cause, says = /./, wayOut = follow } of rows) {
    await t.step(`${code}: ${when}`, async () => {
      await cause?.(shop);
      const before: Array<Blocker> = (cause ? undefined : last) ?? (await shop.repo.json("gate")).blockers;
      const blocker = before.find((one) => one.code === code);
      assert(blocker, JSON.stringify(before));
      assert.match(blocker.message, says);
      const said = await wayOut(shop, blocker);
      const after = last = (await shop.repo.json("gate")).blockers;
      assert(!codesOf(after).includes(code), JSON.stringify({ said, after }));
    });
  }
}

const follow = ({ repo }: Shop, { fix }: Blocker) => repo.exec(["/bin/sh", "-c", filledIn(fix)]);

/** The way out prints a blank review, whose first line says how to hand it in. */
const reviewing =
  (failing?: Array<string>, ...findings: Array<string>) => async ({ repo }: Shop, { fix }: Pick<Blocker, "fix">) => {
    const blank = await repo.sh(fix);
    repo.write("../review.yaml", judged(blank, failing, ...findings));
    return repo.sh(/harness .*/.exec(blank)?.[0].replace("<this file>", "../review.yaml") ?? "false");
  };

const secondOpinion = async ({ repo }: Shop, { fix }: Blocker) => {
  assert.match(await repo.sh(fix), /REQ-1: Ten or more[^]*harness review add/);
  await repo.ok(...REVIEW);
};

const touch = ({ repo }: Shop) => repo.write(SOURCE, `${repo.read(SOURCE)}// Once more\n`);
const weaken = ({ repo, contract }: Shop) => repo.edit(contract, "severity: major", "severity: minor");

Deno.test("the blockers of a Q1 task", async (t) => {
  const settings = '[risk]\nbuild = true\nq3 = ["src/pay/**"]\n';
  await using shop = await startedShop({ [SETTINGS]: settings }, { "my notes.txt": "Mine\n" });
  await shop.repo.ok("classify", "--level", "Q1");
  await play(t, shop, [
    { code: "red-missing", when: "no test has failed" },
    {
      code: "green-missing",
      when: "the fix is not tested",
      cause: ({ repo }) => repo.write(SOURCE, priceIs(DISCOUNTED)),
    },
    { code: "green-missing", when: "the code changed after GREEN", cause: touch },
    { code: "build-missing", when: "the project wants a build" },
    {
      code: "user-change-modified",
      when: "a file that the user had dirty is changed",
      cause: ({ repo }) => repo.write("my notes.txt", "Yours\n"),
      says: /: my notes\.txt$/,
    },
    { code: "contract-missing", when: "it is deleted", cause: ({ repo, contract }) => repo.remove(contract) },
    {
      code: "risk-escalation-required",
      when: "a path is put at a higher level",
      cause: ({ repo }) => repo.write("src/pay/card.js", "// Card\n"),
      says: /at Q3: src\/pay\/card\.js/,
    },
  ]);
});

Deno.test("the blockers of a contract whose work has begun", async (t) => {
  await using shop = await contractedShop("Q2");
  const terms = shop.repo.read(shop.contract);
  const restoring = async (shop: Shop, blocker: Blocker) => {
    await follow(shop, blocker);
    assert.equal(shop.repo.read(shop.contract), terms);
  };
  const thenLogged =
    (edit: (shop: Shop) => void) => (shop: Shop) => (edit(shop), shop.repo.ok("task-log", "--message", "On"));
  const remove = ({ repo, contract }: Shop) => repo.remove(contract);
  await play(t, shop, [
    { code: "requirement-unverified", when: "nothing has run", says: /REQ-1 \(.*gives a discount is unproven\)/ },
    { code: "invariant-unverified", when: "the code changed after the run", cause: touch, says: /INV-1/ },
    {
      code: "requirement-unverified",
      when: "its test is skipped",
      cause: ({ repo }) => (repo.edit(TEST, 'test("gives', 'test.skip("gives'), repo.ok(...PROVE)),
      says: /gives a discount is skipped/,
      wayOut: (shop, blocker) => (shop.repo.edit(TEST, "test.skip(", "test("), follow(shop, blocker)),
    },
    { code: "review-missing", when: "no one has reviewed it", wayOut: secondOpinion },
    { code: "review-stale", when: "the code changed after the review", cause: touch, wayOut: secondOpinion },
    { code: "contract-missing", when: "it is deleted", cause: remove, wayOut: restoring },
    { code: "contract-missing", when: "its deletion is committed", cause: thenLogged(remove), wayOut: restoring },
    {
      code: "risk-mismatch",
      when: "the level is lowered by hand",
      cause: ({ repo, contract }) => repo.edit(contract, "level: Q2", "level: Q1"),
      wayOut: restoring,
    },
    {
      code: "contract-changed",
      when: "it is weakened, and the task is started again",
      cause: (shop) => (weaken(shop), shop.repo.ok("task-start")),
    },
    {
      code: "finding-id-repeated",
      when: "a row is copied",
      cause: async ({ repo, folder }) => {
        await repo.ok("finding", "add", "Slow", "--severity", "P3");
        repo.edit(`${folder}/review.md`, /^\| FND-001 .*\n/m, "$&$&");
      },
      wayOut: ({ repo }, { file, line }) => {
        const lines = repo.read(file).split("\n");
        repo.write(file, lines.with(line - 1, lines[line - 1]?.replace("FND-001", "FND-002") ?? "").join("\n"));
      },
    },
  ]);
  assert.deepEqual((await shop.repo.json("gate")).caveats, ["amended the contract: why it had to change"]);
});

Deno.test("the blockers of a contract before work begins", async (t) => {
  await using shop = await startedShop();
  const { repo, contract } = shop;
  await repo.ok("classify", "--level", "Q3");
  const sound = TERMS + OBSERVABILITY;
  const cases = [
    ["contract-invalid", "priority: must", "priority: high", /requirements\[0\]\.priority/, "priority: high"],
    ["contract-invalid", "id: TC-2", "id: TC-1", /TC-1 is used twice/, "type: invariant"],
    ["test-plan-incomplete", "strategies: [unit]", "strategies: [unit, e2e]", /no case for its e2e/, "id: REQ-1"],
    ["test-plan-incomplete", "priority: must", "priority: could", /priority must/, "requirements:"],
    ["test-binding-missing", TEST, "../none.js", /none\.js is no file/, "id: TC-1"],
    ["observability-invalid", "required: true", "required: not_assessed", /Q3 task must say/, "observability:"],
    ["observability-invalid", "[order_id]", "[]", /needs business_keys/, "observability:"],
  ] as const;
  for (const [code, from, to, says, onLine] of cases) {
    await t.step(`${code}: ${to}`, async () => {
      writeTerms(shop, sound.replace(from, to));
      const { blockers } = await refusal(repo, "gate-refused", "task-start");
      assert.deepEqual(codesOf(blockers), [code]);
      assert.match(blockers[0].message, says);
      assert(repo.read(blockers[0].file).split("\n")[blockers[0].line - 1]?.includes(onLine), JSON.stringify(blockers));
    });
  }
  writeTerms(shop, sound);
  assert.deepEqual(await blockersOf(repo), []);
  await play(t, shop, [{
    code: "contract-not-accepted",
    when: "the state is edited in place of task-start",
    cause: ({ folder }) => repo.edit(`${folder}/progress.md`, /\bplanned\b/, "in_progress"),
  }]);
  assert.match(repo.read(contract), /level: Q3/);
});

Deno.test("the blockers of diagnosability and complexity reviews", async (t) => {
  await using shop = await contractedShop("Q3", { [SETTINGS]: "[risk]\ncomplexity_review = true\n" });
  const twice =
    `{ type: reuse, severity: high, location: ${SOURCE}, summary: Written twice, recommendation: Share it }`;
  await play(t, shop, [
    { code: "diagnosability-review-missing", when: "Q3", wayOut: reviewing(["business_keys"], missingKey("minor")) },
    { code: "diagnosability-review-failed", when: "a check failed", says: /business_keys/, wayOut: reviewing() },
    { code: "complexity-review-missing", when: "the project wants one", wayOut: reviewing(["reuse"], twice) },
    { code: "open-blocking-finding", when: "the complexity review failed", says: /Written twice/, wayOut: reviewing() },
    { code: "complexity-review-stale", when: "the code changed", cause: touch, wayOut: reviewing() },
    { code: "diagnosability-review-stale", when: "the code changed", wayOut: reviewing() },
    {
      code: "diagnosability-review-stale",
      when: "the contract changed",
      cause: (shop) => (weaken(shop), shop.repo.ok("contract", "amend", "--reason", "Less grave")),
      wayOut: reviewing(),
    },
  ]);
});
