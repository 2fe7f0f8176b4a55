import assert from "node:assert/strict";
import { baseName } from "../../src/domain/project/paths.ts";
import { blockersOf, readyRepo } from "../support/handoff.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { filesOf, refusal } from "../support/steps.ts";

async function checked(repo: Repo, ...args: Array<string>): Promise<string> {
  const { code, stdout } = await repo.run("export", "--check", "--json", ...args);
  const { status } = JSON.parse(stdout);
  assert.equal(code, status === "fresh" ? 0 : 1, stdout);
  return status;
}

Deno.test("an export is fresh until the record or the product changes, also in a clone", async () => {
  await using repo = await readyRepo();
  assert.equal(await checked(repo), "missing");
  const { path } = await repo.json("export");
  assert.match(path, /^\.ai\/hk\/.*retry/);
  const files = filesOf(repo, path);
  assert.deepEqual(Object.keys(files).map(baseName).sort(), ["README.md", "meta.json"]);
  assert(!JSON.stringify(files).includes(repo.base));
  assert.doesNotMatch(repo.read(`${path}/README.md`), /Commit:|Branch:/);
  await repo.ok("sync");
  await repo.commit();
  assert.equal(await checked(repo), "fresh");
  assert.equal((await repo.json("export")).written, false);

  await repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone");
  assert.equal(await checked(repo, "--target", "../clone"), "no-active-work");
  assert.equal(await checked(repo, "--target", "../clone", "--output", `../clone/${path}`), "no-active-work");
  assert.equal(await checked(repo, "retry", "--target", "../clone"), "fresh");
  repo.edit(`../clone/${path}/README.md`, "Retry once", "Retry twice");
  assert.equal(await checked(repo, "--target", "../clone", "--output", `../clone/${path}`), "stale");

  repo.write("src/a.ts", "3\n");
  assert.equal(await checked(repo), "stale");
  repo.write("src/a.ts", "2\n");
  await repo.ok("note", "--kind", "gap", "No test of the second failure");
  assert.equal(await checked(repo), "stale");

  await repo.ok("task-complete");
  await repo.ok("export", "retry");
  repo.write("src/a.ts", "later work\n");
  assert.equal(await checked(repo, "retry"), "fresh");
});

Deno.test("a folder that is not as it was exported is reported, and never overwritten", async () => {
  await using repo = await readyRepo(false);
  await repo.ok("export", "--output", "out");
  await repo.sh("cp -R out ../saved");
  const cases = [
    ["echo mine >> out/README.md", "stale"],
    ["echo mine > out/code.ts", "invalid"],
    ["echo { > out/meta.json", "invalid"],
    [`sed 's,"README.md": ,"../README.md": ,' ../saved/meta.json > out/meta.json`, "invalid"],
    ["ln -sf ../README.md out/README.md", "invalid"],
    ["rm -r out; ln -s ../saved out", "invalid"],
  ] as const;
  for (const [damage, status] of cases) {
    await repo.sh(damage);
    assert.equal(await checked(repo, "--output", "out"), status, damage);
    const before = await repo.sh("cksum out/*");
    assert.equal((await repo.json("export", "--output", "out")).error.code, "cannot-export", damage);
    assert.equal(await repo.sh("cksum out/*; rm -r out; cp -R ../saved out"), before);
  }
  for (const folder of [".", "src"]) await refusal(repo, "cannot-export", "export", "--output", folder);
  repo.remove("out/README.md");
  await repo.ok("export", "--output", "out");
  assert.equal(await checked(repo, "--output", "out"), "fresh");
});

Deno.test("an export among the product's files leaves a confirmation in force, and hides no neighbour", async () => {
  await using repo = await readyRepo([], "--budget", "standard");
  await repo.ok("task-review", "--message", "It works");
  const { id } = (await repo.json("summary")).task;
  assert.equal((await repo.atTerminal(["review-confirm", "retry"], baseName(id))).code, 0);
  await repo.ok("export", "--output", "notes/retry");
  await repo.ok("export");
  assert.equal((await repo.json("handoff")).confirmed, true);
  assert.equal(await checked(repo, "--output", "notes/retry"), "fresh");
  repo.write("notes/retry/code.ts", "");
  assert((await blockersOf(repo)).includes("run-stale"));
  repo.remove("notes/retry/code.ts");
  await repo.ok("task-complete");
});

Deno.test("an attachment stays on the machine unless it is published", async () => {
  await using repo = await readyRepo();
  repo.write("../big.bin", new Uint8Array(17 * 2 ** 20).fill(7));
  repo.write("../shot.png", new Uint8Array([0x89, 0, 0xff]));
  const attach = (path: string, ...rest: Array<string>) =>
    ["artifact", "attach", "--path", path, "--kind", "log", ...rest] as const;
  const before = await repo.sh("git rev-parse HEAD; git status --short");

  const { record } = await repo.json(...attach(repo.path("../big.bin")));
  const sha256 = await crypto.subtle.digest("SHA-256", Deno.readFileSync(repo.path("../big.bin")));
  assert.deepEqual([record.name, record.bytes, record.sha256], ["big.bin", 17 << 20, new Uint8Array(sha256).toHex()]);
  await repo.ok(...attach("README.md", "--no-copy"));
  assert.equal(await repo.sh("git rev-parse HEAD; git status --short"), before);
  await refusal(repo, "artifact-too-large", ...attach("../big.bin", "--publish"));
  for (const path of ["src", "nothing"]) await refusal(repo, "unreadable-file", ...attach(path));
  assert.equal((await repo.run(...attach("README.md", "--publish", "--no-copy"))).code, 2);

  await repo.ok("task-complete");
  await repo.ok(...attach("../shot.png", "--publish", "--task", "retry"));
  const { artifacts: [big, uncopied, shot] } = await repo.json("artifact", "list", "--task", "retry");
  await repo.sh(`cmp ../big.bin '${big.file}'; cmp ../shot.png '${shot.file}'`);
  assert.equal(uncopied.file, null);
  await repo.ok("sync", "--task", "retry");
  assert.match(await repo.git("ls-files", "*.png", "*.bin"), /^docs\/.*\/artifacts\/\w{12}-shot\.png$/);
  assert.equal((await repo.exec(["git", "grep", "-F", repo.base])).code, 1);
  assert.deepEqual((await repo.json("check")).failures, []);

  for (const output of [[], ["--output", "../outside"]]) {
    const { path, files } = await repo.json("export", "retry", ...output);
    assert.deepEqual(files, ["README.md", shot.published, "meta.json"]);
    await repo.sh(`cmp ../shot.png '${path}/${shot.published}'`);
    assert.equal(await checked(repo, "retry", ...output), "fresh");
  }
  assert.deepEqual((await repo.json("export", "retry", "--output", "notes")).leftOut, ["shot.png"]);
});

Deno.test("with no task there is nothing to export, and nothing is left behind", async () => {
  await using repo = await testRepo();
  assert.equal(await checked(repo), "no-active-work");
  assert.equal((await repo.run("export")).code, 2);
  assert.equal(await repo.git("status", "--short"), "");
});
