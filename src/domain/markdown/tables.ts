import { nameOf, remembering } from "./inline.ts";
import type { Line, Table } from "./outline.ts";

type Span = readonly [start: number, end: number];

const masking = (text: string, pattern: RegExp): string => text.replace(pattern, (found) => "x".repeat(found.length));

/** What lies between the pipes that are not escaped, nor in a code span if those are spared. */
function spansOf(text: string, sparingCode: boolean): Array<Span> {
  const bare = sparingCode ? masking(text, /\\.|`[^`]*`/g) : text.includes("\\") ? masking(text, /\\./g) : text;
  const spans: Array<Span> = [];
  for (let start = bare[0] === "|" ? 1 : 0; start < bare.length;) {
    const pipe = bare.indexOf("|", start);
    const end = pipe < 0 ? bare.length : pipe;
    spans.push([start, end]);
    start = end + 1;
  }
  return spans;
}

/**
 * Where each cell of a row lies in its text, padding included. A pipe in a code span divides cells, as it does on
 * GitHub, unless sparing it is what gives the row its table's `width`.
 */
export function cellSpans(text: string, width = Infinity): Array<Span> {
  const split = spansOf(text, false);
  if (split.length <= width) return split;
  const spared = spansOf(text, true);
  return spared.length === width ? spared : split;
}

/** A row's cells as they are written, trimmed. */
export const cellsOf = (line: Line, width?: number): Array<string> =>
  cellSpans(line.text, width).map((span) => line.text.slice(span[0], span[1]).trim());

/** The header rows of different tasks are mostly equal. */
const columnsOf = remembering((text): ReadonlyArray<string> =>
  cellSpans(text).map((span) => nameOf(text.slice(...span)))
);

/** The names that a column goes by, in lower case, the preferred one first. */
export type Column = ReadonlyArray<string>;

export interface Row {
  readonly grid: Grid;
  readonly line: Line;
  readonly cells: ReadonlyArray<string>;
  /** The cell under a column, as written; empty if there is no such column or cell. */
  readonly get: (column: Column) => string;
}

/** A table whose cells are found by column name. Rows are split only when asked for. */
export class Grid {
  readonly columns: ReadonlyArray<string>;

  constructor(readonly table: Table) {
    this.columns = columnsOf(table.header.text);
  }

  indexOf(column: Column): number {
    let index = -1;
    for (let at = 0; index < 0 && at < column.length; at++) index = this.columns.indexOf(column[at] ?? "");
    return index;
  }

  has(column: Column): boolean {
    return this.indexOf(column) >= 0;
  }

  row(line: Line): Row {
    const cells = cellsOf(line, this.columns.length);
    return { grid: this, line, cells, get: (column) => cells[this.indexOf(column)] ?? "" };
  }

  /** The rows that hold anything. */
  rows(): Array<Row> {
    return this.table.rows.filter((line) => /[^-:|\s]/.test(line.text)).map((line) => this.row(line));
  }
}

/** The tables that have every one of `columns`. */
export function gridsWith(tables: ReadonlyArray<Table>, ...columns: ReadonlyArray<Column>): Array<Grid> {
  return tables.map((table) => new Grid(table)).filter((grid) => columns.every((column) => grid.has(column)));
}

export const formatRow = (cells: ReadonlyArray<string>): string => `| ${cells.join(" | ")} |`;

export const formatTable = (header: ReadonlyArray<string>, rows: ReadonlyArray<ReadonlyArray<string>>): string =>
  [header, header.map(() => "---"), ...rows].map(formatRow).join("\n");
