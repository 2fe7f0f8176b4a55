import assert from "node:assert/strict";
import { type Json, type Repo, testRepo } from "../support/repo.ts";
import { entrypoint, manifest, NAME, script, SHELF, stateOf, TASK, writePreset } from "./support.ts";

const FULL = {
  "preset.yaml": manifest(`task:
  kind: audit
  defaultOutcome: Nothing is missed.
inputs:
  area:
    flag: --area
    required: true
  deep:
    type: flag
    flag: --deep
  session:
    type: json-file
    flag: --from-session
    validateOperation: migrate-run
    targetFromSession: true
templateValues:
  area:
    from: inputs.area
  deep:
    from: inputs.deep
metadata:
  area:
    label: Area
    from: values.area
entrypoints:
  newTask:
    type: template
    writes: [{{paths.tasksRoot}}/**]
    templates:
      taskPlanAppend: plan.md
      reviewSeed: plan.md
resources:
  references:
    guide:
      path: references/guide.md
      template: plan.md
      index:
        id: REF-1
        summary: About {{area}}
context:
  requiredReads: [REF-1]
evidence:
  files:
    area:
      value: inputs.area
    session:
      path: session.json
      type: input-json
      value: inputs.session
    commit:
      type: target-commit
`),
  "plan.md": "## Scope\n\n{{area}}, deep: {{deep}}\n",
};

async function problems(repo: Repo): Promise<Array<string>> {
  await repo.commit();
  const { failures, warnings } = await repo.json("status");
  return [...failures, ...warnings].map((problem: Json) => JSON.stringify(problem));
}

Deno.test("a preset's inputs reach its templates, resources and bundle", async () => {
  await using repo = await testRepo();
  writePreset(repo, FULL);
  const head = await repo.git("rev-parse", "HEAD");
  const flags = ["--preset", "Demo", "--budget", "simple", "--area", "a|b\n# c"];
  assert.equal((await repo.runWith({ cwd: ".." }, "new-task", NAME, ...flags, "--deep", "repo")).code, 0);
  await repo.transcript(`
    $ cd ${TASK} && cat task_plan.md
    # job

    Task Contract: harness-task/v1

    Task Kind: audit

    Task Preset: demo

    Preset Version: 1

    Evidence Bundle: ${TASK}/artifacts/preset/[..]Z

    Area: a\\|b # c
    ...
    > Nothing is missed.

    ## Scope

    a\\|b # c, deep: true

    ## Preset Required Reads

    | Reference | Path | Why |
    | --- | --- | --- |
    | REF-1 | TARGET:${TASK}/references/guide.md | About a\\|b # c |
    $ cd ${TASK} && cat artifacts/preset/*/area.txt artifacts/preset/*/commit.txt
    a|b
    # c
    ${head}
  `);
  assert(!repo.exists(`${TASK}/review.md`));
  assert.deepEqual(await problems(repo), []);

  repo.edit(`${SHELF}/demo/preset.yaml`, "version: 1", "version: 2");
  assert.match((await problems(repo)).join(), /version 1 is now 2/);
  await repo.ok("preset", "uninstall", "demo", "--project");
  assert.match((await problems(repo)).join(), /not installed/);
  await repo.ok("check");
});

Deno.test("a session names the project, and leaves no absolute path in it", async () => {
  await using repo = await testRepo();
  writePreset(repo, FULL, `../home/${SHELF}/demo`);
  repo.write("../s.json", JSON.stringify({ operation: "migrate-run", target: repo.root, result: "complete" }));
  const made = await repo.runWith(
    { cwd: "../home" },
    "new-task",
    NAME,
    "--preset=demo",
    "--area=x",
    "--from-session",
    "../s.json",
  );
  assert.equal(made.code, 0, made.stderr);
  // A session that only says "complete" shows no cutover that `check` would accept.
  assert.match(repo.read(`${TASK}/task_plan.md`), /^Migration Achieved Level: migration-baseline$/m);
  assert.deepEqual(JSON.parse(await repo.sh(`cat ${TASK}/artifacts/preset/*/session.json`)), {
    ...{ operation: "migrate-run", target: ".", result: "complete", sourcePath: "s.json" },
  });
  assert.equal((await repo.exec(["git", "grep", "-F", repo.base])).stdout, "");
});

