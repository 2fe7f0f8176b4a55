import assert from "node:assert/strict";
import { testRepo } from "../support/repo.ts";

const bare = () => testRepo({ init: false, files: { "api/a.ts": "" } });

Deno.test("a spec goes from a local draft to SPEC.md, and overwrites nothing", async () => {
  await using repo = await bare();
  await repo.transcript(`
    $ harness spec status
    There is no spec here.
    next: harness spec init
    $ harness spec outline
    ! error: There is no spec here
    ! hint: harness spec init
    [exit 1]
    $ harness spec promote
    ! error: There is no draft to promote
    ! hint: harness spec init
    [exit 1]
    $ harness spec init --dry-run; git status --short --ignored
    Would create the local draft .harness-local/SPEC.md
    $ harness spec init --local; git status --short
    Created the local draft .harness-local/SPEC.md
    next: [..]
    $ printf '# Mine\\n~~~\\n# code\\n~~~\\n## **Rules**\\n' > .harness-local/SPEC.md; harness spec init
    Spec: .harness-local/SPEC.md (local draft)
    It exists already, so nothing was written.
    $ harness spec outline
    Spec: .harness-local/SPEC.md (local draft)
    1: # Mine
    5: ## Rules
    $ harness spec promote --dry-run; git status --short
    Would copy .harness-local/SPEC.md to SPEC.md:

    # Mine
    ...
    ## **Rules**
    $ harness spec promote; cmp SPEC.md .harness-local/SPEC.md; git status --short
    Copied .harness-local/SPEC.md to SPEC.md, which is now the spec. It is not committed yet.
    ?? SPEC.md
    $ echo '# Edited' > SPEC.md; harness spec promote
    ! error: SPEC.md exists already, and is never overwritten
    ! hint: [..]
    [exit 1]
    $ harness spec outline
    Spec: SPEC.md
    It wins over the local draft, .harness-local/SPEC.md
    1: # Edited
  `);
});

Deno.test("the nearest SPEC.md wins, up to the top of the repository", async () => {
  await using repo = await bare();
  const found = async (target: string) => (await repo.json("spec", "status", target)).path;
  repo.write("../SPEC.md", "# Not ours\n");
  assert.equal(await found("api"), null);
  repo.writeAll({ "SPEC.md": "# Top\n", "api/SPEC.md": "# API\n", "app/a.ts": "" });
  assert.deepEqual([await found("."), await found("api")], ["SPEC.md", "api/SPEC.md"]);
  await repo.ok("init", "app");
  assert.equal(await found("app"), "../SPEC.md");
});

Deno.test("with --no-local-files the draft is kept outside the repository", async () => {
  await using repo = await bare();
  const { path } = await repo.json("spec", "init", "--no-local-files");
  assert(path.startsWith(`${repo.env.XDG_STATE_HOME}/`), path);
  assert.equal(await repo.git("status", "--short", "--ignored"), "");
  await repo.ok("spec", "promote");
  assert.equal(repo.read("SPEC.md"), repo.read(path));
  assert.equal(await repo.git("status", "--short", "--ignored"), "?? SPEC.md");
});
