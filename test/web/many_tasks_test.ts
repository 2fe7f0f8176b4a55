import assert from "node:assert/strict";
import { idOf } from "../support/fixtures.ts";
import { type Json, testRepo } from "../support/repo.ts";
import { startTask } from "../support/steps.ts";
import { FOLDER, shop } from "./shop.ts";
import { eventually, startWorkbench } from "./workbench.ts";

Deno.test("a snapshot judges tasks as the workbench does, with no more Git processes for more of them", async () => {
  await using repo = await testRepo({ files: { "src/a.txt": "first\n" } });
  const names = ["one", "two", "three", "four"];
  const processes = [];
  for (const name of names) {
    await startTask(repo, name);
    repo.write("src/a.txt", `${name}\n`);
    await repo.commit();
    repo.write(`src/${name}.txt`, `ONLY-IN-${name}\n`);
    await repo.ok(
      "validate",
      "--task",
      name,
      "--why",
      "it runs",
      "--junit",
      `${name}.xml`,
      "--",
      "sh",
      "-c",
      REPORT,
      name,
    );
    if (name !== "two" && name !== "four") continue;
    const trace = `${repo.base}/trace-${name}`;
    await repo.sh(`GIT_TRACE=${trace} ${repo.path("../bin/harness")} dashboard --with-diffs --out-dir ../site`);
    processes.push(repo.read(trace).match(/built-in: git/g)?.length);
  }
  assert(processes[0]);
  assert.equal(processes[1], processes[0]);

  const text = (name: string): string => repo.read(`../site/assets/part-${name}.js`);
  const [part, diffs] = ["0", "diffs"].map((name): Json => JSON.parse(text(name).replace(/^.*?"\] = |;\n$/g, "")));
  assert.equal((text("0") + text("diffs")).split("ONLY-IN-four").length, 2);
  await using bench = await startWorkbench(repo);
  for (const id of names.map(idOf)) {
    const { judged } = part.tasks[id];
    const files = part.changes[id].map((place: number) => diffs[place]);
    const live = (await bench.get(`task?id=${id}`)).judged;
    assert.deepEqual({ ...judged, diff: { ...judged.diff, files } }, { ...live, seen: "" });
  }
});

const REPORT = `echo '<testsuite><testcase name="a"/></testsuite>' > "$0.xml"`;

Deno.test("a task whose contract is broken leaves the review queue, and dev keeps what it read", async () => {
  await using repo = await shop();
  repo.edit(`${FOLDER}/contract.yaml`, "requirements:", "requirements: [");
  const cache = ".harness-local/tasks.cache";
  await repo.sh(`rm -f ${cache}`);
  await using bench = await startWorkbench(repo);
  const [{ queues, reason }] = (await bench.get("overview")).tasks;
  assert.deepEqual(queues, ["blocked"]);
  assert.match(reason, /^contract\.yaml: /);
  await eventually("the cache is written", () => repo.exists(cache));
});
