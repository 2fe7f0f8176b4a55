// Findings that only proof closes, and the reviews that propose them.
import assert from "node:assert/strict";
import type { Blocker } from "../../src/domain/gate/blocker.ts";
import {
  codesOf,
  contractedShop,
  DISCOUNTED,
  filledIn,
  judged,
  missingKey,
  onCopies,
  priceIs,
  refusal,
  type Shop,
  SOURCE,
  TEST,
  testOf,
} from "./support.ts";

const openFindings = async ({ repo }: Shop): Promise<Array<string>> =>
  (await repo.json("gate")).blockers.filter(({ code }: Blocker) => code === "open-blocking-finding")
    .map(({ message }: Blocker) => message);

Deno.test("a finding", async (t) => {
  await using base = await contractedShop("Q2");
  await base.repo.ok("finding", "add", "It goes | below zero");
  const review = `${base.folder}/review.md`;
  const OPEN = ["P1 finding FND-001 is open: It goes | below zero"];
  await onCopies(t, base, {
    "stays open when its row is closed, made advice or deleted": async (shop) => {
      const edits = [["| yes | open | yes |", "| no | closed | no |"], ["| P1 |", "| P3 |"], [
        /^\| FND-001 .*\n/m,
        "",
      ]] as const;
      for (const [from, to] of edits) {
        shop.repo.edit(review, from, to);
        assert.deepEqual(await openFindings(shop), OPEN, `${from}`);
      }
      assert.equal((await shop.repo.json("finding", "add", "Another")).finding, "FND-002");
    },
    "that is written by hand needs proof too": async (shop) => {
      shop.repo.edit(review, /^\| FND-001 .*\n/m, "$&| R-7 | P2 | By hand | n/a | no | closed | no | n/a |\n");
      assert.deepEqual(await openFindings(shop), [...OPEN, "P2 finding R-7 is open: By hand"]);
    },
    "is rejected with a reason, which stays in view": async (shop) => {
      const { repo } = shop;
      assert.notEqual((await repo.run("finding", "reject", "FND-001", "--reason", " ")).code, 0);
      await repo.ok("finding", "reject", "FND-001", "--reason", "Prices are positive");
      const { blockers, caveats } = await repo.json("gate");
      assert(!codesOf(blockers).includes("open-blocking-finding"));
      assert.deepEqual(caveats, ["rejected FND-001: Prices are positive"]);
      assert.match(repo.read(review), /\| no \| not-reproducible \| no \|/);
      await refusal(repo, "finding-step", "finding", "reproduce", "FND-001");
    },
    "takes no step out of turn": async ({ repo }) => {
      for (const move of ["fix", "verify", "resume-review"]) {
        await refusal(repo, "finding-step", "finding", move, "FND-001");
      }
      await refusal(repo, "finding-not-found", "finding", "show", "FND-009");
      await refusal(repo, "target-unknown", "finding", "add", "Other", "--breaks", "REQ-9");
      await repo.sh(filledIn((await repo.json("next")).next));
      await refusal(repo, "red-missing", "finding", "reproduce", "FND-001");
    },
    "is closed by following `next`, with a return to review on the way": async (shop) => {
      const { repo } = shop;
      const step = async (expected: RegExp, flags = "") => {
        const { next } = await repo.json("next");
        assert.match(next, expected);
        await repo.exec(["/bin/sh", "-c", filledIn(next).replace("node --test", `node --test${flags}`)]);
      };
      repo.write(TEST, repo.read(TEST) + testOf("is never negative", "0, 10", 0));
      await step(/--phase red/);
      await step(/^harness finding reproduce FND-001$/);
      repo.write(SOURCE, priceIs(`Math.max(0, ${DISCOUNTED})`));
      await step(/--phase green/, " --test-name-pattern=negative");
      await step(/^harness finding fix FND-001$/);

      await repo.ok("finding", "add", "Second");
      assert.match((await refusal(repo, "finding-step", "finding", "resume-review", "FND-001")).message, /FND-002/);
      await repo.ok("finding", "reject", "FND-002", "--reason", "No fault");
      await repo.ok("finding", "resume-review", "FND-001");
      assert.deepEqual(await openFindings(shop), OPEN);

      assert.match(
        (await refusal(repo, "requirement-unverified", "finding", "verify", "FND-001")).message,
        /REQ-1, INV-1/,
      );
      repo.edit(shop.contract, "priority: must", "priority: might");
      await refusal(repo, "gate-refused", "finding", "verify", "FND-001");
      repo.edit(shop.contract, "priority: might", "priority: must");
      await step(/--junit/);
      await step(/^harness finding verify FND-001$/);
      assert.match(await repo.ok("finding", "list"), /^FND-001\tP1\tclosed\t.*\nFND-002\tP1\trejected\tSecond$/);
    },
  });
});

