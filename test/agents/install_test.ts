import assert from "node:assert/strict";
import { testRepo } from "../support/repo.ts";

Deno.test("agents are installed, examined and uninstalled, and the project is as it was", async () => {
  await using repo = await testRepo({ files: { ".claude/settings.json": "{}\n" } });
  const before = await repo.git("rev-parse", "HEAD^{tree}");
  repo.write(".cursor/mcp.json", '{\n  "mcpServers": {\n');
  await repo.transcript(`
    $ harness agent install cursor
    ! error: .cursor/mcp.json:3: This is not JSON that the agent can read: close brace expected
    ! hint: Correct the JSON.
    [exit 1]
    $ rm .cursor/mcp.json && rmdir .cursor && harness agent install codex --dry-run
    would-create .agents/skills/coding-agent-harness/SKILL.md
    would-update AGENTS.md
    would-create .codex/hooks.json
    would-create .codex/config.toml
    Dry run: nothing was written.
    $ git status --short
    $ harness agent doctor
    No agent is set up here.
    fix: harness agent install <claude|codex|gemini|cursor>
    harness is on PATH.
    [exit 1]
  `);
  for (const agent of ["claude", "codex"]) await repo.ok("agent", "install", agent);
  assert.equal(await repo.git("status", "--short"), "");
  assert.equal((await repo.exec(["git", "grep", "-F", repo.base])).code, 1);
  assert.equal((await repo.json("agent", "doctor")).status, "pass");
  assert.equal((await repo.json("templates", "audit")).summary.reportOnly, 0);
  const offPath = await repo.runWith({ env: { PATH: repo.home } }, "agent", "doctor", "codex");
  assert.deepEqual([offPath.code, /not on PATH/.test(offPath.stdout)], [1, true]);

  await repo.transcript(`
    $ harness agent install claude
    Nothing to do: claude is set up.
    $ harness agent uninstall codex
    ...
    kept the instructions in AGENTS.md: still used by claude
    Committed [..].
    $ harness agent doctor codex
    codex:
      missing skill (.agents/skills/coding-agent-harness/SKILL.md)
      current instructions (AGENTS.md)
    ...
    fix: harness agent install codex
    harness is on PATH.
    [exit 1]
  `);
  await repo.ok("agent", "uninstall", "claude");
  assert.equal(await repo.git("rev-parse", "HEAD^{tree}"), before);
  assert.deepEqual([".agents", ".codex", ".claude/skills"].filter((path) => repo.exists(path)), []);
});

Deno.test("links stay links, uncommitted settings stay uncommitted, and the block outlives a new template", async () => {
  await using repo = await testRepo();
  await repo.sh("ln -sf AGENTS.md CLAUDE.md; mkdir -p .claude .agents/skills; ln -s ../.agents/skills .claude/skills");
  await repo.commit();
  const head = await repo.git("rev-parse", "HEAD");
  repo.write(".mcp.json", '{"mcpServers":{"private":{"env":{"TOKEN":"mine"}}}}');
  assert.match(await repo.ok("agent", "install", "claude"), /Not committed: .* in \.mcp\.json/);
  assert.equal(await repo.git("rev-parse", "HEAD"), head);
  await repo.sh("test -L CLAUDE.md; test -f .agents/skills/coding-agent-harness/SKILL.md");
  await repo.ok("add-capability", "module-parallel");
  assert.match(repo.read("CLAUDE.md"), /module-parallel-standard[^]*harness:begin/);

  await repo.sh("mkdir ../elsewhere; ln -s ../elsewhere .cursor");
  assert.match((await repo.json("agent", "install", "cursor")).error.message, /\.cursor is a symbolic link/);
  assert.equal(await repo.sh("ls ../elsewhere"), "");
});
