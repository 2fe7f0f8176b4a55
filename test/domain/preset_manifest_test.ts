import assert from "node:assert/strict";
import * as yaml from "yaml";
import { digest } from "../../src/domain/digest.ts";
import { loadPreset, locatePreset, locatePresets, type Shelf } from "../../src/domain/presets/discovery.ts";
import { needsYaml, readManifest } from "../../src/domain/presets/manifest.ts";
import { BINARY, LINK, memoryReader } from "../support/memory_reader.ts";

/** Six lines, so that whatever follows starts on line 7. */
const LEAST = `version: 1
compatibleBudgets: standard
audit:
  manifestRequired: true
writeScopes:
  tasks: docs/09-PLANNING/**
`;

const read = (text: string) => readManifest(text, "Demo_Preset", needsYaml(text) ? yaml : undefined);
const failuresOf = (text: string) => read(text).failures.map(({ line, message }) => `${line}: ${message}`);

Deno.test("the least manifest gets every default", () => {
  const { preset } = read(LEAST);
  assert.equal(preset?.id, "demo-preset");
  assert.equal(preset.manifestSha256, digest(LEAST));
  assert.deepEqual(preset.compatibleBudgets, ["standard"]);
  assert.deepEqual([preset.task.kind, preset.task.migrationTargetLevel], ["general", "migration-baseline"]);
  assert.deepEqual(preset.evidence, { bundleDir: "artifacts/preset", files: {} });
  assert.deepEqual(preset.writeScopes, [{ name: "tasks", path: "docs/09-PLANNING/**", access: "write" }]);
});

Deno.test("the older dialect loads unchanged, without the YAML parser", () => {
  const text = `${LEAST}  all:
    path: {{paths.tasksRoot}}/**
# A comment.
purpose: Triage: sort reports # 1 to 9
unknownKey: *
entrypoints:
  newTask:
    type: template
    writes: [{{paths.tasksRoot}}/**, "docs/09-PLANNING/**"]
templateValues:
  channel: ask #help
  answer: yes
  count: 3
  path: "C:\\new"
  title:
    from: task.title
`;
  for (const variant of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    const { preset } = readManifest(variant, "demo");
    assert.equal(preset?.purpose, "Triage: sort reports # 1 to 9");
    assert.deepEqual(preset.entrypoints.newTask?.writes, ["{{paths.tasksRoot}}/**", "docs/09-PLANNING/**"]);
    assert.deepEqual(
      Object.values(preset.templateValues).map(({ from, value }) => from || value),
      ["ask #help", "yes", 3, "C:\\new", "task.title"],
    );
  }
});

Deno.test("ordinary YAML loads too", () => {
  const cases = [
    ["localeSupport:\n  - en # usual\n  - zh\npurpose: x # why", "x", "general", ["en", "zh"]],
    ["purpose: |\n  Note: one\n  Then: two", "Note: one\nThen: two", "general", []],
    ["purpose: >\n  one\n  two", "one two", "general", []],
    ["task: # what it makes\n  kind: fix", "", "fix", []],
    ["task:\n  kind: fix # or chore", "", "fix", []],
    ["task: { kind: fix }", "", "fix", []],
    ["localeSupport: [en] # more later", "", "general", ["en"]],
    ["purpose: &p 1.10\nlocaleSupport:\n- *p", "1.10", "general", ["1.10"]],
  ] as const;
  for (const [more, ...expected] of cases) {
    const { preset, failures } = read(LEAST + more);
    assert.deepEqual(failures, [], more);
    assert.deepEqual([preset?.purpose, preset?.task.kind, preset?.localeSupport], expected);
  }
});

Deno.test("every failure is reported at once, with its line", () => {
  assert.deepEqual(failuresOf("id: -x\nversion: one\ncompatibleBudgets:\n  - simple\n  - huge\ntask: 3"), [
    "0: writeScopes is required",
    "0: audit.manifestRequired must be true",
    '1: id must be 1 to 80 of a-z, 0-9 and -, not starting with -, not "-x"',
    '2: version must be a whole number, not "one"',
    '5: compatibleBudgets must be one of simple, standard, complex, not "huge"',
    "6: task must be a mapping",
  ]);
});

const entry = (name: string, more: string) => `entrypoints:\n  ${name}:\n    writes: docs/09-PLANNING/**\n    ${more}`;
const action = (writes: string, command = "go.mjs") =>
  `actions:\n  go:\n    type: script\n    taskRequired: true\n    command: ${command}\n    writes: ${writes}`;
const resource = (name: string, path: string, id: string) =>
  `    ${name}:\n      path: ${path}\n      source: a.md\n      index:\n        id: ${id}\n`;
const references = (...resources: Array<string>) => `resources:\n  references:\n${resources.join("")}`;