Deno.test("a review file", async (t) => {
  await using base = await contractedShop("Q3");
  const blank = await base.repo.ok("review", "diagnosability");
  const handIn = ({ repo }: Shop, text: string) =>
    repo.runWith({ stdin: text }, "review", "diagnosability", "--file", "-", "--json").then(({ stdout }) =>
      JSON.parse(stdout)
    );

  /** The faults as `line key`, once it is certain that nothing was published. */
  const faultsOf = async ({ repo, folder }: Shop, text: string): Promise<Array<string>> => {
    const state = () => repo.sh(`git rev-parse HEAD; cat ${folder}/review.md ${folder}/*.jsonl`);
    const before = await state();
    repo.write("bad.yaml", text);
    const { blockers } = await refusal(repo, "gate-refused", "review", "diagnosability", "--file", "bad.yaml");
    assert.equal(await state(), before);
    return blockers.map(({ code, file, line, message }: Blocker) => {
      assert.deepEqual([code, file], ["review-invalid", "bad.yaml"]);
      return `${line} ${message.split(":")[0]}`;
    }).sort();
  };

  await onCopies(t, base, {
    "that breaks the schema is refused with each key and line": async (shop) => {
      const text = judged(blank, ["business_keys"], missingKey(), missingKey("huge"))
        .replace("caller_rejections: pass", "caller_rejections: fine").replace("sensitive_data: pass", "colour: red");
      assert.deepEqual(await faultsOf(shop, text), [
        "10 checks.colour",
        "16 findings[1].severity",
        "5 checks.sensitive_data",
        "9 checks.caller_rejections",
      ]);
    },
    "that is at odds with the task, the code or the contract is too": async (shop) => {
      const astray = missingKey().replace("REQ-1", "REQ-9").replace(SOURCE, "src/other.js");
      const text = judged(blank, ["low_value_logging"], astray)
        .replace(/^task: .*/m, "task: other").replace(/^scope: .*/m, "scope: [src/other.js]")
        .replace("business_keys: pass", "business_keys: not_applicable");
      shop.repo.write(SOURCE, priceIs("0"));
      assert.deepEqual(await faultsOf(shop, text), [
        "12 checks.low_value_logging",
        "15 findings[0]",
        "15 findings[0].location",
        "15 findings[0].target",
        "2 task",
        "3 fingerprint",
        "4 scope",
        "4 scope[0]",
        "6 checks.business_keys",
      ]);
    },
    "adds a known finding again only if it has become graver": async (shop) => {
      const added = async (severity: string) =>
        (await handIn(shop, judged(blank, ["business_keys"], missingKey(severity)))).added;
      assert.deepEqual([await added("minor"), await added("minor"), await added("major")], [["FND-001"], [], [
        "FND-002",
      ]]);
      const moved = judged(blank, ["sensitive_data"], missingKey("minor").replace("business_keys", "sensitive_data"));
      const { added: again, closed } = await handIn(shop, moved);
      assert.deepEqual([again, closed], [["FND-003"], ["FND-001", "FND-002"]]);
      assert.match((await openFindings(shop)).join(), /^P0 finding FND-003/);
    },
    "may be saved in the repository, beside another, before either is handed in": async ({ repo }) => {
      await repo.sh("harness review diagnosability > one.yaml; cd src; harness review complexity > two.yml");
      for (const file of ["one.yaml", "src/two.yml"]) repo.write(file, judged(repo.read(file)));
      await repo.sh(
        "harness review diagnosability --file - < one.yaml; cd src; harness review complexity --file two.yml",
      );
      assert.doesNotMatch(codesOf((await repo.json("gate")).blockers).join(), /diagnosability/);
      assert.deepEqual((await repo.json("scope", "show")).owned, [SOURCE]);
    },
  });
});
