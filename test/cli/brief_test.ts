import assert from "node:assert/strict";
import { readyRepo } from "../support/handoff.ts";
import { type Repo, testRepo } from "../support/repo.ts";

/** Every file of the project, of Git and of the user's home. */
const everything = (repo: Repo): Promise<string> =>
  repo.sh("find . ../home | sort; find . ../home -type f -exec cksum {} + | sort");

Deno.test("brief works outside any project or repository, and writes nothing", async () => {
  await using repo = await testRepo({ init: false, repository: false, files: { "AGENTS.md": "", "Makefile": "" } });
  const before = await everything(repo);
  await repo.transcript(`
    $ harness brief
    Root: [..]/repo
    Scope: .
    Git: no repository
    Task stores: none
    Instructions: AGENTS.md
    Spec: none
    Profile: generic ([..])
    All profiles: [..]
    Files of note: Makefile
    Active task: none
    $ harness brief --markdown
    # Brief

    - **Root:** [..]
    ...
    $ harness brief --markdown --json
    {"error":[..]
    [exit 2]
  `);
  assert.equal(await everything(repo), before);
});

Deno.test("brief tells of the active task, and leaves even the cache and a journal alone", async () => {
  await using repo = await readyRepo(["--layout", "v2"]);
  await repo.sh("rm -rf .harness-local/cache*; touch src/SPEC.md README.md .harness-local/journal.jsonl");
  const before = await everything(repo);
  const { scope, git, stores, layout, spec, active } = await repo.json("brief", "src");
  assert.deepEqual([scope, git.branch, git.dirty, stores, layout], ["src", "main", true, ["committed"], "v2"]);
  assert.deepEqual([spec.path, active.readiness, active.sync.status], ["src/SPEC.md", "not-ready", "needs-sync"]);
  assert.equal(await everything(repo), before);
});
