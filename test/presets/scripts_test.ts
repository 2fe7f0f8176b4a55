import assert from "node:assert/strict";
import { testRepo } from "../support/repo.ts";
import { entrypoint, manifest, NAME, script, SHELF, stateOf, TASKS, writePreset } from "./support.ts";

const RUN = ["preset", "run", "demo", "plan", "--task", "job"];

Deno.test("consent is the user's own, and ends when any file of the preset changes", async () => {
  await using repo = await testRepo();
  writePreset(repo, {
    "preset.yaml": manifest(`entrypoints:\n${entrypoint("plan", "    reads: [README.md]\n")}`),
    "plan.mjs": script('import { word } from "./lib/word.mjs"; put("out/log", word);'),
    "lib/word.mjs": 'export const word = "a";',
    ".harness-preset-trust.json": '{"trusted": true}',
  });
  await repo.ok("new-task", NAME, "--preset", "demo");
  const before = await stateOf(repo);
  const declined = await repo.atTerminal(RUN, "n");
  assert.equal(declined.code, 1);
  assert.match(declined.stdout, /reads: .*README\.md\n.*writes: .*out\/\*\*/);
  assert.equal(await stateOf(repo), before);

  await repo.ok(...RUN, "--allow-scripts");
  assert.equal((await repo.json(...RUN)).error.code, "preset-scripts-not-allowed");
  assert.equal((await repo.atTerminal(RUN, "y")).code, 0);
  await repo.ok(...RUN);
  assert.equal(await repo.git("show", "HEAD:out/log"), "aaa");
  assert.equal(await repo.git("log", "-1", "--format=%s"), "chore(harness): run preset demo plan");

  await using clone = await repo.copy();
  assert.equal((await clone.json(...RUN)).error.code, "preset-scripts-not-allowed");
  repo.write(`${SHELF}/demo/lib/word.mjs`, 'export const word = "b";');
  assert.equal((await repo.json(...RUN)).error.code, "preset-scripts-not-allowed");
});

Deno.test("a script runs only for its own preset's task, and after a change only with a reason", async () => {
  await using repo = await testRepo();
  writePreset(repo, { "preset.yaml": manifest(`entrypoints:\n${entrypoint("plan")}`), "plan.mjs": "" });
  await repo.ok("new-task", NAME, "--preset", "demo");
  await repo.ok("new-task", "plain");
  const run = (...more: Array<string>) => repo.json(...RUN, "--allow-scripts", ...more);
  assert.equal((await repo.json(...RUN.with(5, "plain"), "--allow-scripts")).error.code, "preset-not-of-task");
  assert.equal((await repo.json(...RUN.with(3, "check"))).error.code, "preset-script-not-found");
  writePreset(repo, { "plan.mjs": script('put("out/x", "x");') });
  assert.equal((await run("--use-current-preset")).error.code, "preset-drift");
  const done = await run("--use-current-preset", "--reason", "It was empty");
  assert.partialDeepStrictEqual(done, { presetDrift: { accepted: true }, materialized: [{ destination: "out/x" }] });
  assert.match(await repo.git("log", "-1", "--format=%b"), /It was empty/);
});

Deno.test("a script that fails or oversteps changes nothing", async () => {
  await using repo = await testRepo({ files: { [`${TASKS}/notes.txt`]: "Kept\n" } });
  const cases: Array<[string, RegExp]> = [
    ["process.exit(3)", /exited with code 3/],
    ['put(context.task.dir + "/INDEX.md", "x")', /denied write access/],
    ['put(context.values.evidenceBundle + "/preset-audit.json", "x")', /denied write access/],
    [`put("${TASKS}/notes.txt", "More")`, /denied read access .* would overwrite/],
  ];
  const plan = script(
    `put("out/first", "x");\n[${
      cases.map(([code]) => `() => ${code}`)
    }][fs.readFileSync(context.targetRoot + "/out/case", "utf8")]();`,
  );
  writePreset(repo, { "preset.yaml": manifest(`entrypoints:\n${entrypoint("plan")}`), "plan.mjs": plan });
  await repo.ok("new-task", NAME, "--preset", "demo");
  for (const [index, [, expected]] of cases.entries()) {
    repo.write("out/case", `${index}`);
    const before = await stateOf(repo);
    assert.match((await repo.json(...RUN, "--allow-scripts")).error.message, expected);
    assert.equal(await stateOf(repo), before);
  }
});

