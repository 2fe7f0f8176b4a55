// Set-ups that are not plain: system Git must get them right, and the built-in one must refuse them.
import assert from "node:assert/strict";
import * as Effect from "effect/Effect";
import { failureOf, run, testOn } from "./sandbox.ts";

interface Setup {
  readonly script: string;
  /** What the refusal must mention. */
  readonly reason: RegExp;
  /** Where the project is afterwards, beside the first repository. */
  readonly project?: string;
  /** A script that must succeed after the commit. */
  readonly check?: string;
}

const RECHECKOUT = "rm ledger.md task/plan.md; git checkout -q .";
const SPARSE = "mkdir -p task/far; echo >task/far/file; git add .; git commit -qm far; git sparse-checkout set";

const SETUPS: Record<string, Setup> = {
  "a linked worktree": {
    script: "git worktree add -q ../linked",
    project: "linked",
    reason: /linked worktree/,
    check: "test $(git rev-list --count main) = 1",
  },
  "SHA-256": {
    script: "rm -rf .git; git init -q --object-format=sha256; git add .; git commit -qm first",
    reason: /SHA-256/,
  },
  "a split index": { script: "git update-index --split-index", reason: /split index/, check: "ls .git/sharedindex.*" },
  "index version 4": { script: "git update-index --index-version 4", reason: /index version 4/ },
  "a skip-worktree file": { script: "git update-index --skip-worktree task/plan.md; rm task/plan.md", reason: /skip/ },
  "a sparse checkout": { script: `${SPARSE} --no-cone '/*' '!/task/far'`, reason: /sparse/ },
  "a sparse index, outside its cone": { script: `${SPARSE} --cone --sparse-index elsewhere`, reason: /sparse/ },
  "autocrlf": {
    script: `git config core.autocrlf true; ${RECHECKOUT}`,
    reason: /autocrlf/,
    check: "git ls-files --eol ledger.md task/new | grep -c ^i/lf | grep 2",
  },
  "CRLF committed before text=auto": {
    script:
      `printf 'a\\r\\n' | tee ledger.md >task/plan.md; git commit -qam crlf; echo '* text=auto' >.git/info/attributes`,
    reason: /"text" attribute/,
    check: "git ls-files --eol ledger.md task/plan.md | grep -c ^i/crlf | grep 2",
  },
  "a filter": {
    script: `
      git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'
      printf 'ledger.md filter=rot\\nnew filter=rot\\n' >.gitattributes; git add .; git add --renormalize .
      git commit -qm rot`,
    reason: /"filter" attribute/,
    check: "git show HEAD:ledger.md | grep ebj; git show HEAD:task/new | grep arj",
  },
  "signing": {
    script: `
      ssh-keygen -q -t ed25519 -N '' -f ~/key; git config gpg.format ssh; git config user.signingKey ~/key
      git config commit.gpgSign yes`,
    reason: /signing/,
    check: "git cat-file commit HEAD | grep ^gpgsig",
  },
  "a submodule": {
    script: "git clone -q . task/sub; git add task/sub; git commit -qm sub",
    reason: /submodule task\/sub/,
  },
  "borrowed objects": { script: "git clone -q --shared . ../clone", project: "clone", reason: /borrowed/ },
};

for (const [name, { script, reason, project = "repo", check = "" }] of Object.entries(SETUPS)) {
  testOn("system", `commits with ${name}`, async (box) => {
    await box.sh(script);
    box.root = `${box.base}/${project}`;
    box.write("task/new", "new\r\n");
    await box.commit({ shared: [box.append("ledger.md", "row")] });
    assert.deepEqual(await box.outcome(), { committed: ["M ledger.md", "A task/new"], left: [] });

    box.append("ledger.md", "mine");
    await box.commit({ shared: [box.append("ledger.md", "last")] });
    assert.deepEqual(await run(box.git.status), [{ path: "ledger.md", index: " ", worktree: "M" }]);
    assert.equal(await box.sh("git show --format= --numstat; git diff --numstat"), "1\t0\tledger.md\n1\t0\tledger.md");
    await box.sh(check);
  });

  testOn("isomorphic", `refuses ${name}`, async (box) => {
    await box.sh(script);
    box.root = `${box.base}/${project}`;
    const { git } = box;
    for (const call of [git.status, git.committability, git.prepare({ message: "m", paths: ["."], shared: [] })]) {
      const { code, message } = await failureOf<unknown>(call);
      assert.equal(code, "git-unsupported");
      assert.match(message, reason);
    }
  });
}

testOn("system", "a filter that runs Git itself gets its answers at once", async (box) => {
  await box.sh(`
    echo 'new filter=noting' >.gitattributes; echo a >task/new; git add .; git commit -qm filtered; echo b >task/new
    git config filter.noting.clean 'echo "flush $GIT_FLUSH" >>~/noted; cat'`);
  await run(box.git.status);
  await box.commit();
  assert.equal(await box.sh("sort -u ~/noted"), "flush");
});

testOn("isomorphic", "refuses a reftable", async (box) => {
  await box.sh("git config extensions.refStorage reftable");
  assert.match((await failureOf(box.git.status)).message, /reftable/);
});

testOn("isomorphic", "refuses attributes from an untracked file", async (box) => {
  box.write("task/.gitattributes", "*.md eol=crlf\n");
  assert.match((await failureOf(box.git.prepare({ message: "m", paths: ["task"], shared: [] }))).message, /"eol"/);
});

testOn("system", "dubious ownership is an error that says what to run", async (box) => {
  await box.sh("cat ~/.gitconfig >>.git/config; rm ~/.gitconfig");
  box.env.GIT_TEST_ASSUME_DIFFERENT_OWNER = "1";
  for (const call of [box.git.status, box.git.committability]) {
    const { message, hint } = await failureOf<unknown>(call);
    assert.match(message, /dubious ownership/);
    assert.match(hint, /git config --global --add safe.directory/);
  }
});

testOn("system", "status and tracked start at once, and empty batches start nothing", async (box) => {
  await box.sh(
    `mkdir ../bin; printf '#!/bin/sh\\necho >>"$HOME/calls"\\n' >../bin/git; chmod +x ../bin/git; : >~/calls`,
  );
  box.env.PATH = `${box.base}/bin`;
  const { git } = box;
  const calls = () => Deno.statSync(`${box.env.HOME}/calls`).size;
  await run(Effect.all([git.locate([]), git.summarize([]), git.filesAt([]), git.tracked([])]));
  assert.equal(calls(), 0);

  const running = [run(git.status), run(git.tracked(["."]))];
  for (const deadline = Date.now() + 5000; calls() < 2 && Date.now() < deadline;); // Never yields.
  assert.equal(calls(), 2);
  await Promise.all(running);
});