Deno.test("each broken rule is one failure", () => {
  const cases = [
    ["id: none", /^7: id cannot be "none"/],
    ["  up: ../x/**", /^7: writeScopes.up must be a path inside the project/],
    ["  odd: {{paths.nowhere}}/**", /^7: .* unknown token/],
    ["inputs:\n  a:\n    type: number", /^9: inputs.a.type must be one of/],
    ["task:\n  projectLevelOnly: maybe", /^8: .* true or false/],
    [entry("deploy", "type: template"), /^8: entrypoints.deploy is unknown/],
    [entry("plan", "type: script"), /^8: entrypoints.plan.command is required/],
    [entry("plan", "type: check\n    command: /bin/x"), /^11: .* inside the preset/],
    [entry("newTask", "type: template\n    templates:\n      extra: a.md"), /^12: .*extra is unknown/],
    ["entrypoints:\n  plan:\n    type: template\n    writes: src/**", /^10: .* no path of writeScopes/],
    ["  s: src/**\nentrypoints:\n  newTask:\n    type: template\n    writes: src/**", /^11: .* outside the planning/],
    [action("{{paths.tasksRoot}}/**"), /^12: .* covers every task/],
    [action("{{task.paths.dir}}/**", "go.sh"), /^11: .* an .mjs file/],
    [references(resource("a", "artifacts/a.md", "A")), /^10: .* under references\//],
    [references(resource("a", "references/INDEX.md", "A")), /^10: .* the index itself/],
    [references(resource("a", "references/a.md", "A|B")), /^13: .* a pipe/],
    [references(resource("a", "references/a.md", "A"), resource("b", "references/b.md", "A")), /^18: .* repeats "A"/],
    [references(resource("a", "references/a.md", "A"), "      template: b.md"), /^9: .* exactly one of/],
    ["context:\n  requiredReads: [REF-1]", /^8: .* of no reference/],
    ["evidence:\n  bundleDir: ../out", /^8: .* inside the task/],
    ["evidence:\n  files:\n    a: b.txt", /^9: evidence.files.a must be a mapping/],
    ["audit:\n  manifestRequired: true\n  evidenceFiles: [a/b.json]", /^9: .* bare file name/],
    ["localeSupport:\n  - en\npurpose: {{name}}", /^9: not valid YAML/],
    ["localeSupport: &a\n  - *a", /^\d: not valid YAML/],
  ] as const;
  for (const [more, expected] of cases) {
    const failures = failuresOf(LEAST + more);
    assert.equal(failures.length, 1, `${more}\n${failures.join("\n")}`);
    assert.match(failures.join(), expected);
  }
});

Deno.test("what is only doubtful is a warning", () => {
  const cases = ["inputs:\n  a:\n    type: flag", action("out/**"), "evidence:\n  files:\n    a:\n      value: a b"];
  for (const more of cases) {
    const { failures, warnings } = read(LEAST + more);
    assert.deepEqual([failures.length, warnings.length], [0, 1], more);
  }
});

const shelf = (source: Shelf["source"], files: Record<string, string>) => ({ source, reader: memoryReader(files) });

Deno.test("the first shelf wins, and a broken preset is listed without stopping the rest", () => {
  const shelves = [
    shelf("project", {
      "broken/preset.yaml": "- what",
      "binary/preset.yaml": BINARY,
      "copy/preset.yaml": LEAST,
      "edited/preset.yaml": LEAST,
      "edited/extra.md": "",
      "empty/notes.md": "",
      "leftover/notes.md": "",
      "linked": LINK,
      "notes": "",
    }),
    shelf("user", { "broken/preset.yaml": LEAST, "leftover/preset.yaml": LEAST }),
    shelf("builtin", { "copy/preset.yaml": LEAST, "edited/preset.yaml": LEAST }),
  ];
  assert.deepEqual(locatePresets(shelves).map((c) => loadPreset(c, yaml)).map((p) => [p.id, p.source, p.valid]), [
    ["binary", "project", false],
    ["broken", "project", false],
    ["edited", "project", true],
    ["empty", "project", false],
    ["linked", "project", false],
    ["leftover", "user", true],
    ["copy", "builtin", true],
  ]);
  assert.equal(locatePreset(shelves, " Edited ")?.id, "edited");
  for (const id of ["none", "absent", "../edited", ""]) assert.equal(locatePreset(shelves, id), undefined);
});

Deno.test("the files that a manifest names must be real, and its scripts are hashed", () => {
  const load = (files: Record<string, string>) => {
    const manifest = LEAST + entry("check", "type: check\n    command: bin/run.mjs");
    return locatePresets([shelf("user", { "a/preset.yaml": manifest, ...files })]).map((c) => loadPreset(c))[0];
  };
  const found = load({ "a/bin/run.mjs": "0" });
  assert.deepEqual(found?.valid && found.scriptSha256s, { "entrypoint:check:bin/run.mjs": digest("0") });
  const broken: Array<Record<string, string>> = [{}, { "a/bin/run.mjs": LINK }, { "a/bin": LINK, "a/bin/run.mjs": "" }];
  for (const found of broken.map(load)) {
    assert.deepEqual(found?.valid === false && found.failures.map(({ line }) => line), [11]);
  }
});
