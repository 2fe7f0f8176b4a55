import assert from "node:assert/strict";
import { setHeadList } from "../../src/domain/markdown/head_list.ts";
import { editOutline } from "../../src/domain/markdown/splice.ts";
import { dependencyList, DEPENDS_ON } from "../../src/domain/teams/dependency_line.ts";
import { readOutline } from "../../src/domain/markdown/outline.ts";
import { readPlan } from "../../src/domain/tasks/plan.ts";
import { cyclesFrom, findAmong } from "../../src/domain/teams/graph.ts";
import { dated, folderOf, idOf } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { assertSound, codesOf, refusal } from "../support/steps.ts";
import { finish, planTasks, readyIn } from "./support.ts";

const LINES = [
  ["Depends On: a, b", ["a", "b"]],
  ["**depends on:** `a`，b; a", ["a", "b"]],
  ["Depends On: a,\nb，\nc\nd", ["a", "b", "c"]],
  ["Depends On:\na, b\n\nc", ["a", "b"]],
  ["Depends On:\n\n- a\n- `b`\n\nc", ["a", "b"]],
  ["Depends On:\nOwner: me", []],
  ["Depends On: a,\n\nb", ["a"]],
  ["Depends On: a\n- b", ["a"]],
  ["Depends On: none", []],
  ["Depends On: n/a", []],
  ["Depends On: [task ids]", []],
  ["## Risks\n\nDepends on: the weather", []],
  ["```\nDepends On: a\n```", []],
] as const;

Deno.test("the line of dependencies is read at the head of a plan, and nowhere else", () => {
  for (const [line, ids] of LINES) assert.deepEqual(readPlan(readOutline(`# T\n\n${line}\n`)).dependsOn, ids, line);
});

Deno.test("a list that runs over several lines is replaced or removed whole", () => {
  for (const list of ["Depends On: a,\nb", "Depends On:\na, b", "Depends On:\n\n- a\n- b"]) {
    const set = (...ids: Array<string>) =>
      editOutline(`# T\n\n${list}\n\nKept.\n`, (plan) => setHeadList(plan, DEPENDS_ON, dependencyList(plan), ids));
    assert.deepEqual([set("b", "c"), set()], ["# T\n\nDepends On: b, c\n\nKept.\n", "# T\n\nKept.\n"], list);
    assert.deepEqual(readPlan(readOutline(list.replace(DEPENDS_ON, "Supersedes"))).supersedes, ["a", "b"], list);
  }
});

Deno.test("a cycle is found at the end of a chain of any length, and a diamond is none", () => {
  const cycles = (links: ReadonlyArray<ReadonlyArray<number>>) => {
    const tasks = links.map((others, at) => ({
      id: `${at}`,
      folder: `${at}`,
      module: null,
      links: { dependsOn: others.map(String), line: 1, supersededBy: "" },
    }));
    return cyclesFrom(tasks, findAmong(tasks)).map((cycle) => cycle.map(({ id }) => id).join());
  };
  assert.deepEqual(cycles([[1, 2], [3], [3], []]), []);
  assert.deepEqual(cycles([[0], [2], [1]]), ["0", "1,2"]);
  assert.deepEqual(cycles([...Array.from({ length: 20_000 }, (_, at) => [at + 1]), [19_999]]), ["19999,20000"]);
});

Deno.test("a task is ready once its dependencies are closed, and bad ones are refused", async () => {
  await using repo = await testRepo();
  await planTasks(repo, { ui: ["api", "db"], api: ["db"], db: [] });
  assert.equal(await readyIn(repo), "db");
  const { message } = await refusal(repo, "dependency-cycle", "task-depend", "db", "--depends-on", "api");
  assert(message.endsWith(["db", "api", "db"].map(idOf).join(" -> ")), message);
  await refusal(repo, "task-not-found", "new-task", "docs", "--depends-on", "db,nothing");
  await refusal(repo, "dependency-cycle", "new-task", "docs", "--depends-on", "docs");
  await refusal(repo, "dependency-not-found", "task-depend", "db", "--drop", "ui");
  await repo.ok("new-task", dated("mine"), "--local");
  await refusal(repo, "dependency-local", "task-depend", "db", "--depends-on", "mine");

  await finish(repo, "db");
  assert.equal(await readyIn(repo), "mine api");
  await repo.ok("task-depend", "ui", "--drop", "api", "--drop", "db");
  assert.doesNotMatch(repo.read(`${folderOf("ui")}/task_plan.md`), /Depends On/);
  assert.match(await repo.ok("next"), /^harness next --claim {2}# ready: \S+api, \S+mine, \S+ui$/m);
  const { code, stderr } = await repo.run("start", "docs", "--depends-on", "ui", "--depends-on", "db");
  assert.deepEqual([code, stderr.split(" still waits for ")[1]], [0, `${idOf("ui")}\n`]);
  await assertSound(repo);
});

Deno.test("a dependency follows its successor, is met when archived, and stays unmet when deleted", async () => {
  await using repo = await testRepo({ init: ["--layout", "v2"] });
  await planTasks(repo, { top: ["mid"], mid: ["old"], old: [], next: [], last: ["gone"], gone: [] });
  await refusal(repo, "dependency-cycle", "task-supersede", "old", "--by", "top");
  await repo.ok("task-supersede", "old", "--by", "next");
  assert.match(await repo.ok("task-list", "--search", "mid"), /\[waits for \S+-next\]/);
  await finish(repo, "next");
  await repo.ok("task-archive", "next", "--archived-by", "The lead");

  const consent = ["--reason", "Not needed", "--deleted-by", "The lead", "--confirm", idOf("gone")];
  await refusal(repo, "task-depended-on", "task-delete", "gone", "--hard", ...consent);
  await repo.ok("task-delete", "gone", "--soft");
  assert.equal(await readyIn(repo), "mid");
  const { failures, warnings } = await repo.json("check");
  assert.deepEqual([failures, codesOf(warnings)], [[], ["dependency-dropped"]]);
  await repo.sh(warnings[0].fix);
  await repo.ok("task-supersede", "mid", "--by", "top");
  assert.equal(await readyIn(repo), "last top");
  await assertSound(repo);
});

Deno.test("check reports a cycle and an unknown id from hand edits, with fixes that work", async () => {
  await using repo = await testRepo();
  await planTasks(repo, { a: ["b"], b: [], c: [] });
  repo.edit(`${folderOf("b")}/task_plan.md`, "Task Package", "Depends On: a\nTask Package");
  repo.edit(`${folderOf("c")}/task_plan.md`, "Task Package", "Depends On: TASKS/lost\nTask Package");
  const { failures } = await repo.json("check");
  assert.deepEqual(codesOf(failures).sort(), ["dependency-cycle", "dependency-unknown"]);
  assert.equal(await readyIn(repo), "");
  for (const { line, fix } of failures) {
    assert.equal(line, 5);
    await repo.sh(fix);
  }
  await repo.commit();
  await assertSound(repo);
});
