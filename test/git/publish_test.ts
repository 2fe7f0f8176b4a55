import assert from "node:assert/strict";
import { contract, failureOf, PUBLISHED, run, Sandbox, testOn } from "./sandbox.ts";
import { makeGit } from "../../src/layers/git/live.ts";

const sourceOf = (path: string) => JSON.stringify(import.meta.resolve(`../../src/layers/git/${path}`));

/** Runs code in a process group of its own, which can be killed or denied things. */
function child(code: string, wrapper: ReadonlyArray<string> = []): Deno.ChildProcess {
  const [program = "", ...args] = [...wrapper, Deno.execPath(), "eval", code];
  const env = { NO_COLOR: "1" };
  return new Deno.Command(program, { args, env, cwd: import.meta.dirname, stdout: "piped", detached: true }).spawn();
}

contract("publishing is safe to repeat, even after later commits", async (box) => {
  box.write("task/plan.md", "ours");
  const commit = await box.commit();
  for (const script of ["", "echo later >task/plan.md; git commit -qam later"]) {
    await box.sh(script);
    assert.deepEqual(await run(box.git.publish(commit)), PUBLISHED);
    assert.deepEqual((await box.outcome()).left, []);
  }
  assert.equal(await box.sh("git log --format=%s"), "later\nchange\nfirst");
});

for (
  const [name, before, after] of [
    ["the branch has moved", "", "git commit -q --allow-empty -m theirs"],
    ["someone else made the first commit", "git update-ref -d HEAD", "git commit -qm theirs"],
    ["a detached HEAD has joined a branch", "git checkout -q --detach", "git checkout -q main"],
    ["the commit was pruned", "", "git prune"],
  ] as const
) {
  contract(`neither ref nor index moves when ${name}`, async (box) => {
    await box.sh(`echo >task/new; ${before}`);
    const commit = await box.prepare();
    const state = "cat .git/HEAD .git/refs/heads/main; git ls-files --stage; find .git -name '*.lock'";
    const expected = await box.sh(`${after}\n${state}`);
    assert.equal((await run(box.git.publish(commit))).stands, false);
    assert.equal(await box.sh(state), expected);
  });
}

for (const lock of ["refs/heads/main", "index"]) {
  contract(`a lock on ${lock} that is soon released is waited for`, async (box) => {
    box.write("task/new", "");
    const commit = await box.prepare();
    box.write(`.git/${lock}.lock`, "");
    const waiting = box.sh(`sleep 0.1; git log --format=%s; rm .git/${lock}.lock`);
    assert.deepEqual(await Promise.all([run(box.git.publish(commit)), waiting]), [PUBLISHED, "first"]);
    assert.deepEqual(await box.outcome(), { committed: ["A task/new"], left: [] });
  });
}

contract("a ref that stays locked leaves the index as it was, and unlocked", async (box) => {
  box.write("task/new", "");
  const commit = await box.prepare();
  box.write(".git/refs/heads/main.lock", "");
  assert.equal((await failureOf(box.git.publish(commit))).code, "git-busy");
  assert.equal(await box.sh("git status -s; find .git -name '*.lock'"), "?? task/new\n.git/refs/heads/main.lock");
});

testOn("system", "nobody can commit the old index while the ref moves", async (box) => {
  box.write("task/new", "");
  const commit = await box.prepare();
  await box.sh(`
    mkdir ../bin; cat >../bin/git <<EOF
#!/bin/sh
$(command -v git) "\\$@" || exit
case "\\$*" in *update-ref*) $(command -v sleep) 0.5; $(command -v git) commit -qm theirs 2>~/refusal || :;; esac
EOF
    chmod +x ../bin/git`);
  assert.deepEqual(await run(makeGit(box.root, { ...box.env, PATH: `${box.base}/bin` }).publish(commit)), PUBLISHED);
  assert.match(await box.sh("cat ~/refusal"), /index\.lock/);
  assert.deepEqual(await box.outcome(), { committed: ["A task/new"], left: [] });
});

Deno.test("both layers name a lock that stays, and leave it there", async () => {
  await Promise.all((["system", "isomorphic"] as const).map(async (layer) => {
    using box = new Sandbox(layer);
    await box.sh("git init -q; mkdir task; echo >task/new");
    const commit = await box.prepare();
    box.write(".git/index.lock", "theirs");
    for (const failure of await Promise.all([failureOf(box.git.committability), failureOf(box.git.publish(commit))])) {
      assert.equal(failure.code, "git-busy");
      assert(failure.hint.includes(`${box.root}/.git/index.lock`), failure.hint);
    }
    assert.equal(await box.sh("cat .git/index.lock; git rev-list --all"), "theirs");
  }));
});