Deno.test("bad input to a preset makes no task", async () => {
  await using repo = await testRepo();
  writePreset(repo, FULL);
  writePreset(repo, { "preset.yaml": manifest().replace("{{paths.tasksRoot}}", "src") }, `${SHELF}/narrow`);
  repo.writeAll({
    "list.json": "[]",
    "other.json": "{}",
    "away.json": JSON.stringify({ operation: "migrate-run", target: repo.home }),
  });
  const before = await stateOf(repo);
  const cases = {
    "demo": "preset-input-missing",
    "demo --area --deep": "preset-input-missing",
    "demo --area x --budget complex": "preset-budget",
    "demo --area x --aera y": "bad-usage",
    "demo --area x --input nope=1": "bad-usage",
    "demo --area x --deep=maybe": "preset-input-invalid",
    "demo --area x --from-session gone.json": "preset-input-invalid",
    "demo --area x --from-session list.json": "preset-input-invalid",
    "demo --area x --from-session other.json": "preset-input-invalid",
    "demo --area x --from-session away.json .": "preset-input-invalid",
    "narrow": "preset-scope-violation",
    "absent --area x": "preset-not-found",
  };
  for (const [words, code] of Object.entries(cases)) {
    assert.equal((await repo.json("new-task", "x", "--preset", ...words.split(" "))).error?.code, code, words);
  }
  assert.equal(await stateOf(repo), before);
});

Deno.test("a failing check blocks a new task, unless there are steps to run first", async () => {
  await using repo = await testRepo();
  const check = script(`
    const status = fs.existsSync(context.targetRoot + "/out/ready") ? "pass" : "blocked";
    put("out/verdict.md", "It is " + status + " for " + fs.readFileSync(context.targetRoot + "/" + context.task.taskPlanPath, "utf8").slice(2, 5));
    fs.writeFileSync(context.materializationManifestPath, JSON.stringify({ schemaVersion: "preset-materialization/v1", status, writes: [] }));`);
  writePreset(repo, { "preset.yaml": manifest(`entrypoints:\n${entrypoint("check")}`), "check.mjs": check });
  const before = await stateOf(repo);
  assert.equal((await repo.json("new-task", NAME, "--preset", "demo")).error.code, "preset-scripts-not-allowed");
  await repo.transcript(`
    $ harness new-task ${NAME} --preset demo --allow-scripts
    ! error: The check script of preset demo says blocked
    !   It is blocked for job
    ! hint: No task was made. Fix the cause, and run the command again.
    [exit 1]
  `);
  assert.equal(await stateOf(repo), before);
  repo.write("out/ready", "");
  await repo.ok("new-task", NAME, "--preset", "demo", "--allow-scripts");
  assert.equal(await repo.git("show", "HEAD:out/verdict.md"), "It is pass for job");

  repo.remove("out");
  writePreset(repo, {
    "preset.yaml": manifest(`entrypoints:\n${entrypoint("check")}${entrypoint("plan")}`),
    "plan.mjs": "",
  });
  await repo.ok("new-task", "later", "--preset", "demo");
  const ran = await repo.run("preset", "run", "demo", "check", "--task", "later", "--allow-scripts", "--json");
  assert.partialDeepStrictEqual([ran.code, JSON.parse(ran.stdout)], [1, {
    status: "blocked",
    report: "It is blocked for lat",
  }]);
  assert(!repo.exists("out"));
});

Deno.test("another tool's preset of a builtin's id drifts only by kind and version", async () => {
  await using repo = await testRepo({ init: ["--layout", "v2", "--locale", "zh-CN"] });
  const { task } = await repo.json("start", "job", "--preset", "standard-task");
  const folder = task.path.replace("TARGET:", "");
  assert.equal(task.budget, "standard");
  assert.match(repo.read(`${folder}/task_plan.md`), /动手之前/);
  const audit = await repo.sh(`ls ${folder}/artifacts/preset/*/preset-audit.json`);
  repo.edit(audit, '"manifestSha256": "', '"manifestSha256": "0');
  assert.match((await problems(repo)).join(), /manifest hash mismatch/);
  repo.edit(audit, /.*"packageSha256".*\n/, "");
  assert.deepEqual(await problems(repo), []);
  repo.edit(`${folder}/task_plan.md`, "Task Kind: standard-task", "Task Kind: other");
  assert.match((await problems(repo)).join(), /kind other is now standard-task/);
});
