// dist/harness, as `npm run compile -- --offline` left it.
import assert from "node:assert/strict";
import { sourcePath } from "../support/executable.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { expectMainJob } from "./main_job.ts";

/** The executable alone in a folder, with nothing on PATH and nothing in the cache. */
async function alone(): Promise<{ repo: Repo; harness: string; env: Record<string, string> }> {
  const repo = await testRepo({ init: false, repository: false });
  const harness = `${repo.base}/my downloads/harness`;
  await repo.sh(`mkdir '../my downloads' ../empty; cp '${sourcePath("dist/harness")}' '${harness}'`);
  const env = { PATH: `${repo.base}/empty`, TMPDIR: `${repo.base}/tmp`, HARNESS_RUNTIME_DIR: "", DENO_DIR: "" };
  return { repo, harness, env };
}

const namesIn = (folder: string): Array<string> => Array.from(Deno.readDirSync(folder), ({ name }) => name);

Deno.test("it does the main job with no node, deno or git on PATH", async () => {
  const { repo, harness, env } = await alone();
  await using _ = repo;
  await expectMainJob(repo, harness, env);
  assert.deepEqual(namesIn(`${repo.base}/tmp`), []);
});

Deno.test("first runs at the same time leave one copy, and a damaged copy is replaced", async () => {
  const { repo, harness, env } = await alone();
  await using _ = repo;
  const version = () => repo.exec([harness, "--version"], { env: { ...env, PATH: "" } });
  for (const { code, stderr } of await Promise.all([version(), version(), version()])) assert.equal(code, 0, stderr);
  const cache = `${repo.home}/.cache/harness`;
  const [copy, ...others] = namesIn(cache);
  assert.deepEqual(others, []);

  repo.remove(`${cache}/${copy}/harness.js`);
  assert.equal((await version()).code, 0);
  assert.deepEqual(namesIn(cache), [copy]);
});

Deno.test("where the cache cannot be written it uses the temporary folder", async () => {
  const { repo, harness, env } = await alone();
  await using _ = repo;
  repo.write(`${repo.home}/.cache/harness`, "a file is in the way");
  const { code, stderr } = await repo.exec([harness, "--version"], { env });
  assert.deepEqual([code, stderr], [0, ""]);
  assert.deepEqual(namesIn(`${repo.base}/tmp`), ["harness-runtime-user"]);
});

Deno.test("a file that was cut short says so, and leaves nothing in the cache", async () => {
  const { repo, harness, env } = await alone();
  await using _ = repo;
  Deno.truncateSync(harness, 1e6);
  const { code, stderr } = await repo.exec([harness, "--version"], { env });
  assert.equal(code, 1);
  assert.match(stderr, /^error: Cannot unpack harness.*hint: .*copy this file anew/s);
  assert.deepEqual(namesIn(`${repo.home}/.cache/harness`), []);
});

Deno.test("its checksum is beside it", async () => {
  const digest = await crypto.subtle.digest("SHA-256", Deno.readFileSync(sourcePath("dist/harness")));
  assert.equal(Deno.readTextFileSync(sourcePath("dist/SHA256SUMS")), `${new Uint8Array(digest).toHex()}  harness\n`);
});
