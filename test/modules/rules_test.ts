import assert from "node:assert/strict";
import fc from "fast-check";
import * as yaml from "yaml";
import { checkDeclarations } from "../../src/domain/modules/check.ts";
import { bareModule } from "../../src/domain/modules/module.ts";
import { editRegistry, readRegistryModules } from "../../src/domain/modules/registry.ts";
import { pathsWithin } from "../../src/domain/modules/scope.ts";
import { readSteps, statusFromSteps } from "../../src/domain/modules/steps.ts";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { setInYaml } from "../../src/domain/project/yaml_splice.ts";
import { memoryReader } from "../support/memory_reader.ts";

const set = (text: string, path: string, value: unknown) => setInYaml(yaml, "f", text, path.split("."), value);

Deno.test("a manifest is edited in its own style, and keeps every other byte", () => {
  const cases: ReadonlyArray<readonly [before: string, path: string, value: unknown, after: string]> = [
    ["a: 1", "m.k", 2, "a: 1\nm:\n  k: 2"],
    ["\uFEFFa: 1\r\n", "m.k", 2, "\uFEFFa: 1\r\nm:\r\n  k: 2\r\n"],
    ["m: # mine\nz: 1\n", "m.k", 2, "m: # mine\n  k: 2\nz: 1\n"],
    ["m: {} # mine\n", "m.k", 2, "m: # mine\n  k: 2\n"],
    ["m: ~\n", "m.k", 2, "m:\n  k: 2\n"],
    [
      "m:\n    j:\n    - **/x # why\n\n# next\nz: 1\n",
      "m.k",
      2,
      "m:\n    j:\n    - **/x # why\n    k: 2\n\n# next\nz: 1\n",
    ],
    ["m:\n  j: |\n    text\nz: 1\n", "m.k", 2, "m:\n  j: |\n    text\n  k: 2\nz: 1\n"],
    ["m: { j: 1 }\n", "m.k", "x", 'm: { j: 1, "k":"x" }\n'],
    ["m:\n  k: 'old' # why\n", "m.k", "a: b", 'm:\n  k: "a: b" # why\n'],
    ["m:\n  k: # why\n  j: 1\n", "m.k", "x", "m:\n  k: x # why\n  j: 1\n"],
    ["m:\n  k:\n    t: 1\n  # about j\n  j: 1\n", "m.k", undefined, "m:\n  # about j\n  j: 1\n"],
    ["m:\r\n  k: 1\r\nz: 1\r\n", "m.k", undefined, "m: {}\r\nz: 1\r\n"],
    ["m: { k: 1, j: 2 }\n", "m.k", undefined, "m: { j: 2 }\n"],
  ];
  for (const [before, path, value, after] of cases) assert.equal(set(before, path, value), after);
  assert.throws(() => set("m:\n  k: &a 1\nz: [*a]\n", "m.k", undefined), { code: "manifest-not-editable" });
});

Deno.test("any title survives the manifest and the registry", () => {
  const words = fc.constantFrom(
    "*",
    "**",
    "_",
    "|",
    "`",
    ": ",
    " #",
    "- ",
    "@",
    "\\",
    "'",
    '"',
    "[a]",
    "1",
    "true",
    "界",
  );
  const titles = fc.array(words, { minLength: 1 }).map((parts) => parts.join("").replace(/ +/g, " ").trim());
  fc.assert(
    fc.property(titles, (title) => {
      assert.deepEqual(yaml.parse(set("a: 1\n", "m.k", { title })).m.k, { title });
      const modules = [{
        ...bareModule(layoutV1, "k"),
        title: `x${title}`,
        scope: ["**/a_*", "__b__/**"],
        updated: "d",
      }];
      const text = editRegistry(layoutV1, "en-US", undefined, { modules, revise: () => undefined, today: "d" });
      assert.deepEqual(readRegistryModules(layoutV1, text), modules);
    }),
    { seed: 5, numRuns: 200 },
  );
});

Deno.test("a registry is read and written by column name, in either language", () => {
  const text = `| 状态 | 模块 Key | 模块名称 | ID 前缀 | 写入范围 | 更新时间 |
| --- | --- | --- | --- | --- | --- |
| **Paused** | \`pay\` | 支付 | PAY | src/pay/**、\`**/x/**\` | 2026-01-01 |
| planned | sample | 示例 | EX | x | YYYY-MM-DD |
| planned | _shared | 共享 | SH | y | 2026-01-01 |

备注
`;
  const [pay, ...others] = readRegistryModules(layoutV1, text);
  assert.deepEqual([pay?.title, pay?.status, pay?.scope, others], ["支付", "paused", ["src/pay/**", "**/x/**"], []]);
  const edit = { modules: [bareModule(layoutV1, "new")], revise: () => undefined, today: "2026-02-02" };
  assert.equal(
    editRegistry(layoutV1, "zh-CN", text, edit),
    text.replace("\n\n备注", "\n| planned | new | new | NEW | none | 2026-02-02 |\n\n备注"),
  );
});

Deno.test("a module's status", () => {
  const cases = [
    ["planned", "done planned", "in-progress"],
    ["planned", "merged superseded", "completed"],
    ["completed", "merged whatever", "in-progress"],
    ["planned", "handoff planned", "ready-for-sync"],
    ["planned", "handoff 进行中", "in-progress"],
    ["planned", "active blocked", "blocked"],
    ["paused", "active", "paused"],
    ["integrating", "done", "completed"],
    ["in-progress", "reserved", "in-progress"],
  ] as const;
  for (const [declared, states, expected] of cases) {
    const plan = `| Step ID | Status |\n| - | - |\n${
      states.replace(/\S+ ?/g, (state, at) => `| S-${at} | ${state} |\n`)
    }`;
    assert.equal(statusFromSteps(declared, readSteps(plan, "k")), expected, states);
  }
});

Deno.test("a scope starts at the project's root", () => {
  const cases = [
    ["src/a", "src/a/b/c", "src/ab"],
    ["a", "a/x", "lib/a/x"],
    ["*.md", "x.md", "docs/x.md"],
    ["**/*.md", "docs/x.md", "x.ts"],
    ["./src/**", "src/.env", "Src/x"],
    ["app/[id]/**", "app/[id]/x", "app/x"],
    ["**", "x", "../x"],
  ] as const;
  for (const [pattern, inside, outside] of cases) {
    assert.deepEqual([...pathsWithin([pattern], [inside, outside])], [inside], pattern);
  }
});

Deno.test("declarations that were edited by hand are checked", () => {
  const a = { ...bareModule(layoutV1, "a"), scope: ["src"], dependsOn: ["b", "gone"] };
  const b = { ...bareModule(layoutV1, "b"), prefix: "A", scope: ["src/b/**"], dependsOn: ["a"], status: "soon" };
  const reader = memoryReader({ [a.plan]: "", [a.brief]: "", [b.plan]: "" });
  assert.deepEqual(checkDeclarations(layoutV1, reader, [a, b], [a, b]).map(({ code }) => code.replace("module-", "")), [
    ...["dependency-unknown", "dependency-cycle", "prefix-taken", "scope-overlap"],
    ...["status-unknown", "dependency-cycle", "file-missing"],
  ]);
});
