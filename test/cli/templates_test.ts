import assert from "node:assert/strict";
import { CAPABILITY_NAMES } from "../../src/domain/project/capabilities.ts";
import { layoutV1, layoutV2, projectionsFile } from "../../src/domain/project/layout.ts";
import { contentHash } from "../../src/domain/project/projections.ts";
import { type Repo, testRepo } from "../support/repo.ts";

const linksIn = (repo: Repo): Array<string> => repo.read("AGENTS.md").match(/(?<=\]\()[^)]+/g) ?? [];

for (const [layout, locale] of [["v1", "zh-CN"], ["v2", "en-US"]] as const) {
  Deno.test(`${layout}, ${locale}: every capability has a standard, and a fresh clone passes`, async () => {
    const init = ["--layout", layout, "--locale", locale, "--capabilities", CAPABILITY_NAMES.join()];
    await using repo = await testRepo({ init });
    const standards = linksIn(repo).map((path) => repo.read(path));
    assert.equal(standards.length, CAPABILITY_NAMES.length - 1);
    for (const text of standards) {
      assert.equal(/\p{Script=Han}/u.test(text), locale === "zh-CN");
      assert.doesNotMatch(text, /\{\{/);
    }
    const help = await repo.ok("--help");
    for (const [, name] of standards.join().matchAll(/(?:^|`)harness ([\w-]+)/gm)) {
      assert(help.includes(`  ${name} `), name);
    }
    await repo.git("-c", "core.autocrlf=true", "clone", "-q", "-c", "core.autocrlf=true", ".", "../clone");
    assert.equal((await repo.json("check", "--strict", "../clone")).status, "pass");
    assert.match(await repo.ok("templates", "audit", "../clone"), /^\d+ files: 0 missing, 0 out of date, 0 yours$/);
  });
}

Deno.test("AGENTS.md learns of a new standard only while nobody has edited it", async () => {
  await using repo = await testRepo();
  assert.deepEqual([linksIn(repo), repo.exists(layoutV1.standardsRoot)], [[], false]);
  await repo.ok("add-capability", "dashboard");
  assert.deepEqual(linksIn(repo), [`${layoutV1.standardsRoot}/dashboard-standard.md`]);
  repo.write("AGENTS.md", "Mine\n");
  const { report } = await repo.json("add-capability", "safe-adoption");
  assert.match(report.agentInstructions[0], /AGENTS.md was kept.*docs\/11-REFERENCE/);
  assert.equal(repo.read("AGENTS.md"), "Mine\n");
});

Deno.test("templates refresh writes what is missing or out of date, and never an edit", async () => {
  const layout = layoutV2();
  await using repo = await testRepo({ init: ["--layout", "v2", "--capabilities", "dashboard"] });
  const [standard, claude] = [`${layout.standardsRoot}/dashboard-standard.md`, repo.read("CLAUDE.md")];
  await repo.ok("new-task", "a");
  repo.edit(projectionsFile(layout), contentHash(claude), contentHash("An older template\n"));
  repo.writeAll({ "CLAUDE.md": "An older template\n", "AGENTS.md": "Mine\nSee docs/09-PLANNING\n" });
  repo.write(`${layout.harnessRoot}/notes.md`, "{{paths.tasksRoot}}\n");
  repo.remove(standard);
  await repo.commit();
  await repo.transcript(`
    $ harness templates
    report-only AGENTS.md (package-template-modified)
    would-refresh CLAUDE.md (package-template-pristine)
    would-create ${standard} (missing)
    warning: AGENTS.md:2: legacy-path-literal
    warning: coding-agent-harness/notes.md:1: unresolved-path-token
    4 files: 1 missing, 1 out of date, 1 yours
    next: harness templates refresh --apply
    $ harness templates refresh > /dev/null && git status --short
    $ harness templates refresh --apply
    refresh CLAUDE.md
    create ${standard}
    Committed [..].
    $ harness templates refresh --apply && git status --short
    There is nothing to refresh.
  `);
  assert.deepEqual([repo.read("CLAUDE.md"), repo.read("AGENTS.md")], [claude, "Mine\nSee docs/09-PLANNING\n"]);
});
