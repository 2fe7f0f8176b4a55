// The commands around a risk level: classify, verify-existing, evidence attach, scope, gate and authorize.
import assert from "node:assert/strict";
import type { Blocker } from "../../src/domain/gate/blocker.ts";
import { leastLevel } from "../../src/domain/risk/levels.ts";
import { assertCloses } from "../support/proof.ts";
import {
  blockersOf,
  codesOf,
  contractedShop,
  DISCOUNTED,
  NODE_TEST,
  onCopies,
  priceIs,
  PROVE,
  refusal,
  REPORTING,
  SETTINGS,
  type Shop,
  SOURCE,
  startedShop,
} from "./support.ts";

const PASS = ["validate", "--why", "it is there", "--", ...NODE_TEST.split(" ")];

Deno.test("the dimensions set the least level", () => {
  const cases = [
    [{}, "Q1"],
    [{ data: "low", security: "low" }, "Q1"],
    [{ scope: "high" }, "Q2"],
    [{ contract: "low" }, "Q2"],
    [{ contract: "high" }, "Q2"],
    ...["data", "authorization", "security", "concurrency", "deployment"].map((name) =>
      [{ [name]: "high" }, "Q3"] as const
    ),
  ] as const;
  for (const [ratings, level] of cases) assert.equal(leastLevel(ratings).level, level, JSON.stringify(ratings));
});

Deno.test("classify", async (t) => {
  await using base = await startedShop({ [SETTINGS]: '[risk]\nq2 = ["api/**"]\nfull_suite = ["node --test"]\n' });
  await onCopies(t, base, {
    "refuses a level that is too low, and changes nothing": async ({ repo, contract }) => {
      await repo.transcript(`
        $ harness classify --level Q0
        ! error: Q0 is a question, and needs no task
        ...
        [exit 2]
        $ harness classify --level Q2 --security high
        ! error: The task is at least Q3: security is high
        ! hint: Run it again with: harness classify --level Q3 --security high
        [exit 1]
        $ mkdir api; echo 1 > api/v1.js; harness classify --level Q1
        ! error: The task is at least Q2: the project's settings say so of api/v1.js
        ...
        [exit 1]
      `);
      await refusal(repo, "not-classified", "contract", "show");
      assert(!repo.exists(contract));
    },
    "only raises the risk, and the budget with it": async ({ repo, folder }) => {
      await repo.ok("classify", "--level", "Q2", "--data", "low");
      assert.match((await refusal(repo, "risk-too-low", "classify", "--level", "Q1")).message, /never goes down/);
      const { risk, budget } = await repo.json("classify", "--level", "Q3", "--data", "none");
      assert.deepEqual([risk.level, risk.dimensions.data, budget], ["Q3", "low", "complex"]);
      repo.edit(`${folder}/task_plan.md`, "complex", "simple");
      assert(codesOf((await repo.json("gate")).blockers).includes("budget-lowered"));
    },
    "shuts out the full suite, unless the profile requires it": async ({ repo }) => {
      const suite = ["validate", "--why", "all", "--", "node", "--test"];
      assert.equal((await repo.json(...suite)).status, "failed");
      await repo.ok("classify", "--level", "Q1");
      await refusal(repo, "full-suite", ...suite);
      await refusal(repo, "full-suite", "validate", "--why", "all", "--shell", "--", "node  --test");
      const check = 'name = "all"\npurpose = "All pass"\ncommand_template = "node --test"\nrequired_when = ["src/**"]';
      repo.write(".harness/profiles/shop.toml", `[[checks]]\n${check}\n`);
      repo.write(SETTINGS, `profile = "shop"\n${repo.read(SETTINGS)}`);
      repo.write(SOURCE, priceIs(DISCOUNTED));
      assert.equal((await repo.json(...suite)).status, "passed");
    },
    "asks for GREEN in the folder where RED was run": async ({ repo }) => {
      await repo.ok("classify", "--level", "Q1");
      const command = REPORTING.replace("test/", "");
      const red = `harness validate --phase red --covers price.test.js --junit report.xml --why fails -- ${command}`;
      await repo.exec(["/bin/sh", "-c", red], { cwd: "test" });
      repo.write(SOURCE, priceIs(DISCOUNTED));
      const [blocker] = await blockersOf(repo);
      assert.match(blocker?.message ?? "", /It was run in test$/);
      await repo.sh(blocker?.fix ?? "false", { cwd: "test" });
      assert.deepEqual(await blockersOf(repo), []);
    },
  });
});

