import assert from "node:assert/strict";
import fc from "fast-check";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { fieldsOf, metadataOf, valueOf } from "../../src/domain/markdown/fields.ts";
import { escapeText, leadingToken, oneLine, plain, unescapeText } from "../../src/domain/markdown/inline.ts";
import { readOutline } from "../../src/domain/markdown/outline.ts";
import { findSection } from "../../src/domain/markdown/sections.ts";
import { appendRows, applySplices, editOutline, setCells, setFields } from "../../src/domain/markdown/splice.ts";
import { cellsOf, formatTable, Grid } from "../../src/domain/markdown/tables.ts";

const RUNS = { seed: 7, numRuns: 150 };

interface Syntax {
  readonly type: string;
  readonly depth?: number;
  readonly value?: string;
  readonly children?: ReadonlyArray<Syntax>;
  readonly position?: { readonly start: { readonly line: number } };
}

const remark = unified().use(remarkParse).use(remarkGfm);
const blocksOf = (text: string, type: string) =>
  (remark.parse(text) as Syntax).children?.filter((node) => node.type === type) ?? [];
const shown = (node: Syntax): string => node.value ?? node.children?.map(shown).join("") ?? "";

const byRemark = (text: string) => ({
  headings: blocksOf(text, "heading").map((node) => [node.position?.start.line, node.depth, shown(node)]),
  tables: blocksOf(text, "table").map(({ children = [] }) =>
    children.map((row) => [row.position?.start.line, ...(row.children ?? []).map(shown)])
  ),
});

function byOutline(text: string) {
  const { headings, tables } = readOutline(text);
  return {
    headings: headings.map(({ line, level, title }) => [line.number, level, plain(title)]),
    tables: tables.map(({ header, rows }) =>
      [header, ...rows].map((line) => [line.number, ...cellsOf(line).map(plain)])
    ),
  };
}

const word = fc.constantFrom(
  ...["a", "Done", "任务", "x_y", "C#", "1.5", "**b**", "_i_", "`c`", "p\\|q", "\\*", "\\\\", "&amp;", "😀"],
);
const phrase = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
const pad = fc.constantFrom("", " ", "   ");

const atx = fc.tuple(pad, fc.integer({ min: 1, max: 6 }), phrase, fc.constantFrom("", " ", " ##"))
  .map(([indent, level, title, end]) => `${indent}${"#".repeat(level)} ${title}${end}`);
const setext = fc.tuple(phrase, fc.constantFrom("=", "===", "--", "------")).map((lines) => lines.join("\n"));

const table = fc.tuple(fc.integer({ min: 2, max: 4 }), fc.boolean(), pad).chain(([width, outer, space]) => {
  const cells = (cell: fc.Arbitrary<string>) =>
    fc.array(cell, { minLength: width, maxLength: width }).map((cells) => {
      const inner = cells.map((cell) => space + cell + space).join("|");
      return outer ? `|${inner}|` : inner;
    });
  const body = fc.array(cells(outer ? fc.oneof(phrase, fc.constantFrom("", "-", "`p\\|q`")) : phrase), {
    maxLength: 4,
  });
  return fc.tuple(cells(phrase), cells(fc.constantFrom("---", ":--", "--:", ":-:")), body);
}).map((lines) => lines.flat().join("\n"));

const hidden = fc.array(fc.oneof(atx, setext, table, fc.constant("")), { maxLength: 3 }).map((b) => b.join("\n"));
const block = fc.oneof(
  atx,
  setext,
  table,
  phrase,
  fc.tuple(atx, table, atx).map((blocks) => blocks.join("\n")),
  fc.tuple(fc.constantFrom("```", "~~~", "````"), fc.constantFrom("", "md"), hidden)
    .map(([fence, info, body]) => `${fence}${info}\n${body}\n${fence}`),
  hidden.map((body) => `\`\`\`\`\n\`\`\`\n${body}\n~~~~\n\`\`\`\``),
  hidden.map((body) => `<!-- note\n${body}\n-->`),
  // The rule after a list ends it, or an indented block that came next would belong to its last item.
  fc.tuple(fc.constantFrom("- ", "* ", "1. ", "> "), phrase, phrase, fc.constantFrom("\n---", "\n\n***"))
    .map(([mark, a, b, rule]) => `${mark}${a}\n${mark}${b} | c${rule}`),
  fc.constantFrom("---", "#hashtag", "a | b", "####### seven"),
);
const document = fc.tuple(
  fc.constantFrom("", "\uFEFF"),
  fc.array(block, { maxLength: 6 }),
  fc.constantFrom("\n", "\r\n"),
)
  .map(([bom, blocks, lineEnd]) => bom + `${blocks.join("\n\n")}\n`.replaceAll("\n", lineEnd));

const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({
    unit: fc.constantFrom(
      ..."\\|`*_[]()<>~&#!-:; \n\ta1é任😀𝒜\u200b\ud800",
      ...["&amp;", "&#124;", "<!--", "-->", "<b>", "www.a.b", "http://a.b/", "a@b.c"],
    ),
  }),
);

Deno.test("the outline agrees with remark on well-formed documents", () => {
  fc.assert(fc.property(document, (text) => assert.deepEqual(byOutline(text), byRemark(text))), RUNS);
});

Deno.test("any text survives a heading and a cell, and shows as itself", () => {
  const survives = (text: string) => {
    const [escaped, expected] = [escapeText(text), oneLine(text)];
    const markdown = `## ${escaped}\n\n${formatTable(["a", "b"], [[escaped, "z"]])}\n`;
    const { headings, tables } = readOutline(markdown);
    assert.deepEqual([headings[0]?.title, tables[0]?.rows.map((row) => cellsOf(row))], [escaped, [[escaped, "z"]]]);
    assert.deepEqual([unescapeText(escaped), plain(escaped)], [expected, expected]);
    assert.deepEqual(byRemark(markdown), {
      headings: [[1, 2, expected]],
      tables: [[[3, "a", "b"], [5, expected, "z"]]],
    });
  };
  fc.assert(fc.property(anyText, survives), RUNS);
});