Deno.test("runtime.module holds only the tasks that a script may read", async () => {
  await using repo = await testRepo();
  const lister = script(`
    const runtime = await import(context.runtime.module);
    const tasks = runtime.collectPresetRuntimeTasks(runtime.normalizePresetRuntimeTarget(context.targetRoot));
    put("out/" + context.entrypoint, tasks.map((task) => task.legacyId).sort().join());`);
  const entrypoints = entrypoint("plan") + entrypoint("scaffold", `    reads: [${TASKS}/2026-01-01-near/**]\n`) +
    entrypoint("check", "    reads: [docs/**]\n");
  writePreset(repo, {
    "preset.yaml": manifest(`entrypoints:\n${entrypoints}`),
    "plan.mjs": lister,
    "scaffold.mjs": lister,
    "check.mjs": lister,
  });
  await repo.ok("new-task", NAME, "--preset", "demo");
  await repo.sh("harness new-task 2026-01-01-near; harness new-task far; harness new-task private --local");
  for (const [name, seen] of Object.entries({ plan: "job", scaffold: "job,near", check: "far,job,near" })) {
    await repo.ok(...RUN.with(3, name), "--allow-scripts");
    assert.equal(repo.read(`out/${name}`), seen);
  }
});

Deno.test("a new preset works as it is, for a local task too", async () => {
  await using repo = await testRepo({ init: false });
  await repo.transcript(`
    $ harness preset new bug && harness preset check bug
    ...
    Preset check passed: bug
    $ harness start crash --preset bug --ticket T-7
    ...
    $ harness preset action bug report --allow-scripts
    bug report: ok
    create .harness-local/tasks/[..]/artifacts/report.md
    Kept on this machine.
    $ head -1 .harness-local/tasks/*/artifacts/report.md; git status --short
    # Ticket T-7
  `);
});

Deno.test("release-closeout accounts for a release's tasks", async () => {
  await using repo = await testRepo();
  await repo.sh(`
    harness new-task 2026-01-01-fix --budget simple --title "Mail ann@example.com | fast"
    harness task-start fix; harness task-complete fix --message Done
    harness new-task 2026-01-02-open; harness new-task 2025-01-01-old`);
  const make = ["new-task", NAME, "--preset", "release-closeout", "--budget", "complex", "--release", "1.0"];
  assert.match((await repo.json(...make)).error.message, /exactly one of/);
  assert.match((await repo.json(...make, "--task-query", "since:monday")).error.message, /"since:monday" is none of/);
  await repo.ok(...make, "--task-query", "date:2026-01-01..2026-12-31", "--public-summary");
  const step = (name: string) => repo.json("preset", "run", "release-closeout", name, "--task", "job");
  const papers = "docs/01-GOVERNANCE/releases/1.0";
  assert.match((await step("check")).error.message, /is missing/);
  await step("plan");
  assert.deepEqual(JSON.parse(repo.read(`${papers}/task-archive-list.json`)).taskIds, ["TASKS/2026-01-01-fix"]);
  assert.deepEqual(JSON.parse(repo.read(`${papers}/task-aggregate.json`)).notEligible, [
    { id: "TASKS/2026-01-02-open", reason: "no person has confirmed it" },
  ]);
  assert.equal(repo.read(`${papers}/public-summary.md`), "# 1.0\n\n- Mail (redacted) \\| fast\n");
  assert.equal((await step("check")).status, "pass");

  repo.edit(`${papers}/public-summary.md`, "fast", "/home/ann/notes");
  assert.match((await step("check")).error.message, /private: local-path/);
  await repo.ok("task-start", "open");
  assert.match((await step("check")).error.message, /out of date for TASKS\/2026-01-02-open/);

  repo.write("list.json", JSON.stringify({ schemaVersion: "release-closeout-task-list/v1", taskIds: ["old"] }));
  await repo.ok(...make.with(1, "listed"), "--task-list", "list.json");
  await repo.ok("preset", "run", "release-closeout", "scaffold", "--task", "listed");
  assert.deepEqual(JSON.parse(repo.read(`${papers}/task-aggregate.json`)).matched, ["TASKS/2025-01-01-old"]);
});