Deno.test("verify-existing", async (t) => {
  await using base = await startedShop({ [SOURCE]: priceIs(DISCOUNTED) });
  await base.repo.ok("classify", "--level", "Q1");
  const first = await base.repo.git("rev-list", "--max-parents=0", "HEAD");
  const claim = (
    reference: string,
    ...more: Array<string>
  ) => [
    "verify-existing",
    "--reference",
    reference,
    "--conclusion",
    "already_satisfied",
    "--reason",
    "It passes",
    ...more,
  ];

  for (const gitOnPath of [true, false]) {
    await t.step(`stands in for RED, ${gitOnPath ? "with" : "without"} git`, async () => {
      await using shop = await base.copy({ gitOnPath });
      const { repo } = shop;
      await refusal(repo, "run-missing", ...claim("main"));
      // With no PATH, the runner is named in full.
      await repo.ok(...PASS.with(4, await repo.sh("node -p process.execPath")));
      await refusal(repo, "reference-unknown", ...claim("nowhere"));
      await refusal(repo, "origin-missing", ...claim("main"));
      const aside = await repo.git("commit-tree", "HEAD^{tree}", "-m", "Aside");
      await refusal(repo, "reference-unknown", ...claim("main", "--introduced-by", aside));
      const { record } = await repo.json(...claim("main", "--introduced-by", first.slice(0, 8)));
      assert.equal(record?.origin.sha, first);
      assert.deepEqual((await repo.json("gate")).caveats, ["found in main already, with no RED run: It passes"]);
      await assertCloses(repo);
    });
  }
  await onCopies(t, base, {
    "does not pass the task's own fix off as old, even once it is committed": async ({ repo }) => {
      const untraced = claim("main", "--untraceable-reason", "Imported");
      repo.write(SOURCE, `${priceIs(DISCOUNTED)}// Fixed\n`);
      await repo.ok(...PASS);
      await refusal(repo, "differs-from-reference", ...untraced);
      await repo.commit();
      await refusal(repo, "differs-from-reference", ...untraced);
      await repo.ok(...untraced, "--accept-diff");
      assert.deepEqual(await blockersOf(repo), []);
      repo.write(SOURCE, priceIs(DISCOUNTED));
      assert(codesOf(await blockersOf(repo)).includes("red-missing"));
    },
  });
});

Deno.test("evidence attach", async (t) => {
  await using base = await contractedShop("Q2");
  await base.repo.commit();
  const commit = await base.repo.git("rev-parse", "HEAD");
  const attach = ({ repo, shortId }: Shop, changes: object = {}) => {
    const result = {
      task: shortId,
      command: NODE_TEST,
      exit_code: 0,
      started_at: "2027-01-02T09:30:00Z",
      ended_at: "2027-01-02T09:30:02Z",
      commit,
      stdout_sha256: "a".repeat(64),
      stderr_sha256: "b".repeat(64),
      provenance: { provider: "ci", run_id: 7, url: "https://ci.example.com/7", commit },
    };
    repo.write("result.json", JSON.stringify({ ...result, ...changes }, null, 2));
    return repo.json("evidence", "attach", "--result-file", "result.json", "--junit", "report.xml");
  };
  const keysOf = ({ error }: { error: { blockers: Array<Blocker> } }) =>
    error.blockers.map(({ line, message }) => `${line} ${message.split(":")[0]}`);
  await base.repo.sh(REPORTING);
  await onCopies(t, base, {
    "proves the contract with CI's report, until the code changes": async (shop) => {
      const { repo } = shop;
      const attached = await attach(shop);
      assert.equal(attached.record?.provenance.runId, "7", JSON.stringify(attached));
      assert.deepEqual(codesOf(await blockersOf(repo)), ["review-missing"]);
      repo.write(SOURCE, priceIs("0"));
      assert(codesOf(await blockersOf(repo)).includes("requirement-unverified"));
      await refusal(repo, "cannot-repeat", "validate", "--again");
    },
    "refuses a run that failed, or is of another task or other code": async (shop) => {
      const wrong = { task: "other", exit_code: 1, ended_at: "2026-01-01T00:00:00Z", commit: "c".repeat(40) };
      assert.deepEqual(keysOf(await attach(shop, wrong)), [
        "2 task",
        "4 exit_code",
        "6 ended_at",
        "14 provenance.commit",
        "7 commit",
      ]);
      assert.deepEqual(keysOf(await attach(shop, { provenance: undefined, stdout_sha256: "x" })), [
        "8 stdout_sha256",
        "1 provenance",
      ]);
      shop.repo.write(SOURCE, priceIs("0"));
      assert.deepEqual(keysOf(await attach(shop)), ["7 commit"]);
      assert.deepEqual((await shop.repo.json("evidence", "list")).runs, []);
    },
  });
});

