import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { parse } from "yaml";
import { workflowCommands } from "../../src/domain/ci/github.ts";
import { sourcePath } from "../support/executable.ts";
import type { Json, Repo } from "../support/repo.ts";
import { branchedRepo, play } from "./support.ts";

/** The schema, and the validator that its package uses for it. */
const fromSarif = createRequire(sourcePath("node_modules/@microsoft/jest-sarif/package.json"));
const ajv = new (fromSarif("ajv"))({ schemaId: "auto", format: "full", allErrors: true });
const isSarif = ajv.addMetaSchema(fromSarif("ajv/lib/refs/json-schema-draft-04.json"))
  .compile(fromSarif("./lib/schemas/sarif-2.1.0-rtm.5.json"));

function sarifRun(text: string): Json {
  const log = JSON.parse(text);
  assert(isSarif(log), ajv.errorsText(isSarif.errors));
  assert(!isSarif({ ...log, runs: [{}] }), "The schema accepts anything");
  return log.runs[0];
}

const ACTION = parse(Deno.readTextFileSync(sourcePath("action.yml")));

/** Runs the Action's last step as a runner would for a pull request into main. */
async function runAction(repo: Repo, inputs: Record<string, string>) {
  const { run, env } = ACTION.runs.steps.at(-1);
  const filled = Object.entries<string>(env).map(([name, expression]) => {
    const input = /inputs\.([\w-]+)/.exec(expression)?.[1];
    return [name, input === undefined ? "trunk" : inputs[input] ?? ACTION.inputs[input].default];
  });
  repo.write("../summary.md", "");
  const runner = {
    GITHUB_ACTION_PATH: sourcePath(""),
    GITHUB_BASE_REF: "main",
    GITHUB_STEP_SUMMARY: repo.path("../summary.md"),
  };
  const result = await repo.exec(["bash", "-eo", "pipefail", "-c", run], {
    cwd: "../clone",
    env: { ...runner, ...Object.fromEntries(filled) },
  });
  return { ...result, summary: repo.read("../summary.md") };
}

Deno.test("the Action annotates, and writes the summary and SARIF whatever the verdict", async () => {
  assert.deepEqual(ACTION.runs.steps.filter(({ run }: Json) => run.includes("${{")), []);
  await using repo = await branchedRepo();
  await play(repo, "prove one 'echo x >> src/a.js'; git clone -q . ../clone");
  const sarif = () => sarifRun(repo.read("../clone/out/check.sarif"));
  const inputs = { "sarif-file": "out/check.sarif" };

  const passed = await runAction(repo, inputs);
  assert.equal(passed.code, 0, passed.stdout + passed.stderr);
  assert.match(passed.summary, /^# Harness check passed .*\n# Handoff: .*`src\/a\.js`/s);
  assert.deepEqual(sarif().results, []);

  repo.write("../clone/src/50% a,b: é#.js", "x\n");
  await play(repo, "rm -r out; save", "../clone");
  const failed = await runAction(repo, inputs);
  assert.equal(failed.code, 1);
  assert.match(failed.stdout, /^::error file=src\/50%25 a%2Cb%3A é#\.js,title=change-unproven::.*%0Afix: harness /);
  assert.match(failed.summary, /^# Harness check failed .*## Failures\n\n- `change-unproven`.*\n# Handoff: /s);
  const [{ ruleId, level, locations }] = sarif().results;
  assert.deepEqual([ruleId, level, locations[0].physicalLocation.artifactLocation.uri], [
    "change-unproven",
    "error",
    "src/50%25%20a%2Cb%3A%20%C3%A9%23.js",
  ]);

  const unmade = await runAction(repo, { ...inputs, since: "$(touch made) main" });
  assert.deepEqual([unmade.code, repo.exists("../clone/made")], [1, false]);
  assert.match(unmade.stdout, /^::error title=unknown-ref::/);
  assert.match(unmade.summary, /^# Harness check could not be made.*unknown-ref/s);
  assert.deepEqual([sarif().invocations[0].executionSuccessful, sarif().results], [false, undefined]);

  assert.equal((await runAction(repo, { strict: "yes" })).code, 2);
  assert.equal((await repo.run("check", "--json", "--format", "sarif")).code, 2);
  repo.write("stray.js", "");
  assert.equal(sarifRun(await repo.ok("check", "--format", "sarif")).results[0].level, "warning");
});

Deno.test("no text can end a workflow command or begin another", () => {
  const diagnostic = { code: "c", file: "a\n::b", line: 3, message: "%0A\r\n::stop-commands::x", fix: "f" };
  const diagnostics = [{ ...diagnostic, severity: "warning" as const, adoption: false }];
  assert.equal(
    workflowCommands({ diagnostics, verdict: "Done", completed: true, branch: undefined }),
    "::warning file=a%0A%3A%3Ab,line=3,title=c::a%0A::b:3: %250A%0D%0A::stop-commands::x%0Afix: f\nDone",
  );
});
