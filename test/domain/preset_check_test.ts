import assert from "node:assert/strict";
import { checkPresetUse } from "../../src/domain/checks/presets.ts";
import { digest } from "../../src/domain/digest.ts";
import { migrationSnapshot, type PresetUse, readBundle } from "../../src/domain/presets/bundle.ts";
import { type Found, loadPreset } from "../../src/domain/presets/discovery.ts";
import { BINARY, LINK, memoryReader } from "../support/memory_reader.ts";

type Files = Record<string, string>;

const TASK = "tasks/login";
const BUNDLE = `${TASK}/artifacts/preset/stamp`;
const AUDIT = `${BUNDLE}/preset-audit.json`;
const PLAIN =
  "version: 1\ncompatibleBudgets: complex\naudit:\n  manifestRequired: true\nwriteScopes:\n  all: tasks/**\n";
const WITH_GUIDE = `${PLAIN}resources:
  references:
    guide:
      path: references/guide.md
      source: guide.md
      index:
        id: REF-1
context:
  requiredReads: REF-1
`;

const installed = (manifest: string): Found =>
  loadPreset({ id: "demo", source: "project", manifest, reader: memoryReader({ "demo/guide.md": "" }) });

const audit = (changes: object = {}): Files => ({
  [AUDIT]: JSON.stringify({ preset: "demo", version: 1, manifestSha256: digest(PLAIN), ...changes }),
});

function useOf(files: Files, changes: Partial<PresetUse>): PresetUse {
  const { folder = TASK, preset = "demo", evidenceBundle = `TARGET:${BUNDLE}` } = changes;
  const bundle = readBundle(memoryReader(files), { preset, evidenceBundle }, folder);
  assert.deepEqual(JSON.parse(JSON.stringify(bundle)), bundle);
  return {
    ...{ folder, planFile: `${folder}/task_plan.md`, line: 4, preset: "demo", version: "1", kind: "general" },
    ...{ budget: "complex", evidenceBundle, targetLevel: "", achievedLevel: "", bundle },
    ...changes,
  };
}

/** Codes, with `?` after those of warnings. */
const check = (files: Files, changes: Partial<PresetUse>, found: Found | undefined): string =>
  checkPresetUse(useOf(files, changes), found, memoryReader(files))
    .map(({ code, level }) => level === "warning" ? `${code}?` : code).join(" ");

const movedTo = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(TASK, folder), text]));

Deno.test("a task must keep the snapshot that it recorded", () => {
  const cases: Array<[Files, Partial<PresetUse>, string]> = [
    [audit(), {}, ""],
    [audit(), { evidenceBundle: `./${BUNDLE}/` }, ""],
    [movedTo("archive/old", audit()), { folder: "archive/old" }, ""],
    [{}, {}, "preset-bundle-missing"],
    [audit(), { evidenceBundle: "" }, "preset-bundle-missing"],
    [audit(), { evidenceBundle: `../${BUNDLE}` }, "preset-bundle-missing"],
    [audit(), { evidenceBundle: `/${BUNDLE}` }, "preset-bundle-missing"],
    [{ [`${TASK}/artifacts`]: LINK, ...audit() }, {}, "preset-bundle-missing"],
    [{ [`${BUNDLE}/other.txt`]: "" }, {}, "preset-audit-missing"],
    [{ [AUDIT]: "{" }, {}, "preset-audit-invalid"],
    [{ [AUDIT]: "null" }, {}, "preset-audit-invalid"],
    [{ [AUDIT]: BINARY }, {}, "preset-audit-invalid"],
    [audit({ manifestSha256: undefined }), {}, "preset-audit-invalid"],
    [audit({ preset: "other" }), {}, "preset-audit-mismatch"],
    [audit({ version: 2 }), {}, "preset-audit-mismatch"],
    [{}, { preset: "none" }, ""],
    [{}, { preset: "lesson-sedimentation" }, ""],
    [{}, { preset: "lesson-sedimentation", budget: "simple" }, "preset-budget-too-low"],
  ];
  for (const [files, changes, expected] of cases) {
    assert.equal(check(files, changes, installed(PLAIN)), expected, JSON.stringify([files, changes]));
  }
});

