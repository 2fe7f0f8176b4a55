import assert from "node:assert/strict";
import { checkCapabilities, checkSourcePackage } from "../../src/domain/checks/project.ts";
import { capabilitiesOf } from "../../src/domain/project/capabilities.ts";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { readRegistry } from "../../src/domain/project/manifest.ts";
import type { Project } from "../../src/domain/project/project.ts";
import { memoryReader } from "../support/memory_reader.ts";

const REGISTRY = { [layoutV1.moduleRegistry]: "" };

const CASES: ReadonlyArray<readonly [expected: string, declared: ReadonlyArray<unknown>, Record<string, string>?]> = [
  ["", ["core", "module-parallel"], REGISTRY],
  ["warning capability-undeclared", ["core"], REGISTRY],
  ["failure capability-file-missing", ["core", "module-parallel"]],
  ["failure capability-dependency-missing", ["core", "subagent-worker"]],
  ["failure capability-unknown", ["core", "telepathy"]],
  ["failure capability-state-invalid", [{ name: "core", state: "hopeful" }]],
];

Deno.test("declared capabilities must be known, complete and true to the files", () => {
  for (const [expected, capabilities, files = {}] of CASES) {
    const project = readRegistry(JSON.stringify({ capabilities })) as Project;
    const reader = memoryReader(files);
    const found = checkCapabilities(project, capabilitiesOf(project, reader), reader);
    assert.equal(found.map(({ level, code }) => `${level} ${code}`).join(", "), expected);
  }
});

Deno.test("a source package is faulted once for each private or generated folder that it tracks", () => {
  const tracked = ["app/.harness-local/lock", ".harness/locks/a", ".harness/locks/b", ".harness/harness.toml"];
  assert.deepEqual(checkSourcePackage([...tracked, "docs/.harness-private.md"]).map(({ file }) => file), [
    "app/.harness-local",
    ".harness/locks",
  ]);
});
