// migrate-plan, migrate-run, migrate-verify and migrate-task, and the preset that tracks them.
import assert from "node:assert/strict";
import {
  CONFLICT,
  dated,
  type Files,
  folderOf,
  handTask,
  PHASE_COLUMNS,
  phaseRow,
  table,
  V1_TASKS,
} from "../support/fixtures.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";
import { assertSound, changingNothing, filesOf, refusal, tasksOf } from "../support/steps.ts";
import { earlyTask, GOAL, SESSION, standingOf } from "./support.ts";

const older = (files: Files): Promise<Repo> => testRepo({ init: false, files });
const run = (repo: Repo, ...flags: Array<string>) => repo.json("migrate-run", "--session-dir", "../session", ...flags);
const namesIn = (list: Array<Json>): Array<string> => list.map(({ taskId }) => taskId.replace(dated(""), ""));

Deno.test("migrate-plan finds each kind of gap from the files, and its commands run", async () => {
  await using repo = await older({
    ...earlyTask("live", "doing"),
    ...earlyTask("mapped", "completed", table(PHASE_COLUMNS, phaseRow("P1", "execution", "done", 100))),
    ...earlyTask("old", "completed"),
    ...earlyTask("vague", "who knows"),
    [`${folderOf("old")}/review.md`]: "# Review\n\nFine by me.\n",
  });
  const plan = await changingNothing(repo, () => repo.json("migrate-plan"));
  assert.equal(plan.recommendedMode, "status-aware-rewrite");
  assert.deepEqual(plan.taskActions.map(({ files }: Json) => files.join(" ")), [
    "execution_strategy.md visual_map.md brief.md",
    "visual_map.md brief.md",
    "brief.md",
    "brief.md",
  ]);
  assert.deepEqual(namesIn(plan.legacyVisualOnlyTasks), ["mapped"]);
  assert.deepEqual(namesIn(plan.legacyResiduals), ["mapped", "old", "old", "vague", "vague"]);
  assert.deepEqual(namesIn(plan.unknownClassificationTasks), ["vague"]);
  assert.deepEqual([plan.summary.reviewSchemaGaps, plan.summary.legacyReferenceGaps, plan.summary.weakBrief], [
    1,
    4,
    4,
  ]);
  const cut = await repo.json("migrate-plan", "--limit", "1");
  assert.deepEqual([cut.taskActions.length, cut.warningQueue.length, cut.summary], [1, 1, plan.summary]);

  const [before, files] = [await standingOf(repo), filesOf(repo)];
  await repo.sh([...plan.nextCommands, ...plan.taskActions.flatMap(({ commands }: Json) => commands)].join("\n"));
  assert.equal((await repo.json("migrate-plan")).summary.taskActions, 0);
  for (const [path, text] of Object.entries(files)) assert.equal(repo.read(path), text);
  for (const name of ["mapped", "old", "vague"]) assert.deepEqual((await standingOf(repo))[name], before[name]);
  assert(repo.read(`${folderOf("old")}/brief.md`).includes(GOAL));
  assert.match(repo.read(`${folderOf("mapped")}/visual_map.md`), /P1 \| execution \| done/);
  assert(!repo.exists(`${folderOf("old")}/visual_map.md`) && !repo.exists(`${folderOf("old")}/execution_strategy.md`));
});

for (const [state, mode] of [["completed", "baseline-preserve"], ["who knows", "full-semantic-rewrite"]] as const) {
  Deno.test(`tasks that say "${state}" call for ${mode}`, async () => {
    await using repo = await older(earlyTask("one", state));
    assert.equal((await repo.json("migrate-plan")).recommendedMode, mode);
  });
}

Deno.test("an older project is adopted with no task changed, and goes on to a full cutover", async () => {
  await using repo = await older({
    ...earlyTask("live", "doing"),
    ...earlyTask("old", "done", "Selected budget: simple"),
  });
  const session = await run(repo);
  assert.deepEqual([session.result, session.plan.summary.tasks], ["adopted-with-strict-deferred", 2]);
  assert.equal(await repo.git("diff", "--name-only", "HEAD^", "--", V1_TASKS), "");
  assert.equal(await repo.git("status", "--short"), "");
  await repo.transcript(`
    $ harness migrate-verify ${SESSION}
    Warning: The strict check is deferred, with [..] failures now
    Migration verification passed
  `);
  assert.equal((await repo.run("migrate-verify", SESSION, "--full-cutover")).code, 1);

  for (const name of ["live", "old"]) {
    await repo.ok("migrate-task", name);
    repo.edit(`${folderOf(name)}/task_plan.md`, "\n\n", "\n\nTask Contract: harness-task/v1\n");
  }
  const phases = table(PHASE_COLUMNS, phaseRow("P1", "execution", "done", 100));
  repo.write(`${folderOf("old")}/visual_map.md`, `Visual Map Contract: v1.0\n\n${phases}`);
  await repo.commit();
  await repo.ok("migrate-task-audit-index", "--apply");
  await assertSound(repo);

  // The session's own files make the tree dirty, and that is held against nobody.
  const last = await repo.json("migrate-run", "--session-dir", "session");
  assert.equal(last.result, "complete");
  assert.deepEqual((await repo.json("migrate-verify", last.sessionPath, "--full-cutover")).failures, []);
  repo.write(`${folderOf("old")}/brief.md`, "# Old\n");
  assert.match(
    await repo.run("migrate-verify", last.sessionPath, "--full-cutover").then((r) => r.stdout),
    /weakBrief 1/,
  );
});