Deno.test("a preset that is gone, broken or changed only warns", () => {
  assert.equal(check(audit(), {}, undefined), "preset-missing?");
  assert.equal(check(audit(), {}, installed("version: x")), "preset-missing?");
  assert.equal(check({}, {}, undefined), "preset-missing? preset-bundle-missing");
  assert.equal(check(audit(), {}, installed(`${PLAIN}# note`)), "preset-drift-warning?");
  assert.equal(check(audit(), { kind: "fix" }, installed(PLAIN)), "preset-drift-warning?");
  assert.equal(check(audit({ version: 2 }), { version: "2" }, installed(PLAIN)), "preset-drift-warning?");
  assert.equal(
    check(audit({ scriptSha256s: { "action:a:a.mjs": "0" } }), {}, installed(PLAIN)),
    "preset-drift-warning?",
  );
});

Deno.test("a preset without resources reads nothing", () => {
  const untouchable = {
    kind: () => assert.fail(),
    list: () => assert.fail(),
    text: () => assert.fail(),
    bytes: () => assert.fail(),
  };
  assert.deepEqual(checkPresetUse(useOf(audit(), {}), installed(PLAIN), untouchable), []);
});

Deno.test("a resource must exist, be indexed and, if required, be listed in the plan", () => {
  const found = installed(WITH_GUIDE);
  const recorded = audit({ manifestSha256: digest(WITH_GUIDE) });
  const table = (id: string, name: string) =>
    `| ${id} | Path |\n|-|-|\n| REF-1 | \`TARGET:${TASK}/references/${name}\` |`;
  const whole = {
    ...recorded,
    [`${TASK}/references/guide.md`]: "",
    [`${TASK}/references/INDEX.md`]: table("ID", "guide.md"),
    [`${TASK}/task_plan.md`]: table("Reference", "guide.md"),
  };
  assert.equal(check(whole, {}, found), "");
  assert.equal(check(movedTo("archive/login", whole), { folder: "archive/login" }, found), "");
  const misindexed = { ...whole, [`${TASK}/references/INDEX.md`]: table("ID", "other.md") };
  assert.equal(check(misindexed, {}, found), "preset-resource-unindexed");
  assert.equal(
    check(recorded, {}, found),
    "preset-resource-missing preset-resource-unindexed preset-required-read-missing",
  );
  assert.equal(check(audit(), {}, found), Array(4).fill("preset-drift-warning?").join(" "));
});

Deno.test("a migration claims no more than its session shows", () => {
  const preset = "legacy-migration";
  const session = (changes: object = {}, summary: object = {}): Files => ({
    ...audit({ preset }),
    [`${BUNDLE}/session.json`]: JSON.stringify({
      result: "complete",
      checks: { normal: { status: "pass" }, strict: { status: "pass" } },
      plan: { summary: { fullCutoverEligible: true, warnings: 0, ...summary } },
      ...changes,
    }),
  });
  const claim = { preset, targetLevel: "migration-baseline", achievedLevel: "migration-full-cutover" };
  const cases: Array<[Files, Partial<PresetUse>, string]> = [
    [session(), {}, ""],
    [session({ result: "partial" }), { achievedLevel: "pending" }, ""],
    [session(), { budget: "standard" }, "preset-budget-too-low"],
    [session(), { targetLevel: "pending" }, "migration-level-invalid"],
    [session(), { achievedLevel: "" }, "migration-level-invalid"],
    [audit({ preset }), {}, "migration-session-missing"],
    [session({ result: "partial" }), {}, "migration-cutover-unproven"],
    [session({ checks: {} }), {}, "migration-cutover-unproven"],
    [session({ strictDeferred: { reason: "later" } }), {}, "migration-cutover-unproven"],
    [session({}, { fullCutoverEligible: false }), {}, "migration-cutover-unproven"],
    [session({}, { legacyResiduals: 2 }), {}, "migration-cutover-unproven"],
    [session({}, { taskActions: "some" }), {}, "migration-cutover-unproven"],
  ];
  for (const [files, changes, expected] of cases) {
    assert.equal(check(files, { ...claim, ...changes }, installed(PLAIN)), expected, JSON.stringify([files, changes]));
  }

  assert.equal(migrationSnapshot(useOf(session(), {})), null);
  assert.equal(migrationSnapshot(useOf({}, claim))?.evidencePresent, false);
  assert.deepEqual(migrationSnapshot(useOf(session({}, { warnings: 3 }), claim)), {
    ...{ targetLevel: claim.targetLevel, achievedLevel: claim.achievedLevel, evidenceBundle: `TARGET:${BUNDLE}` },
    ...{ evidencePresent: true, sessionPresent: true, sessionResult: "complete", fullCutoverEligible: true },
    ...{ normalStatus: "pass", strictStatus: "pass", strictDeferred: false },
    ...{ warnings: 3, taskActions: 0, reviewSchemaGaps: 0, legacyReferenceGaps: 0, legacyResiduals: 0 },
  });
});
