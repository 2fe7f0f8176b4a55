// Both ways to install the npm package, each from a copy of this checkout that has no node_modules and no dist.
import assert from "node:assert/strict";
import { sourcePath } from "../support/executable.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { expectMainJob } from "./main_job.ts";

// npm keeps the user's own registry and cache, and loses what an enclosing `npm run` has added.
const inherited = Object.entries(Deno.env.toObject()).filter(([name]) =>
  !/^npm_(package|lifecycle|config_(local_)?prefix|config_loglevel)/.test(name)
);
const PATH = (Deno.env.get("PATH") ?? "").split(":").filter((folder) => !folder.includes("node_modules")).join(":");
const env = { ...Object.fromEntries(inherited), PATH, npm_config_prefer_offline: "true" };

async function withSource(): Promise<Repo> {
  const repo = await testRepo({ init: false, repository: false });
  const list = ["-C", sourcePath("."), "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const { stdout } = await new Deno.Command("git", { args: list }).output();
  for (const path of new TextDecoder().decode(stdout).split("\0")) {
    if (path !== "" && repo.exists(sourcePath(path))) {
      repo.write(`../source/${path}`, Deno.readFileSync(sourcePath(path)));
    }
  }
  return repo;
}

async function expectInstalls(repo: Repo, spec: string): Promise<void> {
  await repo.sh(`npm install -g --prefix '${repo.base}/prefix' '${spec}'`, { env, cwd: ".." });
  repo.remove("../source");
  assert.match(repo.read("../prefix/bin/harness"), /^#!\/bin\/sh\n/);
  await expectMainJob(repo, `${repo.base}/prefix/bin/harness`, { PATH });
}

Deno.test("the tarball of npm pack installs and does the main job, and holds no executable", async () => {
  await using repo = await withSource();
  repo.writeAll({ "../source/dist/harness": "large", "../source/dist/release/harness-linux-x64": "large" });
  const name = await repo.sh("npm pack --silent --pack-destination ..", { env, cwd: "../source" });
  const packed = (await repo.sh(`tar -tzf ../${name}`)).split("\n");
  assert.deepEqual(
    packed.filter((path) => !/^package\/(bin\/.*|schemas\/contract\.schema\.json|dist\/[\w-]+\.js|[^/]+)$/.test(path)),
    [],
  );
  await expectInstalls(repo, `${repo.base}/${name}`);
});

Deno.test("a global install from a git URL builds itself and does the main job", async () => {
  await using repo = await withSource();
  await repo.sh("git init -q; git add -A; git commit -qm Source", { cwd: "../source" });
  await expectInstalls(repo, `git+file://${repo.base}/source`);
});
