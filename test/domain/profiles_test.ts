import fc from "fast-check";
import assert from "node:assert/strict";
import { Unreadable } from "../../src/domain/errors.ts";
import { BUILT_IN } from "../../src/domain/profiles/built_in.ts";
import { calledFor, matching } from "../../src/domain/profiles/match.ts";
import { readProfileFile, readUserConfig } from "../../src/domain/profiles/read.ts";
import { starterProfile } from "../../src/domain/profiles/starter.ts";

const CHECK = '[[checks]]\nname = "unit"\npurpose = "Units"\ncommand_template = "make unit"\n';
const REVIEW = '[[reviews]]\nname = "eyes"\npurpose = "Read"\n';

const read = (text: string) => readProfileFile("p.toml", text, "user");

function faultOf(attempt: () => unknown): string {
  try {
    attempt();
  } catch (error) {
    if (error instanceof Unreadable) return `${error.message} | ${error.hint}`;
    throw error;
  }
  return assert.fail("It was accepted");
}

Deno.test("path rules read as in a .gitignore, and the last that matches decides", () => {
  const paths = ["a.ts", "src/a.ts", "src/gen/b.ts", "src/N.md", "lib/src/c.go", "SRC/d", "...", "文档/é.ts"];
  const table: Array<[Array<string>, Array<string>]> = [
    [[], []],
    [["*"], paths],
    [["*.ts"], ["a.ts", "src/a.ts", "src/gen/b.ts", "文档/é.ts"]],
    [["/a.ts"], ["a.ts"]],
    [["./a.ts"], ["a.ts"]],
    [["src/"], ["src/a.ts", "src/gen/b.ts", "src/N.md", "lib/src/c.go"]],
    [["src/**", "!src/gen/**", "!*.md"], ["src/a.ts"]],
    [["!*.md", "src/*.md"], ["src/N.md"]],
    [["文档/**"], ["文档/é.ts"]],
  ];
  for (const [rules, expected] of table) {
    assert.deepEqual(matching(rules, paths, (path) => [path]), expected, `${rules}`);
  }
});

Deno.test("an exclusion holds whichever spelling of the path it matches", () => {
  const spell = (path: string) => [`app/${path}`, path];
  assert.deepEqual(matching(["app/**", "!docs/**"], ["docs/a.md", "b.ts"], spell), ["b.ts"]);
});

Deno.test("a mistake in a profile is reported at its line", () => {
  const table: Array<[string, RegExp]> = [
    [`${CHECK}requried_when = ["src"]\n`, /^p.toml:5: "requried_when" .* Did you mean required_when\?/],
    [`${CHECK}\n${CHECK}`, /^p.toml:7: Two checks are named unit/],
    [`${CHECK}\n[[checks]]\nname = "b"\npurpose = "p"\n`, /^p.toml:6: command_template is missing/],
    [`${CHECK}required_when = [\n  "src",\n  3,\n]\nnotes = []\n`, /^p.toml:5: required_when is not a list/],
    [`instructions = """\nrun_from = 1\n"""\n${CHECK}run_from = "root"`, /^p.toml:8: run_from is not "target" or/],
    [`required_when = ["src"]\n${CHECK}`, /^p.toml:1: "required_when" is not a key/],
    [`${CHECK}required_when = ["!docs/**"]`, /^p.toml:5: required_when only excludes/],
    [`${CHECK}required_when = ["*.{ts,js}"]`, /^p.toml:5: .* is not a path rule/],
    [`${CHECK}required_when = ['src\\auth']`, /^p.toml:5: .* is not a path rule/],
    [`${CHECK}required_when = ["../lib"]`, /^p.toml:5: .* is not a path rule/],
    [`${CHECK}required_when = ["."]`, /^p.toml:5: .* is not a path rule/],
    [`${CHECK}applies_when = [""]`, /^p.toml:5: .* is not a path rule/],
    [CHECK.replace("[[checks]]", "[checks]"), /^p.toml:1: checks is not a list of tables .* \[\[checks\]\]/],
    [CHECK.replace('"unit"', '"a b"'), /^p.toml:2: "a b" cannot be a name/],
    [`${REVIEW}[reviews.instructions]\ntype = "file"\ntext = "x"`, /^p.toml:6: "text" is not a key/],
    [`${CHECK}<<<<<<< HEAD\n`, /^p.toml:5: /],
    ["", /^p.toml:1: The profile p has no check/],
  ];
  for (const [text, expected] of table) {
    for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
      assert.match(faultOf(() => read(saved)), expected);
    }
  }
});

Deno.test("a mistake in the user's config is reported at its line", () => {
  const table: Array<[string, RegExp]> = [
    ["version = 2", /^c.toml:1: version is not 1/],
    ['\n[[target]]\npath = "x"', /^c.toml:2: .* Did you mean targets\?/],
    ['[[targets]]\npath = "x"\nprofile = "go"\n[[targets]]\npath = "y"', /^c.toml:4: profile is missing/],
    ['[profiles]\napi = "go"', /^c.toml:2: api is not a table .* \[profiles.api\]/],
  ];
  for (const [text, expected] of table) assert.match(faultOf(() => readUserConfig("c.toml", text)), expected);
});

Deno.test("a damaged profile is read or refused, and never crashes the reader", () => {
  const text = `${CHECK}required_when = ["src/**", "!*.md"]\n${REVIEW}instructions = { type = "inline", text = "x" }\n`;
  const piece = fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom("\n", "[", '"""', "\\", "__proto__", "\0"));
  const damage = fc.property(fc.nat(text.length), fc.nat(12), piece, (at, cut, put) => {
    const damaged = text.slice(0, at) + put + text.slice(at + cut);
    try {
      calledFor(read(damaged), "requiredWhen", ["src/a.ts"], (path) => [path]);
    } catch (error) {
      assert(error instanceof Unreadable, `${error}`);
      assert(error.line >= 1 && error.line <= damaged.split("\n").length, error.message);
    }
  });
  fc.assert(damage, { seed: 1, numRuns: 1500 });
});

Deno.test("a starter requires nothing, until its examples are uncommented", () => {
  for (const preset of BUILT_IN) {
    const text = starterProfile("mine", preset);
    const required = (text: string) =>
      calledFor(read(text), "requiredWhen", ["src/auth/a.ts"], (path) => [path]).map(({ name }) => name);
    assert.deepEqual(required(text), []);
    assert.deepEqual(required(text.replace(/^# (?=\[\[|\w+ = )/gm, "")), [
      ...preset.checks.map(({ name }) => name),
      "security",
    ]);
  }
});

Deno.test("a BOM and CRLF change nothing", () => {
  const text = `instructions = """\nOne.\nTwo."""\n${CHECK}`;
  assert.deepEqual(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`), read(text));
});
