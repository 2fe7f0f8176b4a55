import assert from "node:assert/strict";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import {
  dated,
  folderOf,
  handTask,
  idOf,
  lessonRow,
  lessonsFile,
  OPEN_FINDING,
  table,
  taskFiles,
  under,
  V2_TASKS,
} from "../support/fixtures.ts";
import { type Json, type Repo, testRepo } from "../support/repo.ts";
import { changingNothing, confirmTask, refusal, startTask, submitTask } from "../support/steps.ts";
import { confirmUnsealed, standingOf } from "./support.ts";

const V2 = layoutV2();
const MODULE_TASK = `MODULES/billing/TASKS/${dated("nested")}`;
const LINK = "See [the rules](../../../11-REFERENCE/rules.md#sums), docs/11-REFERENCE/rules.md and docs/guide.md.\n";
const apply = (repo: Repo) => repo.ok("migrate-structure", "--apply");

async function busyProject(): Promise<Repo> {
  const row = (name: string, status: string, walkthrough: string) =>
    `${folderOf(name)}/task_plan.md | ${status} | ${walkthrough}`;
  const nested = `${layoutV1.planningRoot}/${MODULE_TASK}`;
  const repo = await testRepo({
    init: ["--capabilities", "module-parallel"],
    files: {
      ...handTask("shipped", { state: "done" }),
      ...handTask("bare", { state: "done" }),
      ...handTask("indexed", { state: "review", plan: LINK }),
      ...handTask("flawed", { state: "review", findings: [OPEN_FINDING], plan: LINK }),
      ...under(nested, taskFiles("nested", { state: "review" })),
      ...under(`${layoutV1.modulesRoot}/billing/${dated("flat")}`, taskFiles("flat", { budget: "simple" })),
      [`${folderOf("flawed")}/lesson_candidates.md`]: lessonsFile(
        "needs-promotion",
        lessonRow("LC-1", "needs-promotion", `TARGET:${folderOf("flawed")}/brief.md`),
      ),
      [layoutV1.moduleRegistry]: table(
        "Module | Path Scope | Owner | Status",
        "billing | `src/billing/**` | Team: sums | handoff",
      ),
      "docs/10-WALKTHROUGH/Closeout-SSoT.md": table(
        "Work Item | Status | Walkthrough",
        row("shipped", "closed", "docs/10-WALKTHROUGH/shipped.md"),
        row("bare", "closed", "none"),
      ),
      "docs/10-WALKTHROUGH/shipped.md": "# Shipped\n\nIt rounds last.\n",
      [`${layoutV1.tasksRoot}/_task-template/task_plan.md`]: "# Our own blank plan\n",
      "docs/01-GOVERNANCE/lessons/rounding.md": "# Round once\n",
      "docs/11-REFERENCE/rules.md": "# Rules\n",
      "docs/guide.md": "# The user's guide\n",
    },
  });
  for (const name of ["shipped", "bare"]) repo.remove(`${folderOf(name)}/walkthrough.md`);
  repo.edit(`${nested}/review.md`, idOf("nested"), MODULE_TASK);
  await repo.commit();
  await confirmUnsealed(repo, "shipped", { form: "review" });
  await confirmUnsealed(repo, "indexed", { form: "index" });
  await confirmUnsealed(repo, "nested", { form: "review", folder: nested, id: MODULE_TASK });
  await submitTask(repo, "sealed");
  await confirmTask(repo, "sealed");
  return repo;
}

Deno.test("migrate-structure keeps what every task stands on, and moves only the harness", async () => {
  await using repo = await busyProject();
  const before = await standingOf(repo);
  assert.deepEqual(Object.keys(before).filter((name) => before[name]?.confirmed), [
    "nested",
    "indexed",
    "sealed",
    "shipped",
  ]);
  const plan = await changingNothing(repo, () => repo.json("migrate-structure", "--plan", "--apply"));
  assert.equal(plan.summary.canApply, true);
  const failures = async () => (await repo.json("check")).failures.map(({ code }: Json) => code);
  const failuresBefore = await failures();

  await using withoutGit = await repo.copy({ gitOnPath: false });
  await apply(withoutGit);
  await apply(repo);
  assert.equal(await withoutGit.git("rev-parse", "HEAD^{tree}"), await repo.git("rev-parse", "HEAD^{tree}"));
  assert.deepEqual(await standingOf(withoutGit), before);
  assert.deepEqual(await standingOf(repo), before);
  assert.deepEqual(await failures(), failuresBefore);
  assert.equal(await repo.sh("git status --short; find docs"), "docs\ndocs/guide.md");

  assert(repo.exists(`${V2.governanceRoot}/lessons/rounding.md`));
  assert(repo.exists(`${V2.governanceRoot}/archive/legacy-docs/09-PLANNING/TASKS/_task-template/task_plan.md`));
  for (const name of ["nested", "flat"]) assert(repo.exists(`${V2.modulesRoot}/billing/tasks/${dated(name)}`));
  assert.match(repo.read(`${folderOf("shipped", V2_TASKS)}/walkthrough.md`), /It rounds last/);
  assert(repo.read("AGENTS.md").includes(V2_TASKS) && repo.read(V2.ledger).includes(folderOf("sealed", V2_TASKS)));
  const links =
    `[the rules](../../../governance/standards/rules.md#sums), ${V2.standardsRoot}/rules.md and docs/guide.md.`;
  assert(repo.read(`${folderOf("flawed", V2_TASKS)}/task_plan.md`).includes(links));
  assert(repo.read(`${folderOf("indexed", V2_TASKS)}/task_plan.md`).includes(LINK), "A confirmed plan was edited");
  const [{ key, scope, owner, status }] = (await repo.json("status")).modules;
  assert.deepEqual([key, scope, owner, status], ["billing", ["src/billing/**"], "Team: sums", "ready-for-sync"]);

  const again = await changingNothing(repo, () => repo.json("migrate-structure", "--apply", "--force"));
  assert.equal(again.actions[0].action, "already-v2");
  await repo.ok("migrate-task-audit-index", "--apply");
  assert.deepEqual(await standingOf(repo), before);
  for (const name of ["sealed", "nested"]) {
    assert.equal((await repo.json("task-complete", name)).task.lifecycleState, "closed");
  }
});

