// Every command of coding-agent-harness 1.0 and 1.1, with each of its flags, as its users' scripts would call it:
// from another folder, with the project as the last argument.
import assert from "node:assert/strict";
import { type Json, type Repo, testRepo } from "../support/repo.ts";

/** Runs a line with `repo` after it. The answer must be JSON that has the `keys`. */
const caller = (repo: Repo) => async (line: string, keys: string): Promise<Json> => {
  const answer = JSON.parse(await repo.sh(`harness ${line} repo`, { cwd: ".." }));
  assert.deepEqual(keys.split(" ").filter((key) => !(key in answer)), [], line);
  return answer;
};

const V2 = ["--layout", "v2", "--capabilities", "core,module-parallel"];

Deno.test("the commands that set up and read a project", async () => {
  await using repo = await testRepo({ init: false, files: { "package.json": "{}\n" } });
  const call = caller(repo);
  const init = "init --locale zh-CN --capabilities core,dashboard --add-npm-scripts";
  await call(`${init} --dry-run`, "dryRun locale capabilities changes presetSeed nextCommands report");
  assert(!repo.exists("AGENTS.md"));
  assert.equal((await call(init, "changes")).locale, "zh-CN");
  assert("harness:dev" in JSON.parse(repo.read("package.json")).scripts);
  await call("add-capability long-running-task --dry-run --locale en-US", "dryRun registry changes report");
  await call("add-capability long-running-task", "registry");
  await call("templates audit --json", "operation target projections projectAuthoredFindings summary");
  await call("templates refresh --apply --json", "operation dryRun target changes audit");
  await call("new-task first", "task");
  await call("status --json --strict", "project schemaVersion mode checkState git summary capabilities tasks handoffs");
  await call("task-index --json", "schemaVersion scannerVersion sourceRoot sourceFileHashes tasks");
  const filters = "--state planned --queue active --review required --search first --include-archived";
  assert.equal((await call(`task-list --json ${filters}`, "tasks")).tasks.length, 1);
  for (const filter of ["--module a", "--preset a", "--lesson promoted", "--missing-materials"]) {
    assert.deepEqual((await call(`task-list --json ${filter}`, "tasks")).tasks, [], filter);
  }
  for (const profile of ["target-project", "private-harness", "source-package"]) {
    assert.match(await repo.ok("check", "--profile", profile, "--strict", "."), /^Harness check passed/);
  }
  for (const help of [[], ["help"], ["--help"], ["-h"]]) assert.match(await repo.ok(...help), /Usage: harness/);
  const user = ["--agent", "all", "--home", `${repo.base}/other`];
  const flags = ["--force", "--skip-presets", "--global", "--yes"];
  assert.equal(JSON.parse(await repo.ok("install-user", ...user, ...flags, "--dry-run")).status, "dry-run");
  assert.equal(JSON.parse(await repo.ok("install-user", ...user, ...flags)).status, "installed");
  assert.equal(JSON.parse(await repo.ok("doctor-user", ...user)).status, "pass");
});