testOn("isomorphic", "its own lock is respected while the holder lives, and cleared after kill -9", async (box) => {
  const holder = child(`
    import { replaceLocked } from ${sourceOf("isomorphic/lock_files.ts")};
    await replaceLocked(${JSON.stringify(`${box.root}/.git`)}, "index", () => {
      console.log("held");
      return new Promise((resume) => setTimeout(resume, 30_000));
    });`);
  const output = holder.stdout.getReader();
  await output.read();
  box.write("task/new", "");
  const committing = box.commit();
  try {
    assert.equal(await box.sh("sleep 0.2; ls .git/index.lock; git rev-list --count HEAD"), ".git/index.lock\n1");
  } finally {
    holder.kill("SIGKILL");
    await Promise.all([holder.status, output.cancel(), committing]);
  }
  assert.deepEqual(await box.outcome(), { committed: ["A task/new"], left: [] });
});

testOn("system", "Git finishes its step when our whole process group is killed", async (box) => {
  box.write("task/new", "");
  const commit = await box.prepare();
  // This git kills its caller's group and then does the work, which it can only if it is outside that group.
  await box.sh(`
    mkdir ../bin; cat >../bin/git <<EOF
#!/bin/sh
echo >>~/started; case "\\$*" in *update-ref*) kill -9 -\\$PPID;; esac; $(command -v git) "\\$@"; echo >>~/finished
EOF
    chmod +x ../bin/git; : >~/finished`);
  const { signal } = await child(`
    import * as Effect from "effect/Effect";
    import { makeGit } from ${sourceOf("live.ts")};
    const git = makeGit(${JSON.stringify(box.root)}, ${JSON.stringify({ ...box.env, PATH: `${box.base}/bin` })});
    await Effect.runPromise(git.publish(${JSON.stringify(commit)}));`).output();
  assert.equal(signal, "SIGKILL");
  await box.sh("for _ in $(seq 100); do sleep 0.1; cmp -s ~/started ~/finished && exit; done; false");
  assert.equal(await box.sh("git rev-parse HEAD; find .git -name '*.lock'"), commit.sha);
  assert.deepEqual(await run(box.git.publish(commit)), PUBLISHED);
  assert.deepEqual(await box.outcome(), { committed: ["A task/new"], left: [] });
});

const DIVERGED = `
  git checkout -qb side; echo side >code.txt; git commit -qam side; echo >more; git add more; git commit -qm more
  git checkout -q main; echo main >code.txt; git commit -qam main`;

contract("an unfinished command is refused, with the way out", async (box) => {
  await box.sh(DIVERGED);
  for (
    const [start, command] of [
      ["git merge side", "merge"],
      ["git rebase side", "rebase"],
      ["git rebase --apply side", "rebase"],
      ["git cherry-pick side^", "cherry-pick"],
      ["git revert side^", "revert"],
      ["git format-patch -1 --stdout side^ | git am", "am"],
      ["git cherry-pick main..side || git commit -qam resolved", "cherry-pick"],
    ]
  ) {
    await box.sh(`${start} || true`);
    const { code, hint } = await failureOf(box.git.committability);
    assert.deepEqual([code, hint], ["git-busy", `Finish it with: git ${command} --continue (or --abort)`]);
    await box.sh(`git ${command} --abort`);
  }
  assert.equal(await run(box.git.committability), "ready");
});

contract("a conflict that no command owns is refused in the commit's paths, and kept elsewhere", async (box) => {
  await box.sh("echo a >code.txt; git stash -q; echo b >code.txt; git commit -qam b; git stash pop || true");
  box.write("task/new", "");
  for (
    const request of [{ paths: ["task", "code.txt"], shared: [] }, {
      paths: ["task"],
      shared: [{ path: "code.txt", before: "", edit: () => "" }],
    }]
  ) {
    assert.match((await failureOf(box.git.prepare({ message: "change", ...request }))).hint, /git add -- "code.txt"/);
  }
  const stages = await box.sh("git ls-files --unmerged");
  await box.commit();
  assert.deepEqual([await box.sh("git ls-files --unmerged"), (await box.outcome()).committed], [stages, [
    "A task/new",
  ]]);
  assert.deepEqual(await run(box.git.status), [{ path: "code.txt", index: "U", worktree: "U" }]);
  assert.deepEqual(await run(box.git.tracked(["code.txt"])), ["code.txt"]);
});

contract("a read-only .git is reported, and can still be read", async (box) => {
  const code = `
    import * as Effect from "effect/Effect";
    import { makeGit } from ${sourceOf("live.ts")};
    const git = makeGit(${JSON.stringify(box.root)}, ${JSON.stringify(box.env)});
    console.log(await Effect.runPromise(git.committability), (await Effect.runPromise(git.status)).length);`;
  // Root writes through permission bits, unless it gives up the capability to.
  const asUser = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];
  await box.sh("echo >new; chmod -R a-w .git");
  const { stdout } = await child(code, asUser).output().finally(() => box.sh("chmod -R u+w .git"));
  assert.equal(new TextDecoder().decode(stdout), "read-only-git 1\n");
});
