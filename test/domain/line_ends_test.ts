import assert from "node:assert/strict";
import * as yaml from "yaml";
import { readYaml } from "../../src/domain/presets/syntax.ts";
import { readManifest } from "../../src/domain/project/manifest_v2.ts";
import { readSettings } from "../../src/domain/project/settings.ts";

Deno.test("a CR alone is named as the fault of a file that harness edits, and read in a preset", () => {
  const fault = { line: 1, reason: "This line ends in a carriage return (CR) alone" };
  assert.throws(() => readSettings("# Ours\rcommit = false\r"), fault);
  assert.throws(() => readManifest("harness.yaml", "# Ours\rversion: 2\r"), fault);
  assert.deepEqual(readYaml("id: a\rlist:\r  - b\r", yaml), readYaml("id: a\nlist:\n  - b\n", yaml));
});