Deno.test("the commands of a task's life, its lessons and its end", async () => {
  await using repo = await testRepo({ init: V2 });
  const call = caller(repo);
  const created = "new-task pay --title Pay --budget complex --locale en-US --long-running";
  await call(`${created} --dry-run`, "dryRun task changes governance");
  const { task } = await call(created, "task");
  const note = "--message Done --evidence command:TARGET:.:passed";
  for (const step of ["task-start", "task-log", "task-block", "task-start"]) {
    assert.equal((await call(`${step} pay ${note}`, "task governance")).event, step);
  }
  await call(
    "task-phase pay EXEC-01 --state done --completion 100 --evidence present",
    "event task phaseId governance",
  );

  await repo.ok("lesson", "add", "Round last", "--why", "Sums drift");
  const [lesson] = repo.read(`${task.path.slice(7)}/lesson_candidates.md`).match(/LC-\d{8}-001/);
  await repo.ok("lesson", "decide", lesson, "promote");
  await call(`lesson-sediment pay ${lesson} --title Round --dry-run`, "dryRun event sourceTask candidate followUpTask");
  await call(`lesson-promote pay ${lesson} --dry-run`, "dryRun taskId candidateId lessonId detailDoc applyRequired");
  await call(`lesson-promote pay ${lesson} --apply`, "lessonId changes governance");

  await call(`task-review pay ${note}`, "event task governance");
  const confirm = ["review-confirm", "pay", "--confirm", task.shortId, "--reviewer", "Test Person"];
  const confirmed = await repo.atTerminal([...confirm, ...note.split(" "), "."], task.shortId);
  assert.equal(confirmed.code, 0, confirmed.stdout);
  assert.equal((await call(`task-complete pay ${note}`, "event governance")).task.lifecycleState, "closed");

  const archive = "--reason Shipped --archived-by Test";
  await call(`task-archive pay ${archive} --archive-field Ticket=7`, "taskId deletionState reason governance");
  assert.equal((await call("task-reopen pay --reason Again", "taskId governance")).deletionState, "active");
  const list = { schemaVersion: "release-closeout-task-list/v1", release: "1.0", taskIds: [task.id] };
  repo.write("../release.json", JSON.stringify(list));
  await call(`task-archive-batch --task-list release.json --release 1.0 ${archive}`, "taskIds deletionState release");

  repo.write("../batch.json", JSON.stringify({ tasks: [{ id: "a", title: "A" }, { id: "b" }, { id: "c" }] }));
  const batch = "new-task-batch --task-list batch.json --budget simple --title Other --locale en-US";
  await call(`${batch} --dry-run`, "dryRun tasks changes governance");
  const [a, b, c] = (await call(batch, "tasks")).tasks;
  const drop = ({ id }) => `${id} --reason Dropped --deleted-by Test --confirm ${id}`;
  await call(`task-supersede ${drop(a)} --by b --allow-open-findings`, "taskId supersededBy reason governance");
  await call(`task-delete ${drop(b)} --soft --allow-open-findings`, "taskId deletionState");
  assert.equal((await call(`task-delete ${drop(c)} --hard`, "taskId")).deletionState, "hard-deleted");

  await call("governance rebuild --dry-run --archive", "dryRun archive applied archiveDir changes");
  assert.equal((await call("governance rebuild --apply --archive", "commit")).applied, true);
  await repo.ok("check");
});

Deno.test("the commands for modules and presets", async () => {
  await using repo = await testRepo({ init: V2 });
  const call = caller(repo);
  const about = (flag, key) =>
    [`title ${key}`, `prefix ${key.toUpperCase()}`, "status planned", `branch ${key}`, "owner Test"]
      .concat("current-step S-01", `scope '${key}/**'`, "shared package.json").map((one) => flag + one).join(" ");
  await call(`module register api ${about("--", "api")} --locale en-US --dry-run`, "moduleKey module changes");
  await call(`module register api ${about("--", "api")}`, "moduleKey governance");
  await call(`module register old ${about("--", "old")} --depends-on api`, "moduleKey");
  await call(`new-task page --module ui --register-module ${about("--module-", "ui")} --module-depends-on api`, "task");
  repo.write("../batch.json", '[{ "id": "form" }]');
  await call("new-task-batch --task-list batch.json --module ui", "tasks");
  assert.equal((await call("module list --json", "schema generatedView")).modules.length, 3);
  assert.deepEqual((await call("module inspect ui", "key")).dependsOn, ["api"]);
  await call("module scaffold api --locale en-US --dry-run", "modules changes");
  await call("module scaffold --all", "modules changes governance");
  await call("module unregister old --dry-run", "moduleKey changes");
  await call("module unregister old", "governance");
  const plan = "coding-agent-harness/planning/modules/api/module_plan.md";
  repo.edit(plan, /^\| Step ID .*\n.*\n/m, "$&| API-01 | Routes | planned | none | none |\n");
  await call("module-step api API-01 --state in-progress", "governance");

  await call("preset list --json", "presets");
  await call("preset inspect standard-task --json", "id version purpose entrypoints manifestSha256");
  await call("preset check standard-task --json", "id status failures warnings");
  await call("preset seed --project --force --dry-run --json", "operation scope presets created overwritten skipped");
  await call("preset install release-closeout --project --force --allow-scripts --json", "installed id destination");
  await call("preset audit --project --json", "operation scope presets stale");
  await call("preset uninstall release-closeout --project --json", "removed id destination");
  repo.writeAll({
    "../greet/preset.yaml": `id: greet
version: 1
purpose: Greet
compatibleBudgets: [standard]
audit: { manifestRequired: true }
writeScopes:
  task: { path: "{{paths.tasksRoot}}/**", access: write }
entrypoints:
  check: { type: check, command: run.mjs, writes: ["{{paths.tasksRoot}}/**"] }
actions:
  wave: { type: script, command: run.mjs, taskRequired: true, writes: ["{{task.paths.artifacts}}/**"] }
`,
    "../greet/run.mjs": `import fs from "node:fs";
const context = JSON.parse(fs.readFileSync(process.env.HARNESS_PRESET_CONTEXT, "utf8"));
fs.writeFileSync(context.materializationManifestPath, '{"schemaVersion":"preset-materialization/v1","writes":[]}');
`,
  });
  await call("preset install ./greet --allow-scripts --json", "installed scriptPolicy");
  await call("new-task hello --preset greet", "task");
  const flags = "--task hello --allow-scripts --use-current-preset --reason Checked --json";
  await call(`preset run greet check ${flags}`, "preset entrypoint taskId status materialized presetDrift");
  await call(`preset action greet wave ${flags}`, "preset action taskId status materialized");
});

