// Writing is a splice: an edit names the bytes that it replaces, and all others stay as they were.
import { type Field, FIELD_COLUMN, fieldsOf, VALUE_COLUMN } from "./fields.ts";
import { type Line, type Outline, readOutline, type Table } from "./outline.ts";
import { findSection, type Section } from "./sections.ts";
import { cellSpans, type Column, formatRow, formatTable, type Grid, gridsWith } from "./tables.ts";

export interface Splice {
  readonly start: number;
  readonly end: number;
  /** With `\n` line ends, which become the document's own. */
  readonly text: string;
}

export function applySplices(text: string, splices: ReadonlyArray<Splice>): string {
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  let result = "";
  let from = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(from, splice.start) + splice.text.replaceAll("\n", lineEnd);
    from = splice.end;
  }
  return result + text.slice(from);
}

export const editOutline = (text: string, edit: (outline: Outline) => ReadonlyArray<Splice>): string =>
  applySplices(text, edit(readOutline(text)));

const replaceLine = ({ start, end }: Line, text: string): Splice => ({ start, end, text });

/** Removes a line that is not the document's first, with the line end before it. */
export function removeLine({ text }: Outline, line: Line): Splice {
  let start = line.start - line.indent;
  if (text[start - 1] === "\n") start--;
  if (text[start - 1] === "\r") start--;
  return { start, end: line.end, text: "" };
}

export const insertAfter = ({ end }: Line, text: string): Splice => ({ start: end, end, text: `\n${text}` });

/** Adds a block after the last thing before `offset`, by default at the end of the document. */
export function appendBlock({ text }: Outline, block: string, offset = text.length): Splice {
  const end = text.slice(0, offset).trimEnd().length;
  return { start: end, end, text: `${end > 0 ? "\n\n" : ""}${block}${end === text.length ? "\n" : ""}` };
}

export const appendRows = (table: Table, rows: ReadonlyArray<ReadonlyArray<string>>): Splice =>
  insertAfter(table.rows.at(-1) ?? table.delimiter ?? table.header, rows.map(formatRow).join("\n"));

/** Sets cells of a row by index, and adds those that it lacks. */
function setCellsAt(line: Line, width: number, values: ReadonlyMap<number, string>): Splice {
  const spans = cellSpans(line.text, width);
  const splices: Array<Splice> = [];
  const added: Array<string> = [];
  for (const [index, value] of values) {
    const span = spans[index];
    if (span === undefined) added[index - spans.length] = value;
    else {
      const old = line.text.slice(...span);
      if (old.trim() === value) continue;
      // With no outer pipe an empty cell would vanish, and a first one such as `- x` would start a list.
      const before = span[0] > 0 ? " " : /^\p{L}/u.test(value) ? "" : "| ";
      const after = span[1] === line.text.length && value === "" ? "|" : "";
      const text = `${before}${value} `.padEnd(/\s\s$/.test(old) ? old.length : 0) + after;
      splices.push({ start: span[0], end: span[1], text });
    }
  }
  const row = applySplices(line.text, splices).trimEnd();
  if (added.length === 0) return replaceLine(line, row);
  const withoutLastPipe = row.slice(0, cellSpans(row).at(-1)?.[1] ?? 0).trimEnd();
  return replaceLine(line, `${withoutLastPipe} ${formatRow(Array.from(added, (c) => c ?? ""))}`);
}

export type CellValues = ReadonlyArray<readonly [Column, string]>;

const byIndex = (grid: Grid, values: CellValues): Map<number, string> =>
  new Map(values.map(([column, value]) => [grid.indexOf(column), value] as const).filter(([index]) => index >= 0));

/** Sets a row's cells by column name. A column that the table lacks is passed over. */
export const setCells = (grid: Grid, line: Line, values: CellValues): Splice =>
  setCellsAt(line, grid.columns.length, byIndex(grid, values));

/** A new row's cells in the table's own column order. */
export function cellsFor(grid: Grid, values: CellValues, otherwise = "n/a"): Array<string> {
  const known = byIndex(grid, values);
  return grid.columns.map((_, index) => known.get(index) ?? otherwise);
}

export function setField({ line, column, value: old }: Field, value: string): Splice {
  if (column !== undefined) return setCellsAt(line, Math.max(column + 1, 2), new Map([[column, value]]));
  return { start: line.end - old.length, end: line.end, text: old === "" ? ` ${value}` : value };
}

/** Removes lines with the blank ones before them. */
export const cutLines = ({ text }: Outline, first: Line, last = first): Splice => ({
  start: text.slice(0, first.start).trimEnd().length,
  end: last.end,
  text: "",
});

/** Names as they are to be written, with values that are already Markdown. */
export type FieldValues = Readonly<Record<string, string>>;

export const formatFields = (values: FieldValues): string => formatTable(["Field", "Value"], Object.entries(values));

/** Sets fields where they stand, and adds the others to the section's table. */
export function setFields(outline: Outline, section: Omit<Section, "heading">, values: FieldValues): Array<Splice> {
  const fields = fieldsOf(section);
  const splices: Array<Splice> = [];
  const missing: Array<[string, string]> = [];
  for (const [name, value] of Object.entries(values)) {
    const field = fields.get(name.toLowerCase());
    if (field === undefined) missing.push([name, value]);
    else splices.push(setField(field, value));
  }
  if (missing.length === 0) return splices;
  const [grid] = gridsWith(section.tables, FIELD_COLUMN, VALUE_COLUMN);
  if (grid === undefined) {
    return [...splices, appendBlock(outline, formatFields(Object.fromEntries(missing)), section.end)];
  }
  const rows = missing.map(([name, value]) => cellsFor(grid, [[FIELD_COLUMN, name], [VALUE_COLUMN, value]], ""));
  return [...splices, appendRows(grid.table, rows)];
}

/**
 * Adds a block to the section that has one of `titles`, which is made under `heading` if need be. The block takes the
 * place of the lines that `replaces` picks, and otherwise goes last.
 */
export function addToSection(
  outline: Outline,
  titles: ReadonlyArray<string>,
  heading: string,
  block: string,
  replaces: (line: Line) => boolean = () => false,
): Array<Splice> {
  const section = findSection(outline, titles);
  if (section === undefined) return [appendBlock(outline, `## ${heading}\n\n${block}`)];
  const [first, ...others] = section.lines.filter(replaces);
  return first === undefined
    ? [appendBlock(outline, block, section.end)]
    : [replaceLine(first, block), ...others.map((line) => removeLine(outline, line))];
}
