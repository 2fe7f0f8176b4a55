import assert from "node:assert/strict";
import { type Json, type Repo, testRepo } from "../support/repo.ts";

async function twoModules(gitOnPath: boolean): Promise<Repo> {
  const files = { "src/auth/a.ts": "", "src/pay/p.ts": "", "package.json": "{}", "NOTES.txt": "" };
  const repo = await testRepo({ files, gitOnPath, init: ["--layout", "v2", "--capabilities", "subagent-worker"] });
  for (const key of ["auth", "pay"]) {
    const paths = ["--scope", `src/${key}`, "--shared", "package.json"];
    await repo.ok("module", "register", key, "--title", key, "--prefix", key, ...paths);
  }
  return repo;
}

const found = (diagnostics: Json): Array<string> => diagnostics.map(({ code, file }: Json) => `${code} ${file}`);

for (const gitOnPath of [true, false]) {
  Deno.test(`module check holds a branch's own changes against the scopes (git on PATH: ${gitOnPath})`, async () => {
    await using repo = await twoModules(gitOnPath);
    await repo.sh(`
      git switch -qc codex/pay; echo 1 > package.json; git commit -qam pay
      git switch -qc codex/auth main; echo 1 > NOTES.txt; git commit -qam stray; git revert --no-edit HEAD
      git switch -q main; echo 1 > from_main.txt; git add .; git commit -qm later
      git switch -q codex/auth; git merge -q --no-edit main
      git mv src/pay/p.ts src/auth/é.ts; echo 2 > package.json; git commit -qam work
      git switch -q main; echo 2 > from_main.txt; git commit -qam "later still"
    `);
    const { status, modules, failures, warnings } = await repo.json("module", "check", "auth");
    assert.deepEqual(modules[0].changed, ["package.json", "src/auth/é.ts", "src/pay/p.ts"]);
    assert.deepEqual(
      [status, found(failures), found(warnings)],
      ["fail", ["module-in-other-scope src/pay/p.ts"], ["module-collision package.json"]],
    );
    assert.equal((await repo.run("module", "check", "pay")).code, 0);
    assert.equal((await repo.run("module", "check", "pay", "--strict")).code, 1);
    assert.equal((await repo.json("module", "check", "pay", "--branch", "main~1")).error.code, "branch-not-found");
    assert.equal((await repo.json("module", "check", "--base", "nowhere")).error.code, "base-not-found");

    await repo.sh("git worktree add -q ../pay codex/pay; touch ../pay/stray.txt");
    for (const branch of ["codex/pay", "../pay"]) {
      const dirty = await repo.json("module", "check", "pay", "--branch", branch);
      assert.deepEqual(found(dirty.failures), gitOnPath ? ["module-out-of-scope stray.txt"] : []);
      assert.equal(found(dirty.warnings).join().includes("module-worktree-unread"), !gitOnPath);
    }
  });
}

Deno.test("a worker hands over only committed work within its scope, and the coordinator takes it", async () => {
  await using repo = await twoModules(true);
  await repo.sh(`
    git worktree add -q ../auth -b codex/auth; cd ../auth
    harness start login --module auth; echo 1 > src/auth/a.ts; echo 1 > NOTES.txt
  `);
  await repo.transcript(
    `
    $ harness module handoff
    ! error: A handoff names a commit, and these are not in one: NOTES.txt, src/auth/a.ts
    ! hint: Commit them, or remove them.
    [exit 1]
    $ git commit -qam work && harness module handoff
    ! error: This branch changed what is not auth's: NOTES.txt
    ! hint: [..]
    [exit 1]
    $ git checkout -q main NOTES.txt && git commit -qm back && harness module handoff --message "Retries once"
    Handed over MODULES/auth/[..].
    Committed [..].
    next: harness module handoff MODULES/auth/[..] --accept  # for the coordinator, after merging
  `,
    { cwd: "../auth" },
  );
  const work = await repo.git("rev-parse", "codex/auth~1");
  await repo.transcript(`
    $ harness module check
    auth: 1 path changed on codex/auth
    Module check passed: 1 of 2 modules compared with main
    $ git merge -q codex/auth && harness module handoff login
    ! error: A worker hands over a branch, and this is main itself
    ! hint: [..]
    [exit 1]
  `);
  const { handoffs: [id] } = await repo.json("module", "inspect", "auth");
  assert.equal((await repo.json("status")).handoffs.length, 1);
  const { task } = await repo.json("module", "handoff", id, "--accept");
  assert(
    repo.read(`${task.path.slice(7)}/progress.md`).includes(
      `status: synced\n- Branch: codex/auth\n- Commit SHA: ${work}`,
    ),
  );
  assert.deepEqual((await repo.json("status")).handoffs, []);
  assert.equal((await repo.json("module", "handoff", id, "--accept")).error.code, "no-handoff");
});
