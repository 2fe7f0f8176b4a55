import assert from "node:assert/strict";
import { workInProgress } from "../support/proof.ts";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { folderOf, handTask, OPEN_FINDING, table } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { codesOf } from "../support/steps.ts";

Deno.test("check groups what it finds by code, with the place and the fix", async () => {
  const files = { ...handTask("a", { findings: [OPEN_FINDING] }), ...handTask("b", { findings: [OPEN_FINDING] }) };
  await using repo = await testRepo({ files: { ...files, [layoutV1.manifest]: '{ "capabilities": ["core"] }' } });
  repo.write("notes.md", "Unsaved\n");
  await repo.transcript(`
    $ harness check
    Warning: dirty-state
      .: 1 uncommitted path
      fix: [..]
    Failure: open-blocking-finding (2)
      ${folderOf("a")}/review.md:7: P1 finding R-001 is open: Totals are rounded twice
      ${folderOf("b")}/review.md:7: P1 finding R-001 is open: Totals are rounded twice
      fix: Resolve it, then set Open and Blocks Release to no, and Disposition to closed.
    Harness check failed (target-project): ${repo.root} (2 tasks, 2 failures, 1 warning)
    [exit 1]
  `);
  const { checkState, failures } = await repo.json("status");
  assert.deepEqual([checkState.status, checkState.failures], ["fail", 2]);
  assert.match(failures[0], /review\.md:7: .* \[open-blocking-finding\]$/);
});

Deno.test("every validator takes part in a check", async () => {
  const a = folderOf("a");
  const files = {
    ...handTask("a", { state: "done" }),
    ...handTask("b", { plan: "Task Preset: unheard-of\n" }),
    [layoutV1.manifest]: '{ "capabilities": ["core", "telepathy"] }',
    [layoutV1.ledger]: table("ID | Review", "HL-1 | The raw output follows"),
    [`${layoutV1.context.architecture}/map.md`]: "# Map\n",
    [`${a}/execution_strategy.md`]: `## Subagent Authorization\n\n${table("Role | Status", "worker | authorized")}`,
  };
  await using repo = await testRepo({ files, init: false });
  repo.edit(`${a}/review.md`, "## Reviewer Identity", "## Who");
  repo.edit(`${a}/visual_map.md`, "done | 100", "planned | 30");
  repo.remove(`${a}/brief.md`);
  const { failures, warnings } = await repo.json("check");
  const found = codesOf([...failures, ...warnings]);
  const expected = [
    "capability-unknown",
    "review-section-missing",
    "phase-completion-invalid",
    "missing-file-brief.md",
    "worker-authorization-incomplete",
    "phase-unfinished",
    "preset-missing",
    "context-doc-type-missing",
    "governance-table-entropy",
  ];
  assert.deepEqual(expected.filter((code) => !found.includes(code)), []);
});

Deno.test("while a project adopts the format, its gaps are warnings unless the check is strict", async () => {
  await using repo = await testRepo({ files: handTask("old"), init: false });
  repo.edit(`${folderOf("old")}/review.md`, "## Reviewer Identity", "## Who");
  await repo.commit();
  const verdict = async (...flags: Array<string>) => {
    const { failures, warnings } = await repo.json("check", ...flags);
    return [codesOf(failures), codesOf(warnings)];
  };
  const gaps = ["review-section-missing", "legacy-documents-missing"];
  assert.deepEqual(await verdict(), [[], ["legacy-compat", ...gaps]]);
  assert.deepEqual(await verdict("--strict"), [gaps, ["legacy-compat"]]);
  await repo.ok("add-capability", "safe-adoption");
  assert.match(await repo.ok("check"), /^Warning: adoption-needed: review-section-missing\n[^]*1 warning\)$/);
  repo.write(layoutV1.manifest, '{ "capabilities": ["core"] }');
  assert.deepEqual(await verdict(), [["review-section-missing"], ["dirty-state"]]);
});

Deno.test("only the source-package profile minds tracked private and generated files", async () => {
  const files = { ".harness-private/a.md": "", ".harness-private/b.md": "", "harness-dashboard.html": "" };
  await using repo = await testRepo({ files });
  for (const profile of ["target-project", "private-harness"]) await repo.ok("check", "--profile", profile);
  const { failures } = await repo.json("check", "--profile", "source-package");
  assert.deepEqual(failures.map(({ code, file }: Record<string, string>) => `${code} ${file}`), [
    "private-file-tracked .harness-private",
    "private-file-tracked harness-dashboard.html",
  ]);
});

Deno.test("an emptied progress.md fails the check", async () => {
  await using work = await workInProgress();
  work.repo.write(`${work.folder}/progress.md`, "");
  const { failures } = await work.repo.json("status");
  assert.match(failures.join("\n"), /progress\.md: The file names no state/);
});
