import assert from "node:assert/strict";
import { folderOf } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { refusal } from "../support/steps.ts";
import { assertFailures, branchedRepo, play, playCases } from "./support.ts";

const SETTINGS = ".harness/harness.toml";
const MANIFEST = "coding-agent-harness/harness.yaml";
const POLICY = `mkdir -p .harness/profiles
cat > ${SETTINGS} <<'END'
exempt = ["*.txt", "*.toml", "*.yaml"]
profile = "team"
[risk]
q2 = ["src/c.js"]
END
cat > .harness/profiles/team.toml <<'END'
[[checks]]
name = "tests"
purpose = "They pass"
command_template = "true"
required_when = ["src/b.js"]
END`;

/** Closes a Q1 task that sets apart what was dirty before it, and then commits that. */
const AS_THE_USERS = `begin one; git stash -q; harness classify --level Q1; git stash pop -q; run
harness verify-existing --reference main --conclusion already_satisfied --introduced-by main --reason Seen --accept-diff
harness task-complete; save`;

Deno.test("a branch is judged by its target's rules", async (t) => {
  await using start = await branchedRepo(POLICY, ["--layout", "v2"]);
  const unproven = (...paths: Array<string>) => paths.map((path) => `change-unproven ${path}`);
  await playCases(t, start, [
    ["its exemptions", "echo x | tee a.txt a.md; save", unproven("a.md")],
    [
      "an exemption of its own",
      `echo 'exempt = ["*"]' > ${SETTINGS}; echo x >> src/a.js; save`,
      unproven(SETTINGS, "src/a.js"),
    ],
    ["a proved change of rules", `prove one "echo 'exempt = []' > ${SETTINGS}"; echo x > a.txt; save`, []],
    [
      "a profile weakened",
      "prove one 'sed -i.bak s/b.js/z.js/ .harness/*/team.toml; rm .harness/*/*.bak; echo x >> src/b.js'",
      [
        "profile-check-missing one/progress.md",
        ...unproven(".harness/profiles/team.toml", "src/b.js"),
      ],
    ],
    [
      "the rules deleted",
      "prove one 'rm -r .harness; echo x >> src/c.js'",
      ["risk-escalation-required one/progress.md", ...unproven(SETTINGS, ".harness/profiles/team.toml", "src/c.js")],
    ],
    [
      "a risky file among those that were the user's",
      `echo x | tee -a src/a.js src/c.js; ${AS_THE_USERS}`,
      unproven("src/a.js", "src/c.js"),
    ],
    ["another such file", `echo x >> src/a.js; ${AS_THE_USERS}; on_main 'echo x > b.js'; git rebase -q main`, []],
    [
      "a rule that the target has gained since",
      `echo x > a.txt; save; on_main "echo 'exempt = []' > ${SETTINGS}"`,
      unproven("a.txt"),
    ],
  ]);

  await t.step("code put among the tool's folders", async () => {
    await using repo = await start.copy();
    repo.edit(MANIFEST, /^structure:\n(?: .*\n)*/m, "structure:\n  externalRoot: src\n");
    await play(repo, "echo x >> src/a.js; save");
    await assertFailures(repo, [`layout-changed ${MANIFEST}`, ...unproven(MANIFEST, "src/a.js")]);
  });

  await t.step("a project of its own in a subfolder", async () => {
    await using repo = await start.copy();
    await repo.ok("init", "src");
    await refusal(repo, "project-moved", "check", "src", "--since", "main");
  });

  await t.step("rules behind a link", async () => {
    await using repo = await start.copy();
    await play(repo, "on_main 'git mv .harness rules; ln -s rules .harness'");
    assert.match((await refusal(repo, "unreadable-file", "check", "--since", "main")).message, /In main: .* a link/);
  });

  await t.step("rules that cannot be read, on either side", async () => {
    await using repo = await start.copy();
    await play(repo, `on_main "echo 'exempt = 3' > ${SETTINGS}"`);
    assert.match((await refusal(repo, "unreadable-file", "check", "--since", "main")).message, /toml:1: In main: /);
    await repo.git("switch", "-q", "main");
    assert.doesNotMatch((await refusal(repo, "unreadable-file", "check", "--since", "work")).message, /In work/);
  });
});

Deno.test("a branch cannot return a project to adopting the format", async () => {
  await using repo = await branchedRepo();
  await play(repo, `prove one 'harness add-capability safe-adoption'; harness new-task 2026-03-04-two`);
  repo.edit(`${folderOf("two")}/progress.md`, /planned|not_started/, "pondering");
  await repo.commit();
  assert.deepEqual((await repo.json("check")).failures, []);
  const { strict, failures } = await repo.json("check", "--since", "main");
  assert(strict && failures.some(({ code }: { code: string }) => code === "invalid-task-state"));
});

Deno.test("the branch that brings the project in is judged by the defaults", async () => {
  await using repo = await testRepo({ init: false, files: { "src/a.js": "a\n" } });
  await play(
    repo,
    `git switch -qc work; harness init; prove one 'mkdir -p .harness; echo "exempt = [\\"*\\"]" > ${SETTINGS}'`,
  );
  await assertFailures(repo, []);
  await play(repo, "echo x >> src/a.js; save");
  assert(
    (await repo.json("check", "--since", "main")).failures.some(({ file }: { file: string }) => file === "src/a.js"),
  );
});
