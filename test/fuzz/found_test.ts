// Texts of the kinds that have crashed or misled a parser.
import assert from "node:assert/strict";
import * as yaml from "yaml";
import { JsonFile } from "../../src/domain/agents/json_file.ts";
import { readJUnit } from "../../src/domain/contracts/junit.ts";
import { readYaml } from "../../src/domain/presets/syntax.ts";
import { readRegistry } from "../../src/domain/project/manifest.ts";
import { readRecords } from "../../src/domain/records/records.ts";
import { summarizeRecords } from "../../src/domain/records/summary.ts";

const NOTE = { v: 1, id: "a", at: "2026-03-04T10:00:00.000Z", type: "note", kind: "gap", text: "a" };
const recordsOf = (event: object) => readRecords((file) => file === "events.jsonl" ? `${JSON.stringify(event)}\n` : "");

Deno.test("names that every object has are names like any other", () => {
  const odd = { toString: 1 };
  assert.equal(
    readRegistry(JSON.stringify({ locale: odd, capabilities: [{ name: "core", state: odd }] })).locale,
    "en-US",
  );
  assert.equal(readJUnit("<testsuite><testcase><constructor/></testcase></testsuite>")?.[0]?.outcome, "passed");
});

Deno.test("nesting that would overflow the stack is refused", () => {
  const deep = `{"locale":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  assert.throws(() => readRegistry(deep), /nested too deeply/);
  assert.throws(() => new JsonFile("settings.json", deep, true), /nested too deeply/);
  assert.match(JSON.stringify(readYaml(`${"a: ".repeat(10_000)}\nb: c\n`, yaml)), /not valid YAML/);
});

Deno.test("a repeated key in a preset's YAML is an error, with its line", () => {
  assert.match(JSON.stringify(readYaml("a:\n  b: 1\n  b: 2\n", yaml)), /^\[{"line":3,.*must be unique/);
});

Deno.test("a record whose time would sort out of turn cannot be read", () => {
  assert.deepEqual(recordsOf(NOTE).flaws, []);
  for (
    const at of ["", "soon", "2026-13-45T10:00:00.000Z", "2026-03-04T10:00:00+09:00", "+275760-09-13T00:00:00.000Z"]
  ) {
    assert.deepEqual(recordsOf({ ...NOTE, at }).flaws.map(({ code }) => code), ["unreadable-record"], at);
  }
});

Deno.test("a key that a record's kind does not have is not trusted to have a shape", () => {
  assert.deepEqual(summarizeRecords(recordsOf({ ...NOTE, paths: null }), "task", []).facts?.seenPaths, []);
});
