import assert from "node:assert/strict";
import { contract, run } from "./sandbox.ts";

contract("a commit holds the request and nothing else", async (box) => {
  await box.sh(`
    echo '*.log' >.git/info/exclude; echo staged >code.txt; git add code.txt; echo dirty >code.txt; echo >stray
    cd task; rm plan.md; mkdir 深 a; touch '深/é b.md' a/b a.b a-b a0 😀 ～ run.log; echo >run; chmod +x run; ln -s run link`);
  const message = "  subject \n\n\n# not a comment\n";
  await box.commit({ message, paths: ["task", "task/run.log", "absent", "*.txt"] });
  assert.deepEqual(await box.outcome(), {
    committed: ["A a-b", "A a.b", "A a/b", "A a0", "A link", "D plan.md", "A run", "A 深/é b.md", "A ～", "A 😀"]
      .map((change) => change.replace(" ", " task/")),
    left: ["MM code.txt", "?? stray"],
  });
  assert.equal(await box.sh("git ls-tree HEAD task/link task/run | cut -c1-6"), "120000\n100755");
  assert.equal(await box.sh("git cat-file commit HEAD | sed 1,5d; echo ."), `${message}.`);
  assert.match(await box.sh("git reflog -1 --format=%gs"), /^harness: +subject/);
});

contract("prepare changes no ref or index, and gives nothing for no change", async (box) => {
  for (const paths of [[], ["task"], ["absent"]]) {
    assert.equal(await run(box.git.prepare({ message: "m", paths, shared: [] })), undefined);
  }
  box.write("task/new", "");
  const state = "cksum .git/index .git/refs/heads/main; ls .git";
  const before = await box.sh(state);
  await box.prepare();
  assert.equal(await box.sh(state), before);
});

contract("files become folders, folders become files, and empty folders go", async (box) => {
  await box.sh("rm -r code.txt task; mkdir code.txt; echo >code.txt/in; echo >task");
  await box.commit({ paths: ["task", "code.txt"] });
  assert.deepEqual(await box.outcome(), {
    committed: ["D code.txt", "A code.txt/in", "A task", "D task/plan.md"],
    left: [],
  });
  await box.sh("git rm -qr task; rm -r code.txt ledger.md");
  await box.commit({ paths: ["."] });
  assert.equal(await box.sh("git ls-tree HEAD; git status --porcelain"), "");
});

contract("a sibling whose name is not UTF-8 survives", async (box) => {
  await box.sh(`
    git update-index --add --cacheinfo "100644,$(git rev-parse HEAD:code.txt),$(printf 'caf\\351')"
    git commit -qm latin; echo >task/new`);
  await box.commit();
  assert.equal(await box.sh("git diff --name-only HEAD^ HEAD; git diff --cached --name-only"), "task/new");
});

contract("an edit that only the index's age gives away is still seen afterwards", async (box) => {
  await box.sh(`
    git config core.trustCtime false; touch -d 2020-01-01 code.txt; git add code.txt
    echo CODE >code.txt; touch -d 2020-01-01 code.txt .git/index; echo >task/new`);
  await box.commit();
  assert.deepEqual((await box.outcome()).left, [" M code.txt"]);
  assert.equal((await run(box.git.status)).length, 1);
});

contract("a detached HEAD and packed refs", async (box) => {
  await box.sh("git pack-refs --all; echo >task/a");
  await box.commit();
  await box.sh("git checkout -q --detach; echo >task/b");
  assert.equal((await box.commit()).ref, "HEAD");
  assert.equal(await box.sh("git rev-list --count main; git rev-list --count HEAD"), "2\n3");
});

contract("core.fileMode=false keeps the recorded modes", async (box) => {
  await box.sh(`
    git config core.fileMode false; git update-index --chmod=+x task/plan.md; git commit -qm mode
    echo x >>task/plan.md; echo >task/new; chmod +x task/new`);
  await box.commit();
  assert.equal(await box.sh("git ls-tree HEAD task/ | cut -c1-6"), "100644\n100755");
});

contract("no hook runs, and a hook's variables redirect nothing", async (box) => {
  await box.sh(`
    git init -q ../other; mkdir -p .git/hooks; echo >task/new
    for hook in pre-commit commit-msg post-commit reference-transaction post-index-change monitor; do
      printf '#!/bin/sh\\ntouch ~/ran\\n' >.git/hooks/$hook; chmod +x .git/hooks/$hook
    done; git config core.fsmonitor .git/hooks/monitor`);
  const other = `${box.base}/other`;
  Object.assign(box.env, { GIT_DIR: `${other}/.git`, GIT_WORK_TREE: other, GIT_INDEX_FILE: `${other}/index` });
  await run(box.git.status);
  const commit = await box.prepare();
  await run(box.git.publish(commit));
  assert.equal(await box.sh("ls ~; ls ../other"), "");
  assert.deepEqual(await box.outcome(), { committed: ["A task/new"], left: [] });
});

const VERSIONS = "git show HEAD:ledger.md; echo /; git show :ledger.md; echo /; cat ledger.md";

for (
  const [name, script, expected] of [
    ["clean", "", "top rows + / top rows + / top rows +"],
    ["with unstaged edits", "echo mine >ledger.md", "top rows + / top rows + / mine +"],
    ["with staged edits", "echo mine >ledger.md; git add .", "top rows + / mine + / mine +"],
    ["with both", "echo one >ledger.md; git add .; echo two >ledger.md", "top rows + / one + / two +"],
    ["untracked", "git rm -q --cached ledger.md; git commit -qm rm", "+ / + / top rows +"],
    ["new", "git rm -q ledger.md; git commit -qm rm", "+ / + / +"],
  ] as const
) {
  contract(`a shared file, ${name}, gets only the tool's edit committed`, async (box) => {
    await box.sh(script);
    await box.commit({ paths: ["."], shared: [box.append("ledger.md", "+")] });
    assert.equal((await box.sh(VERSIONS)).replaceAll("\n", " "), expected);
  });
}

contract("a shared file is left alone if it is ignored or the edit declines", async (box) => {
  await box.sh("echo private.md >.git/info/exclude; echo mine >ledger.md; echo >task/new");
  await box.commit({
    shared: [box.append("private.md", "+"), { ...box.append("ledger.md", "+"), edit: () => undefined }],
  });
  assert.deepEqual(await box.outcome(), { committed: ["A task/new"], left: [" M ledger.md"] });
});

contract("a commit can build on an unpublished one", async (box) => {
  await box.sh("echo one >ledger.md; git add .; echo two >ledger.md; echo >task/a; echo >task/brief");
  const after = await box.prepare({ shared: [box.append("ledger.md", "1")] });
  await box.sh("rm task/brief; echo >task/b");
  await box.commit({ after, shared: [box.append("ledger.md", "2")] });
  assert.equal(await box.sh("git rev-parse HEAD^"), after.sha);
  assert.deepEqual(await box.outcome(), {
    committed: ["M ledger.md", "A task/b", "D task/brief"],
    left: ["MM ledger.md"],
  });
  assert.equal((await box.sh(VERSIONS)).replaceAll("\n", " "), "top rows 1 2 / one 1 2 / two 1 2");
});

contract("more paths than fit on a command line", async (box) => {
  const folder = `task/${"long-name/".repeat(80)}`;
  const paths = Array.from({ length: 150 }, (_, n) => folder + n);
  for (const path of paths) box.write(path, "");
  await box.commit({ paths });
  const { committed, left } = await box.outcome();
  assert.deepEqual([committed.length, left], [150, []]);
});