Deno.test("migrate-run changes nothing when it refuses, only plans, or would fail", async () => {
  await using repo = await older({
    ...earlyTask("old", "done"),
    "AGENTS.md": "每张发票只在最后取整一次，并与银行核对。\n",
  });
  await refusal(repo, "locale-mixed", "migrate-run");
  repo.write("mine.txt", "Half done");
  await refusal(repo, "dirty-tree", "migrate-run", "--locale", "zh-CN");
  const flags = ["--locale", "zh-CN", "--allow-dirty"];
  assert.equal((await changingNothing(repo, () => run(repo, ...flags, "--plan-only"))).result, "plan-only");
  assert.match((await repo.json("migrate-verify", SESSION)).failures[0], /only a plan/);
  await refusal(repo, "destination-exists", "migrate-run", ...flags, "--session-dir", "../session");
  await refusal(repo, "output-refused", "migrate-run", ...flags, "--session-dir", "mine.txt");

  repo.write(`${folderOf("old")}/findings.md`, CONFLICT);
  const failed = await changingNothing(repo, () => repo.run("migrate-run", ...flags));
  assert.deepEqual([failed.code, JSON.parse(failed.stdout).result], [1, "failed"]);
  assert.match(failed.stderr, /findings\.md:1: A merge conflict/);

  await repo.git("checkout", ".");
  const { stderr } = await repo.run("migrate-run", ...flags);
  assert.deepEqual([stderr, await repo.git("status", "--short")], ["", "?? mine.txt"]);
  assert.match(repo.read(".harness-capabilities.json"), /zh-CN/);
});

Deno.test("migrate-verify fails for a bad session, a staged file and a task that is gone", async () => {
  await using repo = await older({ ...earlyTask("one", "done"), ...earlyTask("two", "done") });
  const { stdout } = await repo.atTerminal(["migrate-run", "--session-dir", "../session"]);
  assert.match(stdout, /Checking 2 tasks…\n[^]*next: harness migrate-verify /);
  const failures = async (file: string) => (await repo.json("migrate-verify", file)).failures.join("\n");
  assert.equal((await repo.run("migrate-verify")).code, 2);
  const session = JSON.parse(repo.read(SESSION));
  const cases: ReadonlyArray<readonly [string, RegExp]> = [
    ["{", /not JSON/],
    ["{}", /no session of migrate-run/],
    [JSON.stringify({ ...session, checks: 7, target: [] }), /no checks.normal.status[^]*target does not exist/],
    [JSON.stringify({ ...session, target: repo.home }), /no harness project/],
    [JSON.stringify({ ...session, strictDeferred: null, result: "complete" }), /to an owner[^]*says complete/],
  ];
  for (const [text, expected] of cases) {
    repo.write("../edited.json", text);
    assert.match(await failures("../edited.json"), expected);
  }
  await repo.git("rm", "-rq", folderOf("two"));
  assert.match(await failures(SESSION), /staged now[^]*1 tasks are in view, and there were 2/);
});

Deno.test("migrate-run keeps a v2 project in its layout, and sees its gaps", async () => {
  await using repo = await older({ ...handTask("sums"), ...earlyTask("live", "doing") });
  await repo.ok("migrate-structure", "--apply");
  const { plan } = await run(repo);
  assert.deepEqual([plan.mode, plan.summary.tasks, plan.summary.missingExecutionStrategy], ["v2-manifest", 2, 1]);
  assert(!repo.exists("docs") && !repo.exists(".harness-capabilities.json"));
});

Deno.test("the legacy-migration preset plans, scaffolds and checks", async () => {
  await using repo = await older({ ...earlyTask("live", "doing"), ...earlyTask("old", "done") });
  await run(repo);
  const create = ["new-task", dated("move"), "--preset", "legacy-migration", "--budget", "complex"];
  await refusal(repo, "preset-input-missing", ...create);
  assert.match(
    (await repo.run(...create, "--from-session", SESSION, "--migration-mode", "x")).stderr,
    /"x" is none of/,
  );
  await repo.ok(...create, "--from-session", SESSION);
  const { migrationAchievedLevel, evidenceBundle } = (await tasksOf(repo)).move;
  assert.equal(migrationAchievedLevel, "migration-deferred");
  assert.equal(JSON.parse(repo.read(`${evidenceBundle.replace("TARGET:", "")}/migrate-verify.json`)).status, "pass");
  assert(!JSON.stringify(filesOf(repo)).includes(repo.base));

  const script = (name: string) => repo.run("preset", "run", "legacy-migration", name, "--task", "move");
  const papers = `${folderOf("move")}/artifacts/migration`;
  await script("plan");
  assert.match(repo.read(`${papers}/plan.md`), /To repair: 1\. Left with their gaps: 1\./);
  assert.match((await script("check")).stderr, /live still lacks execution_strategy.md/);
  await script("scaffold");
  await repo.sh(/Run `(.*)`/.exec(repo.read(`${papers}/worksheets/TASKS--${dated("live")}.md`))?.[1] ?? "false");
  assert.equal((await script("check")).code, 0);
  assert.deepEqual((await repo.json("check")).failures, []);
  repo.remove(folderOf("old"));
  assert.match((await script("check")).stderr, /old is no longer in view/);
});
