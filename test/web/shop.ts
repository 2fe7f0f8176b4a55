// A small shop whose task has a contract, evidence and an independent review, and waits for a person.
import { dated, folderOf } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";

export const TASK = dated("retry-payments");
export const FOLDER = folderOf("retry-payments");

const BEFORE = `import { gateway } from "./gateway.js";

/** Charges an order's card, and gives the receipt. */
export async function charge(order) {
  const response = await gateway.post("/charges", order);
  return response.receipt;
}
`;

const AFTER = `import { gateway } from "./gateway.js";

const ATTEMPTS = 3;

/** Charges an order's card, and gives the receipt. */
export async function charge(order) {
  // One key for all attempts, so the gateway charges at most once.
  const headers = { "Idempotency-Key": order.id };
  for (let attempt = 1; ; attempt++) {
    try {
      const response = await gateway.post("/charges", order, headers);
      return response.receipt;
    } catch (error) {
      if (error.code !== "TIMEOUT" || attempt === ATTEMPTS) throw error;
    }
  }
}
`;

const TESTS = `import assert from "node:assert";
import test from "node:test";
import { charge } from "../src/charge.js";
import { gateway } from "../src/gateway.js";

const keys = [];
gateway.post = (_path, _order, headers) => {
  if (keys.push(headers?.["Idempotency-Key"]) === 1) throw { code: "TIMEOUT" };
  return { receipt: "paid" };
};

test("retries", async () => assert.equal(await charge({ id: "7" }), "paid"));
test("one key", () => assert.deepEqual(keys, ["7", "7"]));
`;

const testPlan = (id: number, type: string, name: string): string =>
  `    test_plan:
      strategies: [unit]
      cases:
        - { id: TC-${id}, type: ${type}, strategy: unit, description: ${name}, tests: [test/charge.test.js] }
`;

const TERMS = `requirements:
  - id: REQ-1
    statement: A charge that times out is tried again
    priority: must
${testPlan(1, "happy_path", "retries")}  - id: REQ-2
    statement: A card is never charged twice
    priority: must
${testPlan(2, "negative", "one key")}`;

export async function prove(repo: Repo, submits = true): Promise<void> {
  const covers = ["--covers", "test/charge.test.js"];
  await repo.ok("validate", "--why", "timeouts are retried", ...covers, "--", "node", "--test", "test/charge.test.js");
  const review = [
    "--backend",
    "subagent",
    "--reviewer",
    "fresh-context",
    "--summary",
    "The key is the same on every attempt.",
  ];
  await repo.ok("review", "add", ...review);
  if (submits) await repo.ok("task-review", "--message", "Timeouts are retried under one idempotency key.");
}

export async function shop(): Promise<Repo> {
  const repo = await testRepo({
    files: {
      "package.json": '{ "type": "module" }\n',
      "src/charge.js": BEFORE,
      "src/gateway.js": "export const gateway = {};\n",
      "test/charge.test.js": TESTS,
    },
  });
  await repo.ok("new-task", TASK, "--title", "Retry payments that time out", "--budget", "standard");
  await repo.ok("classify", "--task", TASK, "--level", "Q2");
  repo.edit(`${FOLDER}/contract.yaml`, /^requirements:[^]*/m, TERMS);
  await repo.ok("task-start", TASK);
  await repo.ok(
    "plan",
    "Try a charge up to three times when the gateway times out, with the order's id as the idempotency key.",
  );
  repo.write("src/charge.js", AFTER);
  await repo.commit("Retry charges");
  await prove(repo);
  return repo;
}