Deno.test("setting a cell changes that cell and no other line", () => {
  const setsOne = (before: string, rows: string, pick: number, text: string) => {
    const markdown = `${before}\n${rows}\n\nend`;
    const target = readOutline(markdown).tables.at(-1);
    const line = target?.rows[pick % target.rows.length];
    if (target === undefined || line === undefined) return fc.pre(false);
    const grid = new Grid(target);
    const column = grid.columns.slice(pick % grid.columns.length).slice(0, 1);
    const edited = applySplices(markdown, [setCells(grid, line, [[column, escapeText(text)]])]);
    assert.ok(edited.startsWith(markdown.slice(0, line.start)) && edited.endsWith(markdown.slice(line.end)));
    const after = readOutline(edited).tables.at(-1)?.rows.find(({ number }) => number === line.number);
    assert.deepEqual(after && cellsOf(after), cellsOf(line).with(grid.indexOf(column), escapeText(text)));
  };
  const value = fc.oneof(anyText, fc.constantFrom("", "- x", "# x", "1. x", "> x", "---"));
  fc.assert(fc.property(document, table, fc.nat(), value, setsOne), RUNS);
});

Deno.test("appending a row only inserts, with the document's own line ends", () => {
  fc.assert(
    fc.property(document, (text) => {
      const [target] = readOutline(text).tables;
      if (target === undefined) return fc.pre(false);
      const edited = applySplices(text, [appendRows(target, [["new", "row"]])]);
      assert.equal(edited.replace(`${text.includes("\r") ? "\r\n" : "\n"}| new | row |`, ""), text);
      assert.equal(readOutline(edited).tables[0]?.rows.at(-1)?.text, "| new | row |");
    }),
    RUNS,
  );
});

Deno.test("hand-typed tables lose no row", () => {
  const cases: Array<[string, Array<string>]> = [
    ["| a | b |\n| 1 | 2 |", ["1,2"]],
    ["| a | b |\n|-|-|\n1 | 2\n| 3 | 4", ["1,2", "3,4"]],
    ["    | a | b |\n    |-|-|\n    | 1 | 2 |", ["1,2"]],
    ["| a | b |\n|-|-|\n<!-- why -->\n| 1 | 2 |", ["1,2"]],
    ["| a | b |\n|-|-|\n| `x|y` | 2 |", ["`x|y`,2"]],
    ["| a | b |\n|-|-|\n| R-1 | P1 |\n| --- | --- |\n| R-2 | P1 |", ["R-1,P1", "R-2,P1"]],
    ["| a | b |\n|-|-|\n| x | y |\n| | --- |", ["x,y"]],
    ["| a | b |\n|-|-|\n| 1 | 2 |\n| next | table |\n| --- | --- |\n| 3 | 4 |", ["1,2"]],
    ["| a | b |\r|-|-|\r| 1 | 2 |", ["1,2"]],
    ["```\n| a | b |\n|-|-|\n| 1 | 2 |", ["1,2"]],
    ["<!--\n| a | b |\n|-|-|\n| 1 | 2 |", ["1,2"]],
    ["| a | b |\n|-|-|\n<<<<<<< ours\n| 1 | 2 |\n=======\n| 3 | 4 |\n>>>>>>> theirs", ["1,2"]],
  ];
  for (const [text, expected] of cases) {
    const [first] = readOutline(text).tables;
    assert.deepEqual(first && new Grid(first).rows().map(({ cells }) => cells.join()), expected, text);
  }
});

Deno.test("a short row gains the cells that it lacks", () => {
  for (
    const [row, expected] of [["| x |", "| x |  | z |"], ["| x\\\\|", "| x\\\\ |  | z |"], ["x | y", "x | y | z |"]]
  ) {
    const edited = editOutline(
      `| a | b | c |\n|-|-|-|\n${row}`,
      ({ tables }) =>
        tables.flatMap((table) => table.rows.map((line) => setCells(new Grid(table), line, [[["c"], "z"]]))),
    );
    assert.equal(edited.split("\n").at(-1), expected);
  }
});

Deno.test("hand-typed fields and values read as they are meant", () => {
  for (
    const line of ["State: done", "**State:** Done", "**state**: `done`", "State：✅ done (merged)", "\uFEFFState:done"]
  ) {
    assert.equal(leadingToken(valueOf(metadataOf(readOutline(line)), "state")), "done", line);
  }
  const values = [["In Progress", "in-progress"], ["in_progress, mostly", "in-progress"], ["yes / no", "yes-/-no"]];
  for (const [typed = "", expected] of values) assert.equal(leadingToken(typed), expected);
});

Deno.test("fields are set where they stand, under any form of their heading", () => {
  for (const heading of ["## Audit", "##audit", "### **Audit** (审计)", "## Audit:", "Audit\r\n-----"]) {
    const text = `${heading}\r\n\r\n| Field | Value  |\r\n|-|-|\r\n| Owner | nobody  |\r\n\r\n- Due: never\r\n`;
    const edited = editOutline(text, (outline) => {
      const section = findSection(outline, ["audit"]) ?? assert.fail(heading);
      assert.equal(valueOf(fieldsOf(section), "owner"), "nobody");
      return setFields(outline, section, { Owner: "me", Due: "today", Size: "S" });
    });
    assert.equal(edited, text.replace("nobody  |", "me      |\r\n| Size | S |").replace("never", "today"));
  }
});
