import assert from "node:assert/strict";
import { dated, folderOf, handTask, idOf, taskFiles, under } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { assertSound, refusal } from "../support/steps.ts";

Deno.test("the project is found from a subfolder, or by a target", async () => {
  await using repo = await testRepo({ files: { ...handTask("sums"), "src/deep/notes.md": "" } });
  const listed = `${idOf("sums")}\tin_progress\t0%\tsums`;
  await repo.transcript(`
    $ cd src/deep && harness task-list
    ${listed}
    $ cd ${folderOf("sums")} && harness task-list
    ${listed}
    $ cd .. && harness task-list repo/docs
    ${listed}
    $ cd .. && harness task-list --target repo/src
    ${listed}
    $ git init -q src/deep && cd src/deep && harness task-list --json
    {"error":{[..]"code":"no-project"[..]}}
    [exit 1]
  `);
});

Deno.test("a manifest may put the harness and its tasks in folders of its own", async () => {
  const manifest = (root: string) => `version: 2\nstructure:\n  harnessRoot: ${root}\n  tasksRoot: ${root}/jobs\n`;
  const files = {
    "meta/work/harness.yaml": manifest("meta/work"),
    "ci/harness.yaml": "pipeline: another tool's\n",
    ...under(folderOf("old", "meta/work/jobs"), taskFiles("old")),
  };
  await using repo = await testRepo({ files, init: false });
  const { task } = JSON.parse((await repo.runWith({ cwd: "ci" }, "new-task", dated("sums"))).stdout);
  assert.equal(task.path, `TARGET:${folderOf("sums", "meta/work/jobs")}`);
  assert.equal((await repo.json("check", "meta/work")).tasks, 2);
  await assertSound(repo);

  repo.write("meta/more/harness.yaml", manifest("meta/more"));
  assert.match((await refusal(repo, "ambiguous-project", "check")).message, /meta\/more.*meta\/work/);
});

for (const gitOnPath of [true, false]) {
  Deno.test(`a project may be a subfolder of its repository (${gitOnPath ? "system" : "built-in"} Git)`, async () => {
    await using repo = await testRepo({ files: { "README.md": "Hello\n" }, init: ["apps/café one"], gitOnPath });
    repo.write("README.md", "Not this project's concern\n");
    await repo.transcript(
      `
      $ harness new-task ${dated("sums")} --budget simple
      {[..]"path":"TARGET:${folderOf("sums")}"[..]"committed":true[..]}
      $ git show --format= --name-only | head -1
      apps/café one/${folderOf("sums")}/INDEX.md
      $ harness check
      Harness check passed [..] (1 task, 0 failures, 0 warnings)
      `,
      { cwd: "apps/café one" },
    );
    assert.equal(await repo.git("status", "--short"), " M README.md");
  });

  Deno.test(`init makes the folder that it is given, and its repository (${gitOnPath ? "system" : "built-in"} Git)`, async () => {
    await using repo = await testRepo({ init: false, gitOnPath });
    await repo.ok("init", "../beside/./new/", "--dry-run");
    assert(!repo.exists("../beside"));
    await repo.ok("init", "../beside/./new/");
    assert.equal(await repo.git("-C", "../beside/new", "ls-files", "AGENTS.md"), "AGENTS.md");
    assert.equal(await repo.git("for-each-ref"), "");
  });
}
