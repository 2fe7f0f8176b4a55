import assert from "node:assert/strict";
import * as Result from "effect/Result";
import fc from "fast-check";
import { instructionsPart } from "../../src/domain/agents/text_parts.ts";
import { yamlWordingOf } from "../../src/domain/contracts/wording.ts";
import { wordingOf } from "../../src/domain/markdown/wording.ts";
import { isExport, markedJson, markedMarkdown } from "../../src/domain/proof/exported.ts";
import { readYamlValue } from "../../src/domain/yaml.ts";
import { memoryReader } from "../support/memory_reader.ts";

type Pairs = Readonly<Record<string, readonly [string, string]>>;

function testPairs(of: (text: string) => string, language: string, alike: Pairs, unlike: Pairs): void {
  Deno.test(`${language} that was only formatted says the same`, () => {
    for (const [name, [before, after]] of Object.entries(alike)) assert.equal(of(before), of(after), name);
  });
  Deno.test(`${language} that was edited does not`, () => {
    for (const [name, [before, after]] of Object.entries(unlike)) assert.notEqual(of(before), of(after), name);
  });
}

testPairs(wordingOf, "Markdown", {
  "line ends and a BOM": ["# A\n\nb\n", "\uFEFF# A\r\n\r\nb  \r"],
  "bullets and numbers": ["> Do:\n> + one\n> 1) two\n> 1) three", "> Do:\n>\n> - one\n>\n> 1. two\n> 2. three"],
  "emphasis and escapes": ["*a* __b__ 2 * 3 ~c~ \\<d>", "_a_ **b** 2 \\* 3 ~~c~~ <d>"],
  "a table": ["a|b\n-|:-:\n1||", "| a   |  b  |\n| --- | :-: |\n| 1   |     |"],
  "headings and rules": ["Goal\n====\n***\n## Next ##", "# Goal\n\n---\n\n## Next"],
  "wrapping": ["> one `two three` 重试一次API", "> one `two\n> three` 重试\n> 一次 API"],
  "a ticked box": ["* [X] done", "- [x] done"],
  "fenced script": ["~~~js\nf(x=>['a',1])\n~~~", '```js\nf((x) => [\n  "a",\n  1,\n]);\n```'],
  "fenced code in a list": ["* a\n  ```py\n  if a:\n    b\n  ```", "-   a\n\n    ```py\n    if a:\n      b\n    ```"],
}, {
  "a word": ["Retry once", "Retry twice"],
  "a sign": ["Keep it > 5", "Keep it < 5"],
  "a space in a path": ["Remove /tmp/a", "Remove / tmp/a"],
  "a box": ["- [ ] done", "- [x] done"],
  "striking out": ["Retry", "~~Retry~~"],
  "commenting out": ["Retry", "<!-- Retry -->"],
  "fencing": ["Selected budget: complex", "```\nSelected budget: complex\n```"],
  "a cell's column": ["| a | | c |", "| a | c | |"],
  "a code span": ["`a*b`", "`a_b`"],
  "indented code": ["```py\nif a:\n  b\n  c\n```", "```py\nif a:\n  b\nc\n```"],
});

testPairs(yamlWordingOf, "YAML", {
  "indentation": ["a:\n- b: 1\n  c:\n  - d\ne: 2", "a:\n    -   b: 1\n\n        c:\n            - d\ne:   2\n"],
  "quotes": ["a: 'it''s'\nb: ['c']", `a: "it's"\nb: ["c"]`],
  "flow collections": ["a: {b: 1,c: [d]}\ne: 2", "a:\n  {\n    b: 1,\n    c: [\n      d,\n    ],\n  }\ne: 2"],
  "folding": ["a: one two\n  three", "a:\n  one\n  two three"],
  "a comment": ["a:   # why\n- b", "a: # why\n  - b"],
}, {
  "a value": ["priority: must", "priority: could"],
  "an entry's parent": ["a:\n  b: 1\nc: 2", "a:\n  b: 1\n  c: 2"],
  "an entry drawn into a text": ["- a: |\n    x\n- b: 1", "- a: |\n    x\n    - b: 1"],
  "an item drawn into a comment": ["a: [b, # why\n  c\n  ]", "a: [b, # why c\n  ]"],
  "one item for two": ["a: [b, c]", 'a: ["b, c"]'],
});

Deno.test("no way of spacing a contract's lines changes its value and keeps its wording", () => {
  const lines = "r:\n- id: 1\n  s: |\n    x\n  t: [a, # c\n    b]\n  # d\n  p:\n    q: 'y'\n    u:\n    - v\n- id: 2"
    .split("\n");
  const read = (text: string) =>
    Result.map(readYamlValue(text), (value) => JSON.stringify(value).replace(/ |\\n/g, ""));
  const original = lines.join("\n");
  const edit = fc.tuple(fc.nat(lines.length - 1), fc.constantFrom("\n", " "), fc.nat(8));
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = lines.map((line, index) => {
        const [, gap, indent = 0] = edits.find(([at]) => at === index) ?? [];
        return gap === undefined ? `\n${line}` : gap + " ".repeat(indent) + line.trim();
      }).join("");
      if (yamlWordingOf(text) === yamlWordingOf(original) && Result.isSuccess(read(text))) {
        assert.deepEqual(read(text), read(original));
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

Deno.test("a formatted export is still an export, and a formatted block of instructions is current", () => {
  const [markdown, json] = [markedMarkdown("* one\n"), markedJson({ paths: ["a", "b"] })];
  const reader = memoryReader({
    "formatted.md": markdown.replace("* one", "- one"),
    "formatted.json": json.replace(/\[[^\]]*\]/, '["a", "b"]'),
    "edited.md": markdown.replace("one", "two"),
    "edited.json": json.replace('"a"', '"c"'),
  });
  const names = reader.list("").map(({ name }) => name);
  assert.deepEqual(names.filter((name) => isExport(reader, name)).sort(), ["formatted.json", "formatted.md"]);
  const part = instructionsPart("AGENTS.md");
  assert.equal(part.standing(part.add("").replaceAll("\n", "\n\n")), "current");
});
