// `deno compile` with this Deno in place of the base runtime. That checks flags and modules; the result cannot run.
import assert from "node:assert/strict";
import { sourcePath } from "../support/executable.ts";
import { type Repo, testRepo } from "../support/repo.ts";

async function checkout(): Promise<Repo> {
  const repo = await testRepo({ init: false, repository: false });
  await repo.sh(`cd '${sourcePath(".")}'; cp -R bin scripts src '${repo.root}'`);
  await repo.sh(`mkdir dist; cp '${sourcePath("dist")}'/*.js dist`);
  return repo;
}

const compile = (repo: Repo, baseRuntime: string, ...args: Array<string>) =>
  repo.exec([Deno.execPath(), "run", "-A", "scripts/compile.ts", ...args], { env: { DENORT_BIN: baseRuntime } });

const target = `${Deno.build.os === "darwin" ? "macos" : "linux"}-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}`;

Deno.test("deno compile takes the flags and every chunk, and the checksum is right", async () => {
  await using repo = await checkout();
  const { code, stderr } = await compile(repo, Deno.execPath(), "--target", target);
  assert.equal(code, 0, stderr);
  assert.equal(await repo.sh("shasum -a 256 -c SHA256SUMS", { cwd: "dist/release" }), `harness-${target}: OK`);

  const binary = new TextDecoder("latin1").decode(Deno.readFileSync(repo.path(`dist/release/harness-${target}`)));
  const chunks = [...Deno.readDirSync(repo.path("dist"))].filter(({ isFile }) => isFile);
  assert(chunks.length > 3);
  // This is how the embedded file system lists a file.
  assert.deepEqual(chunks.filter(({ name }) => !binary.includes(`"n":"${name}"`)), []);
});

Deno.test("without a base runtime, the error names --offline", async () => {
  await using repo = await checkout();
  const { code, stderr } = await compile(repo, repo.path("absent"), "--target", target);
  assert.equal(code, 1);
  assert.match(stderr, /hint: .*npm run compile -- --offline\n$/);
  assert.match(
    (await compile(repo, repo.path("absent"), "--target", "amiga")).stderr,
    /^error: Unknown target "amiga"/,
  );
});
