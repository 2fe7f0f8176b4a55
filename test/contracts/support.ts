// A small shop with tests for `node --test`, and tasks at each risk level that change it.
import assert from "node:assert/strict";
import type { Blocker } from "../../src/domain/gate/blocker.ts";
import { type Repo, type RepoOptions, testRepo } from "../support/repo.ts";

export const SOURCE = "src/price.js";
export const TEST = "test/price.test.js";
export const SETTINGS = ".harness/harness.toml";
export const NODE_TEST = `node --test ${TEST}`;
export const REPORTING = `node --test --test-reporter=junit --test-reporter-destination=report.xml ${TEST}`;

export const priceIs = (expression: string): string => `exports.price = (each, count) => ${expression};\n`;
export const DISCOUNTED = "each * count - (count >= 10 ? 5 : 0)";

export const testOf = (name: string, call: string, result: number): string =>
  `test("${name}", () => assert.equal(price(${call}), ${result}));\n`;

/** The test of the discount fails until a task brings it in. */
const SHOP = {
  [SOURCE]: priceIs("each * count"),
  [TEST]: 'const assert = require("node:assert");\nconst { test } = require("node:test");\n' +
    'const { price } = require("../src/price.js");\n' +
    testOf("gives a discount", "2, 10", 15) + testOf("charges nothing for nothing", "2, 0", 0),
};

export const TERMS = `
requirements:
  - id: REQ-1
    statement: Ten or more cost 5 less
    priority: must
    test_plan:
      strategies: [unit]
      cases:
        - { id: TC-1, type: happy_path, strategy: unit, description: Ten, tests: ["${TEST}::gives a discount"] }
invariants:
  - id: INV-1
    statement: An empty order is free
    category: correctness
    severity: major
    test_plan:
      strategies: [unit]
      cases:
        - { id: TC-2, type: invariant, strategy: unit, description: None, tests: ["${TEST}::charges nothing for nothing"] }
`;

export const OBSERVABILITY = `observability:
  required: true
  applicability: { reasons: [It handles money], inspected_paths: [${SOURCE}] }
  business_keys: [order_id]
  failure_boundaries: [pricing]
  critical_events: [discount given]
`;

export interface Shop extends AsyncDisposable {
  readonly repo: Repo;
  readonly folder: string;
  readonly shortId: string;
  readonly contract: string;
  copy(options?: RepoOptions): Promise<Shop>;
}

const shopIn = (repo: Repo, folder: string, shortId: string): Shop => ({
  repo,
  folder,
  shortId,
  contract: `${folder}/contract.yaml`,
  copy: async (options) => shopIn(await repo.copy(options), folder, shortId),
  [Symbol.asyncDispose]: () => repo[Symbol.asyncDispose](),
});

/** A started task with no risk level. `dirty` is what the user had not committed when it began. */
export async function startedShop(files: Record<string, string> = {}, dirty: Record<string, string> = {}) {
  const repo = await testRepo({ files: { ...SHOP, ...files } });
  repo.writeAll(dirty);
  const { task } = await repo.json("start", "discount", "--budget", "simple", "--plan", "Give a discount");
  return shopIn(repo, task.path.replace("TARGET:", ""), task.shortId);
}

/** Replaces all but the risk block of the contract. */
export const writeTerms = ({ repo, contract }: Shop, terms: string): void =>
  repo.write(contract, `${/^risk:.*(?:\n .*)*/m.exec(repo.read(contract))?.[0]}\n${terms}`);

/** A task whose contract is accepted and whose code is written, and that has run nothing. */
export async function contractedShop(level: "Q2" | "Q3", files?: Record<string, string>): Promise<Shop> {
  const shop = await startedShop(files);
  await shop.repo.ok("classify", "--level", level);
  writeTerms(shop, level === "Q3" ? TERMS + OBSERVABILITY : TERMS);
  await shop.repo.ok("task-start");
  shop.repo.write(SOURCE, priceIs(DISCOUNTED));
  return shop;
}

export const PROVE = ["validate", "--junit", "report.xml", "--why", "it holds", "--", ...REPORTING.split(" ")];
export const REVIEW = ["review", "add", "--backend", "codex", "--reviewer", "fresh-context", "--summary", "Sound"];

/** Fills a blank review in. Every check passes but those that are `failing`. */
export function judged(blank: string, failing: ReadonlyArray<string> = [], ...findings: Array<string>): string {
  const verdict = (check: string): string => failing.includes(check) ? "fail" : "pass";
  return blank.trimEnd()
    .replace(/^ {2}(\w+):$/gm, (line, check) => `${line} ${verdict(check)}`)
    .replace(/^ {2}(\w+): \{.*$/gm, (_, check) => `  ${check}: { result: ${verdict(check)}, evidence: Read it }`) +
    findings.map((finding) => `\n  - ${finding}`).join("") + "\n";
}

export const missingKey = (severity = "major"): string =>
  `{ target: REQ-1, severity: ${severity}, reason_code: DIAG_MISSING_KEY, location: "${SOURCE}:1", required_checks: [business_keys] }`;

/** What blocks the task's next step. */
export const blockersOf = async (repo: Repo): Promise<Array<Blocker>> => (await repo.json("next")).blockers;

export const codesOf = (blockers: ReadonlyArray<Blocker>): Array<string> => blockers.map(({ code }) => code);

/** A printed command with its blanks filled in, as a user would. */
export const filledIn = (fix: string, test = TEST): string =>
  fix.replaceAll("<test>", `'${test}'`)
    .replaceAll("<report.xml>", "report.xml")
    .replaceAll("<test command>", fix.includes("--junit") ? REPORTING : NODE_TEST)
    .replaceAll("<build command>", `node --check ${SOURCE}`);

/** The error with which a command refuses, which must have this code. */
export async function refusal(repo: Repo, code: string, ...args: Array<string>) {
  const result = await repo.json(...args);
  assert.equal(result.error?.code, code, JSON.stringify(result));
  return result.error;
}

/** Each case is a step on its own copy of the shop. */
export async function onCopies(
  t: Deno.TestContext,
  base: Shop,
  cases: Readonly<Record<string, (shop: Shop) => Promise<unknown>>>,
): Promise<void> {
  for (const [name, play] of Object.entries(cases)) {
    await t.step(name, async () => {
      await using shop = await base.copy();
      await play(shop);
    });
  }
}