Deno.test("a task in progress keeps its changed paths through the move, and through a rebase after it", async () => {
  await using repo = await testRepo({ files: { "docs/11-REFERENCE/rules.md": "# Rules\n" } });
  await repo.sh("git branch base; git checkout -qb work");
  await repo.ok("start", "sums");
  repo.write("sums.js", "1");
  await repo.commit();
  await apply(repo);
  repo.write("more.js", "2");
  const changed = async () => (await repo.json("checks", "--changed")).changed_paths;
  assert.deepEqual(await changed(), ["more.js", "sums.js"]);
  await repo.commit();
  await repo.sh("git checkout -q base; echo 3 >theirs.js; git add .; git commit -qm Theirs; git rebase -q base work");
  assert.deepEqual(await changed(), ["more.js", "sums.js"]);
});

Deno.test("where nothing is committed, the move is no task's work either", async () => {
  await using repo = await testRepo({ files: { ".harness/harness.toml": "commit = false\n" } });
  await repo.commit();
  await submitTask(repo, "sums");
  await confirmTask(repo, "sums");
  await repo.commit();
  await apply(repo);
  assert.equal((await standingOf(repo)).sums?.confirmed, true);
});

Deno.test("migrate-structure refuses what would lose something, and --force only merges", async () => {
  await using repo = await testRepo({ files: { ...handTask("sums"), "docs/11-REFERENCE/rules.md": "# Rules\n" } });
  const refused = (code: string, ...flags: Array<string>) =>
    refusal(repo, code, "migrate-structure", "--apply", ...flags);
  repo.write("mine.txt", "Half done");
  await refused("dirty-tree");

  repo.writeAll({ ".gitignore": "docs/11-REFERENCE/private.md\n", "docs/11-REFERENCE/private.md": "Not for Git" });
  await repo.commit();
  assert.match((await refused("ignore-rules-differ")).message, /standards\/private.md/);
  repo.writeAll({ ".gitignore": "", "docs/.gitignore": "private.md\n" });
  await repo.commit();
  assert.match((await refused("ignore-rules-differ")).message, /standards\/private.md/);
  repo.write(".git/info/exclude", "private.md\nstandards/\n");
  assert.match((await refused("ignore-rules-differ")).message, /standards\/rules.md/);
  await repo.sh("rm .git/info/exclude docs/.gitignore");
  repo.writeAll({
    "docs/11-REFERENCE/.gitignore": "private.md\n",
    [`${V2.standardsRoot}/rules.md`]: "# Other rules\n",
  });
  await repo.commit();
  assert.match((await refused("destination-exists", "--force")).message, /standards\/rules.md/);

  repo.writeAll({
    [`${V2.standardsRoot}/rules.md`]: "# Rules\n",
    [V2.manifest]: "version: 2\n# Ours\ncapabilities: [core, adversarial-review]\n",
    ...under(folderOf("newer", V2_TASKS), taskFiles("newer")),
  });
  await repo.commit();
  await refused("destination-exists");
  await repo.ok("migrate-structure", "--apply", "--force");
  assert.deepEqual(Object.keys(await standingOf(repo)), ["newer", "sums"]);
  assert.match(repo.read(V2.manifest), /# Ours\n.*adversarial-review/);
  assert.equal(await repo.sh("git status --short; git ls-files docs '*private.md'"), "");
});

Deno.test("migrate-structure refuses to make a confirmation stale", async () => {
  await using repo = await testRepo();
  await startTask(repo, "rules", "standard");
  repo.write("docs/11-REFERENCE/rules.md", "# Rules\n");
  await repo.commit();
  await repo.sh(
    "harness task-phase rules EXEC-01 --state done --evidence present; harness task-review rules --message Done",
  );
  await confirmTask(repo, "rules");
  const { message } = await refusal(repo, "migration-would-lose", "migrate-structure", "--apply");
  assert.match(message, /its confirmation covers docs\/11-REFERENCE\/rules.md/);
  await repo.ok("task-complete", "rules");
  await apply(repo);
  assert.equal((await standingOf(repo)).rules?.lifecycle, "closed");
});

Deno.test("migrate-structure refuses if a task would drop out of view", async () => {
  await using repo = await testRepo({
    files: {
      ...under(`${layoutV1.modulesRoot}/billing/TASKS/${dated("sums")}`, taskFiles("sums")),
      ...under(`${layoutV1.modulesRoot}/billing/${dated("sums")}`, taskFiles("sums")),
    },
  });
  const { message } = await refusal(repo, "migration-would-lose", "migrate-structure", "--apply");
  assert.match(message, /would drop out of view/);
});

Deno.test("a move of more files than fit on a command line leaves the index clean, whatever their names", async () => {
  const names = ['a "quote"', "back\\slash", "two\nlines\t", "说明", ...Array.from({ length: 400 }, (_, n) => `${n}`)];
  const files = Object.fromEntries(names.map((name) => [`${folderOf("sums")}/artifacts/${name}`, "Same"]));
  await using repo = await testRepo({ files: { ...handTask("sums"), ...files } });
  await apply(repo);
  assert.equal(await repo.git("status", "--short"), "");
  assert.equal(repo.read(`${folderOf("sums", V2_TASKS)}/artifacts/two\nlines\t`), "Same");
});