Deno.test("the user's dirty files stay out of review until they are adopted", async () => {
  const dirty = { "mine/a.js": "// A\n", "mine/b.js": "// B\n", "c.js": "// C\n", "report.xml": "" };
  await using shop = await startedShop({}, dirty);
  const { repo } = shop;
  await repo.ok("classify", "--level", "Q1");
  repo.write(SOURCE, priceIs(DISCOUNTED));
  await repo.ok(...PROVE);
  await repo.transcript(`
    $ echo // >> c.js; harness scope show
    owned\t${SOURCE}
    user's, changed since\tc.js
    user's\tmine/a.js
    user's\tmine/b.js
    $ harness review prompt | grep -c mine/
    0
    [exit 1]
    $ harness scope adopt ${SOURCE}
    ! error: ${SOURCE} was not dirty when the task began
    ! hint: These were: c.js, mine/a.js, mine/b.js
    [exit 1]
    $ cd mine; harness scope adopt . ../c.js
    Adopted 3 paths.
    ...
  `);
  const { owned, protected: theirs } = await repo.json("scope", "show");
  assert.deepEqual([owned.sort(), theirs], [["c.js", "mine/a.js", "mine/b.js", SOURCE], []]);
});

Deno.test("release", async (t) => {
  await using base = await startedShop();
  await base.repo.ok("classify", "--level", "Q1");
  base.repo.write(SOURCE, priceIs(DISCOUNTED));
  await base.repo.commit();
  await onCopies(t, base, {
    "is NOT_READY while blocked, and DRAFT_ONLY on a skip": async ({ repo }) => {
      const { code, stdout } = await repo.run("gate", "--json");
      assert.deepEqual([code, JSON.parse(stdout).releaseReadiness], [1, "NOT_READY"]);
      assert.match(await repo.ok("handoff", "--format", "pr"), /\*\*Not ready[^]*red-missing/);
      for (const check of ["validation", "review"]) {
        await repo.ok(
          "dangerously-skip",
          check,
          "--label",
          "outage",
          "--reason",
          "It is down",
          "--mitigation",
          "Later",
        );
      }
      assert.match(await repo.ok("gate"), /quality PASS, release DRAFT_ONLY[^]*- a check was skipped$/);
      const page = await repo.ok("handoff", "--format", "pr");
      assert.match(page, /\*\*Draft only:\*\* a check was skipped/);
      assert.doesNotMatch(page, /Ready/);
      await assertCloses(repo);
      assert.equal((await repo.json("gate", base.shortId)).releaseReadiness, "DRAFT_ONLY");
    },
    "is authorized by a person only, one action at a time, until that is revoked": async ({ repo }) => {
      const allowed = async (action: string) => (await repo.run("authorize", "--check", action)).code === 0;
      assert.equal((await repo.runWith({ stdin: "y\n" }, "authorize", "push")).code, 1);
      assert.equal((await repo.atTerminal(["authorize", "push"], "y", { env: { CODEX_SANDBOX: "seatbelt" } })).code, 1);
      assert.equal((await repo.atTerminal(["authorize", "push"], "n")).code, 1);
      await refusal(repo, "not-authorized", "authorize", "--check", "push");

      const head = await repo.git("rev-parse", "HEAD");
      assert.match((await repo.atTerminal(["authorize", "push"], "y")).stdout, /NOT_READY[^]*Authorized push/);
      assert.deepEqual([await allowed("push"), await allowed("merge"), await repo.git("rev-parse", "HEAD")], [
        true,
        false,
        head,
      ]);
      assert.match(await repo.ok("handoff", "--format", "pr"), /## Authorized\n\n- push, by Test Person/);

      assert.equal((await repo.atTerminal(["authorize", "revoke-push"], "y")).code, 0);
      assert.equal(await allowed("push"), false);
      assert.doesNotMatch(await repo.ok("handoff"), /Authorized/);
    },
  });
});
