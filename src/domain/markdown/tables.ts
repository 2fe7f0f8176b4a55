import { nameOf, remembering } from "./inline.ts";
import type { Line, Table } from "./outline.ts";

type Span = readonly [start: number, end: number];

const masking = (text: string, pattern: RegExp): string => text.replace(pattern, (found) => "x".repeat(found.length));

/** What lies between the pipes that are not escaped, nor in a code span if those are spared. */
function piecesOf(text: string, sparingCode: boolean): Array<string> {
  const bare = sparingCode ? masking(text, /\\.|`[^`]*`/g) : text.includes("\\") ? masking(text, /\\./g) : text;
  const pieces: Array<string> = [];
  for (let start = bare[0] === "|" ? 1 : 0; start < bare.length;) {
    const pipe = bare.indexOf("|", start);
    const end = pipe < 0 ? bare.length : pipe;
    pieces.push(text.slice(start, end));
    start = end + 1;
  }
  return pieces;
}

/**
 * A row's cells, padding included. A pipe in a code span divides cells, as it does on GitHub, unless sparing it is what
 * gives the row its table's `width`.
 */
function paddedCells(text: string, width = Infinity): Array<string> {
  const split = piecesOf(text, false);
  if (split.length <= width) return split;
  const spared = piecesOf(text, true);
  return spared.length === width ? spared : split;
}

/** Where each of those lies in the row's text. */
export function cellSpans(text: string, width?: number): Array<Span> {
  let end = text[0] === "|" ? 0 : -1;
  return paddedCells(text, width).map(({ length }) => [end + 1, end += length + 1]);
}

const trimmed = (cell: string): string => cell.trim();

/** A row's cells as they are written, trimmed. */
export const cellsOf = (line: Line, width?: number): Array<string> => paddedCells(line.text, width).map(trimmed);

/** The header rows of different tasks are mostly equal. */
const headerOf = remembering((text) => {
  const columns: ReadonlyArray<string> = paddedCells(text).map(nameOf);
  return { columns, places: new Map(columns.map((name, place) => [name, place] as const).reverse()) };
});

/** The names that a column goes by, in lower case, the preferred one first. */
export type Column = ReadonlyArray<string>;

export class Row {
  readonly cells: ReadonlyArray<string>;

  constructor(readonly grid: Grid, readonly line: Line) {
    this.cells = cellsOf(line, grid.columns.length);
  }

  /** The cell under a column, as written; empty if there is no such column or cell. */
  get(column: Column): string {
    const place = this.grid.indexOf(column);
    return place < 0 ? "" : this.cells[place] ?? "";
  }
}

/** A table whose cells are found by column name. Rows are split only when asked for, and once. */
export class Grid {
  readonly columns: ReadonlyArray<string>;
  readonly #places: ReadonlyMap<string, number>;
  #rows: ReadonlyArray<Row> | undefined;

  constructor(readonly table: Table) {
    ({ columns: this.columns, places: this.#places } = headerOf(table.header.text));
  }

  indexOf(column: Column): number {
    let place: number | undefined;
    for (let at = 0; place === undefined && at < column.length; at++) place = this.#places.get(column[at] ?? "");
    return place ?? -1;
  }

  has(column: Column): boolean {
    return this.indexOf(column) >= 0;
  }

  row(line: Line): Row {
    return new Row(this, line);
  }

  /** The rows that hold anything. */
  rows(): ReadonlyArray<Row> {
    return this.#rows ??= this.table.rows.filter((line) => /[^-:|\s]/.test(line.text)).map((line) => this.row(line));
  }
}

export const gridOf = (table: Table): Grid => table.grid ??= new Grid(table);

/** The tables that have every one of `columns`. */
export function gridsWith(tables: ReadonlyArray<Table>, ...columns: ReadonlyArray<Column>): Array<Grid> {
  return tables.map(gridOf).filter((grid) => columns.every((column) => grid.has(column)));
}

export const formatRow = (cells: ReadonlyArray<string>): string => `| ${cells.join(" | ")} |`;

export const formatTable = (header: ReadonlyArray<string>, rows: ReadonlyArray<ReadonlyArray<string>>): string =>
  [header, header.map(() => "---"), ...rows].map(formatRow).join("\n");
