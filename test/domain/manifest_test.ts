import assert from "node:assert/strict";
import * as toml from "smol-toml";
import * as yaml from "yaml";
import { addToRegistry, readRegistry } from "../../src/domain/project/manifest.ts";
import { addToManifest, readManifest } from "../../src/domain/project/manifest_v2.ts";
import { readSettings } from "../../src/domain/project/settings.ts";

const manifestOf = (text: string) => readManifest("harness.yaml", text);
const settingsOf = (text: string) => readSettings(text, toml);

Deno.test("a registry is read however its capabilities are spelled", () => {
  const entries = '["Core ", "review-contract", { "name": "module_parallel", "state": "Verified" }, { "state": "x" }]';
  const { locale, capabilities } = readRegistry(`\uFEFF{ "locale": "zh", "capabilities": ${entries} }`);
  assert.equal(locale, "zh-CN");
  assert.deepEqual(capabilities.map(({ name, state }) => `${name} ${state}`), [
    "core scaffolded",
    "adversarial-review scaffolded",
    "module-parallel verified",
    '{"state":"x"} x',
  ]);
});

Deno.test("a manifest's folders follow from those it names, and its globs need no quotes", () => {
  const { layout, modules } = manifestOf(
    "structure:\n  harnessRoot: ./work/\n  planningRoot: plans\nmodules:\n  items:\n    ui:\n      scope:\n        - **/*.css\n",
  );
  assert.deepEqual([layout.tasksRoot, layout.governanceRoot], ["plans/tasks", "work/governance"]);
  assert.deepEqual(modules, [{ key: "ui", scope: ["**/*.css"] }]);
});

const REFUSED: ReadonlyArray<readonly [read: (text: string) => unknown, text: string, line: number, reason: RegExp]> = [
  [readRegistry, '{\n  "locale": "zh",\n}', 3, /not JSON/],
  [readRegistry, "", 0, /not JSON/],
  [readRegistry, "[]", 1, /not a JSON object/],
  [readRegistry, '{ "capabilities": "core" }', 0, /not a list/],
  [manifestOf, "structure:\n\tharnessRoot: x\n", 2, /tab/i],
  [manifestOf, "locale: en\nlocale: zh\n", 2, /duplicate/],
  [manifestOf, "modules: &all\n  items: [*all]\n", 0, /nested too deeply/],
  [manifestOf, "version: 2\ncapabilities: core\n", 2, /not a list/],
  [manifestOf, "structure:\n  tasksRoot: /srv/tasks\n", 2, /inside the project/],
  [manifestOf, "structure:\n  tasksRoot: .git/tasks\n", 2, /inside the project/],
  [settingsOf, '# commit\ncommit = "false"\n', 2, /false or true/],
  [settingsOf, "\ncommit\u00a0= false\n", 2, /TOML/],
  [settingsOf, "exempt = 3\n", 1, /list/],
];

Deno.test("a manifest or setting that cannot be read is refused with its line and the cause", () => {
  for (const [read, text, line, reason] of REFUSED) assert.throws(() => read(text), { line, reason }, text);
});

const ADDITIONS = [
  ["capabilities: [core] # ours\n", "capabilities: [core, dashboard] # ours\n"],
  ["capabilities:\n- core # first\nx: 1\n", "capabilities:\n- core # first\n- dashboard\nx: 1\n"],
  ["capabilities:\r\n  - core\r\n", "capabilities:\r\n  - core\r\n  - dashboard\r\n"],
  ["capabilities:\n  - name: core\nx: 1\n", "capabilities:\n  - name: core\n  - dashboard\nx: 1\n"],
  ["capabilities: [{ name: core }]\n", "capabilities: [{ name: core }, dashboard]\n"],
  ["capabilities: []\n", "capabilities: [dashboard]\n"],
  ["capabilities: null\n", "capabilities:\n  - core\n  - dashboard\n"],
  ["version: 2\n", "version: 2\ncapabilities:\n  - core\n  - dashboard\n"],
  ["capabilities: [Dashboard]\n", "capabilities: [Dashboard]\n"],
] as const;

Deno.test("adding a capability keeps the file's own style, comments and keys", () => {
  for (const [before, after] of ADDITIONS) assert.equal(addToManifest(before, ["dashboard"], yaml), after);
  assert.equal(
    addToRegistry('{\r\n\t"ours": 1,\r\n\t"capabilities": []\r\n}', ["core"]),
    '{\r\n\t"ours": 1,\r\n\t"capabilities": [\r\n\t\t{\r\n\t\t\t"name": "core",\r\n\t\t\t"state": "scaffolded"\r\n\t\t}\r\n\t]\r\n}\r\n',
  );
});
