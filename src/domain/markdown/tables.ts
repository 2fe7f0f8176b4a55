import { nameOf } from "./inline.ts";
import type { Line, Table } from "./outline.ts";

/** The offsets in `text` of the pipes that divide cells. */
function dividers(text: string, sparingCode: boolean): Array<number> {
  const found: Array<number> = [];
  if (!sparingCode && !text.includes("\\")) {
    for (let at = text.indexOf("|"); at >= 0; at = text.indexOf("|", at + 1)) found.push(at);
    return found;
  }
  for (const match of text.matchAll(sparingCode ? /\\.|`[^`]*`|\|/g : /\\.|\|/g)) {
    if (match[0] === "|") found.push(match.index);
  }
  return found;
}

/**
 * Where each cell of a row lies in its text, padding included. A pipe in a code span divides cells, as it does on
 * GitHub, unless sparing it is what gives the row its table's `width`.
 */
export function cellSpans(text: string, width = Infinity): Array<readonly [number, number]> {
  const spans = (pipes: ReadonlyArray<number>): Array<readonly [number, number]> => {
    const found: Array<readonly [number, number]> = [];
    let start = 0;
    for (const pipe of pipes) {
      if (pipe > 0) found.push([start, pipe]);
      start = pipe + 1;
    }
    if (start < text.length) found.push([start, text.length]);
    return found;
  };
  const split = spans(dividers(text, false));
  if (split.length <= width) return split;
  const spared = spans(dividers(text, true));
  return spared.length === width ? spared : split;
}

/** A row's cells as they are written, trimmed. */
export const cellsOf = (line: Line, width?: number): Array<string> =>
  cellSpans(line.text, width).map(([start, end]) => line.text.slice(start, end).trim());

/** The names that a column goes by, in lower case, the preferred one first. */
export type Column = ReadonlyArray<string>;

export interface Row {
  readonly line: Line;
  readonly cells: ReadonlyArray<string>;
  /** The cell under a column, as written; empty if there is no such column or cell. */
  readonly get: (column: Column) => string;
}

/** A table whose cells are found by column name. Rows are split only when asked for. */
export class Grid {
  readonly columns: ReadonlyArray<string>;

  constructor(readonly table: Table) {
    this.columns = cellsOf(table.header).map(nameOf);
  }

  indexOf(column: Column): number {
    for (const name of column) {
      const index = this.columns.indexOf(name);
      if (index >= 0) return index;
    }
    return -1;
  }

  has(column: Column): boolean {
    return this.indexOf(column) >= 0;
  }

  row(line: Line): Row {
    const cells = cellsOf(line, this.columns.length);
    return { line, cells, get: (column) => cells[this.indexOf(column)] ?? "" };
  }

  /** The rows that hold anything. */
  rows(): Array<Row> {
    return this.table.rows.filter((line) => /[^-:|\s]/.test(line.text)).map((line) => this.row(line));
  }
}

/** The tables that have every one of `columns`. */
export function gridsWith(tables: ReadonlyArray<Table>, ...columns: ReadonlyArray<Column>): Array<Grid> {
  const mayHave = (table: Table): boolean => {
    const header = table.header.text.toLowerCase();
    return columns.every((names) => names.some((name) => header.includes(name.split(" ", 1)[0] ?? name)));
  };
  return tables.filter(mayHave).map((table) => new Grid(table)).filter((grid) => columns.every((c) => grid.has(c)));
}

export const formatRow = (cells: ReadonlyArray<string>): string => `| ${cells.join(" | ")} |`;

export const formatTable = (header: ReadonlyArray<string>, rows: ReadonlyArray<ReadonlyArray<string>>): string =>
  [header, header.map(() => "---"), ...rows].map(formatRow).join("\n");