Deno.test("the commands that migrate", async () => {
  const files = {
    "docs/09-PLANNING/TASKS/old/task_plan.md": "# Old\n",
    "docs/09-PLANNING/TASKS/old/progress.md": "## Status\n\ndone\n",
  };
  await using repo = await testRepo({ init: false, files });
  const call = caller(repo);
  await call("migrate-plan --json --limit 5", "summary taskActions nextCommands");
  await call("migrate-run --plan-only --assume-locale --session-dir first", "result sessionPath reportPath");
  assert.equal((await repo.json("migrate-run", "--out-dir", "docs")).error.code, "output-refused");
  assert(!repo.exists("AGENTS.md"));
  const run = "migrate-run --locale en-US --allow-dirty --out-dir pages --session-dir second";
  const { sessionPath } = await call(run, "result dashboard");
  assert(repo.exists("../pages/index.html"));
  assert.equal((await repo.json("migrate-verify", sessionPath)).status, "pass");
  repo.remove("../pages/data/status.json");
  assert.match((await repo.json("migrate-verify", sessionPath)).failures.join(), /dashboard has no data\/status/);
  repo.write("../pages/data/status.json", "{}");
  assert.equal((await repo.json("migrate-verify", "--full-cutover", sessionPath)).status, "fail");
  await call(`new-task --preset legacy-migration --budget complex --from-session ${sessionPath} move`, "task");
  for (const command of ["migrate-structure --force", "migrate-task-audit-index"]) {
    await call(`${command} --plan --json`, "operation actions");
    await call(`${command} --apply --json`, "operation actions");
  }
  assert.equal((await repo.json("task-list")).tasks.length, 2);
});

Deno.test("the commands that show a project", async () => {
  await using repo = await testRepo();
  for (const flags of ["--out page.html --locale zh-CN", "--out-dir pages"]) {
    assert(repo.exists(await repo.sh(`harness dashboard ${flags} repo`, { cwd: ".." })), flags);
  }
  const served = "--out-dir pages --host 127.0.0.1 --port 0";
  for (
    const line of ["dashboard --watch --out-dir pages", `dashboard --workbench ${served}`, `dev --no-open ${served}`]
  ) {
    await using child = repo.spawn([repo.path("../bin/harness"), ...line.split(" "), "repo"], { cwd: ".." });
    const { value } = await child.stdout.pipeThrough(new TextDecoderStream()).values({ preventCancel: true }).next();
    assert.match(value, line.includes("--watch") ? /pages$/m : /http:\/\/127\.0\.0\.1:\d+/);
  }
});
