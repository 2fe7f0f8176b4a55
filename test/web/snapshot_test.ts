import assert from "node:assert/strict";
import { toBinary } from "../../src/domain/text.ts";
import { jsonWithout } from "../../src/web/snapshot/local_paths.ts";
import { folderOf } from "../support/fixtures.ts";
import { workInProgress } from "../support/proof.ts";
import { testRepo } from "../support/repo.ts";
import { refusal, startTask } from "../support/steps.ts";
import { eventually } from "./workbench.ts";

Deno.test("a snapshot has check's counts and the data files, and keeps private things out unless asked", async () => {
  await using work = await workInProgress("simple", { init: false });
  const { repo } = work;
  await repo.ok("context", "LOCAL-TASK-WORDS");
  await repo.ok("init");
  await startTask(repo, "shared");
  repo.edit(`${folderOf("shared")}/brief.md`, /$/, `See ${repo.root}/notes.txt\n`);
  repo.write("src/other.txt", "CHANGED-LINE\n");
  await repo.ok("validate", "--why", "it prints", "--", "sh", "-c", "printf 'OUTPUT-%s' WORDS");
  const check = await repo.json("check");

  const secrets = ["LOCAL-TASK-WORDS", "CHANGED-LINE", "OUTPUT-WORDS", repo.root];
  const found = async (path: string) => {
    const text = await repo.sh(`find ${path} -type f ! -name mermaid.js -exec cat {} +`);
    return secrets.filter((secret) => text.includes(secret));
  };
  assert.equal(await repo.ok("dashboard"), repo.path("tmp/harness-dashboard.html"));
  assert.equal(await repo.ok("dashboard", "--out-dir", "site"), repo.path("site"));
  assert.deepEqual(await found("site tmp"), []);
  await repo.ok("dashboard", "--with-diffs", "--with-transcripts", "--with-local-tasks", "--with-local-paths");
  assert.deepEqual(await found("tmp"), secrets);

  const data = (name: string) => JSON.parse(repo.read(`site/data/${name}.json`));
  const { checkState, tasks } = data("status");
  assert.deepEqual([checkState.status, checkState.failures, checkState.warnings], [
    check.status,
    check.failures.length,
    check.warnings.length,
  ]);
  assert.equal(tasks.length, 1);
  assert(data("documents").documents.some(({ type }: { type: string }) => type === "task-brief"));
  assert(data("tables").tables.some(({ kind }: { kind: string }) => kind === "harness-ledger"));
  assert(data("graph").edges.some(({ type }: { type: string }) => type === "depends_on"));
  assert.equal(data("adoption").warnings.length, check.warnings.length);
  assert(data("presetCatalog").summary.builtin > 0);
  assert.deepEqual([data("modules"), data("moduleSummary").total], [[], 0]);
  // Neither snapshot is a change to the product.
  assert.equal((await repo.json("task-complete")).task.lifecycleState, "closed");
});

Deno.test("a snapshot replaces an earlier one, and nothing else", async () => {
  await using repo = await testRepo({ files: { "src/a.txt": "mine\n" } });
  await repo.sh("ln -s src/a.txt ../link.html; ln -s repo/docs ../linked");
  for (
    const folder of [
      "src",
      ".",
      "..",
      "docs/new/.",
      "docs/site",
      "../linked/site",
      ".git/site",
      "src/a.txt",
      "src/a.txt/b/c",
    ]
  ) {
    await refusal(repo, "output-refused", "dashboard", "--out-dir", folder);
  }
  for (const file of ["AGENTS.md", "src", "../link.html", "new/"]) {
    await refusal(repo, "output-refused", "dashboard", "--out", file);
  }
  await repo.ok("dashboard", "--out-dir", "../site/.");
  await repo.ok("dashboard", "--out-dir", "../site/");
  repo.write("../site/CNAME", "mine\n");
  assert.match((await refusal(repo, "output-refused", "dashboard", "--out-dir", "../site")).message, /CNAME/);
  assert.equal((await repo.run("dashboard", "--watch")).code, 2);
});

Deno.test("--watch writes the snapshot again", async () => {
  await using repo = await testRepo();
  const child = repo.spawn([repo.path("../bin/harness"), "dashboard", "--watch", "--out-dir", "site"]);
  await child.stdout.getReader().read();
  await startTask(repo, "later");
  await eventually(
    "the task is in it",
    async () => (await repo.exec(["grep", "-q", "later", "site/data/status.json"])).code === 0,
  );
  child.kill("SIGTERM");
  await Promise.all([child.stdin.close(), child.stderr.cancel()]);
  assert.equal((await child.status).code, 0);
});

Deno.test("local paths are taken out of JSON, and other text is left", () => {
  const json = jsonWithout(["/srv/checkout", "/srv/结账"]);
  const cases: ReadonlyArray<readonly [string, string?]> = [
    ["in /home/ann/app/x.ts now", "in # now"],
    ['a\n/Users/ann\n"/tmp/x"', 'a\n#\n"#"'],
    ["(/srv/checkout/src)", "(#)"],
    ["/srv/结账/src", "#"],
    ["file://host/x", "LOCAL_FILE_URL_REDACTED"],
    ["C:\\Users\\ann\\x and g:/work/app", "# and #"],
    ["路径G:\\app，好", "路径#，好"],
    ["file:///home/ann/x", "LOCAL_FILE_URL_REDACTED"],
    ["src/home/page.ts https://example.com/tmp/x /homepage TARGET:/x a: b"],
  ];
  for (const [text, expected = text] of cases) {
    assert.equal(JSON.parse(json(text)), expected.replaceAll("#", "LOCAL_PATH_REDACTED"));
    if (expected !== text) assert(json.mayAlter(JSON.stringify(toBinary(new TextEncoder().encode(text)))), text);
  }
});
