import assert from "node:assert/strict";
import { shellLine } from "../../src/domain/shell.ts";
import { sourcePath } from "../support/executable.ts";
import { dated } from "../support/fixtures.ts";
import { assertCloses, confirm, PRODUCT, VALIDATE, workInProgress } from "../support/proof.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { assertSound, refusal } from "../support/steps.ts";
import { liveThrough } from "./life.ts";

/** It pads tables, rewrites lists, emphasis and quotes, and wraps prose, as Prettier does. */
const FORMAT = shellLine([Deno.execPath(), "fmt", "--quiet", "--no-config"]);
const V2 = ["--layout", "v2", "--locale", "zh-CN"];
const ODD = `项目 it's "q" [a]*#%20 e\u0301`;

Deno.test("a project that is formatted after every step", async () => {
  await using repo = await testRepo({ files: PRODUCT });
  await liveThrough(repo, { between: `${FORMAT} .` });
});

Deno.test("formatting after a confirmation keeps it, and the budget and the dependencies", async () => {
  await using work = await workInProgress("complex");
  const { repo, folder } = work;
  await repo.ok("new-task", dated("later"), "--budget", "simple", "--depends-on", work.shortId);
  repo.edit(`${folder}/task_plan.md`, /$/, "\nSteps\n-----\n* raise *it*\n\na|b\n-|-\n1|2\n");
  await repo.ok(...VALIDATE);
  await repo.ok("task-review", "--message", "Raised");
  await confirm(work);
  await repo.sh(`${FORMAT} docs/09-PLANNING/TASKS docs/*.md`);
  assert.match(repo.read(`${folder}/task_plan.md`), /## Steps\n\n- raise _it_/);
  const { tasks } = await repo.json("task-list");
  assert.deepEqual(tasks.map(({ budget }: { budget: string }) => budget).sort(), ["complex", "simple"]);
  assert.match(repo.read(`docs/09-PLANNING/TASKS/${dated("later")}/task_plan.md`), /^Depends On: \S+$/m);
  await assertCloses(repo);
});

Deno.test("a SHA-256 repository with core.autocrlf, whose files all have CRLF", async () => {
  await using repo = await testRepo({ files: PRODUCT, repository: false, init: false });
  await repo.sh("git init -q --object-format=sha256; git config core.autocrlf true; git add .; git commit -qm First");
  await repo.ok("init", ...V2);
  await liveThrough(repo, { between: "git ls-files -z | xargs -0 rm; git checkout -q ." });
});

for (const gitOnPath of [true, false]) {
  Deno.test(`spaces, quotes, Chinese and a decomposed letter in every path, ${gitOnPath ? "with" : "without"} Git`, async () => {
    const file = `src/${ODD}.txt`;
    await using repo = await testRepo({ files: { [file]: "1\n" }, name: ODD, gitOnPath, init: gitOnPath ? V2 : [] });
    await liveThrough(repo, { file });
  });
}

Deno.test("a preset's script runs in such a folder, and a checkout with CRLF is no change to the preset", async () => {
  await using repo = await testRepo({ name: ODD });
  await repo.ok("preset", "install", sourcePath("test/distribution/greeting"), "--project", "--allow-scripts");
  await repo.commit();
  await repo.ok("new-task", "hello", "--budget", "simple", "--preset", "greeting");
  await repo.ok("preset", "run", "greeting", "plan", "--task", "hello");
  assert.match(repo.read("greeting.txt"), /^Hello from TASKS/);
  await repo.sh("git config core.autocrlf true; git ls-files -z | xargs -0 rm; git checkout -q .");
  await assertSound(repo);
});

async function sparse(init: ReadonlyArray<string>): Promise<Repo> {
  const repo = await testRepo({ files: { ...PRODUCT, "far/away.txt": "", ".harness/harness.toml": "" }, init });
  await repo.ok("new-task", dated("old"), "--budget", "simple");
  await repo.sh("git status --short; git sparse-checkout set --cone --sparse-index src");
  return repo;
}

const follow = (repo: Repo, { hint }: { hint: string }) => repo.sh(hint.replace(/.*run: /, ""));

Deno.test("a sparse checkout that leaves out the tasks is refused, and works once they are in", async () => {
  await using repo = await sparse([]);
  await refusal(repo, "sparse-checkout", "new-task", dated("old"));
  await follow(repo, await refusal(repo, "sparse-checkout", "check"));
  await repo.ok(
    "task-delete",
    "old",
    "--hard",
    "--reason",
    "Old",
    "--deleted-by",
    "Me",
    "--confirm",
    `TASKS/${dated("old")}`,
  );
  await liveThrough(repo);
  assert(!repo.exists("far"));
  assert.equal(await repo.git("ls-tree", "--name-only", "HEAD", "far/"), "far/away.txt");
});

Deno.test("so is one that leaves out the manifest, or only the settings", async () => {
  await using repo = await sparse(V2);
  await refusal(repo, "sparse-checkout", "start", "new");
  await repo.git("sparse-checkout", "add", "coding-agent-harness");
  const error = await refusal(repo, "sparse-checkout", "check", "--since", "main");
  assert.match(error.message, /\.harness\/harness\.toml/);
  await follow(repo, error);
  await assertSound(repo);
});
