// Keeps the tool's rows in a table that people write in too. It takes one pass, for one row or for all of them.
import { type Line, type Outline, readOutline } from "./outline.ts";
import {
  appendBlock,
  appendRows,
  applySplices,
  cellsFor,
  type CellValues,
  removeLine,
  setCells,
  type Splice,
} from "./splice.ts";
import { cellsOf, formatTable, type Grid, gridOf } from "./tables.ts";

export interface KeptRow {
  /** What finds the row: its own key, then any that it had before. */
  readonly keys: ReadonlyArray<string>;
  readonly cells: CellValues;
  /** What to set in a row that is there already; by default, all of its cells. */
  readonly update?: CellValues;
}

export interface KeptTable {
  /** The file as it starts. Its first table is the pattern for one that has to be made. */
  readonly blank: string;
  readonly grids: (outline: Outline) => ReadonlyArray<Grid>;
  /** The key of one of the tool's rows. Any other row has none, and is never touched. */
  readonly keyOf: (line: Line, grid: Grid) => string | undefined;
  readonly rows: ReadonlyArray<KeptRow>;
  /** Cells, such as a date, that are set only along with a change to another. */
  readonly stamp: CellValues;
  /** Whether a row goes, if it is none of `rows` or repeats one. */
  readonly drops: (key: string) => boolean;
}

function additions(outline: Outline, grids: ReadonlyArray<Grid>, blank: string, rows: Array<CellValues>): Splice[] {
  const [sample] = rows;
  if (sample === undefined) return [];
  const home = grids.find((grid) => sample.filter(([column]) => grid.has(column)).length > sample.length / 3);
  if (home !== undefined) return [appendRows(home.table, rows.map((row) => cellsFor(home, row)))];
  return readOutline(blank).tables.slice(0, 1).map((table) =>
    appendBlock(outline, formatTable(cellsOf(table.header), rows.map((row) => cellsFor(gridOf(table), row))))
  );
}

export function keepRows(text: string | undefined, { blank, grids, keyOf, rows, stamp, drops }: KeptTable): string {
  const outline = readOutline(text ?? blank);
  const byKey = new Map(rows.flatMap((row) => row.keys.map((key) => [key, row] as const)));
  for (const row of rows) byKey.set(row.keys[0] ?? "", row);
  const absent = new Set(rows);
  const splices: Array<Splice> = [];
  const tables = grids(outline);
  for (const grid of tables) {
    for (const line of grid.table.rows) {
      const key = keyOf(line, grid);
      if (key === undefined) continue;
      const row = byKey.get(key);
      if (row !== undefined && absent.delete(row)) {
        const values = row.update ?? row.cells;
        if (setCells(grid, line, values).text !== line.text) splices.push(setCells(grid, line, [...values, ...stamp]));
      } else if (drops(key)) splices.push(removeLine(outline, line));
    }
  }
  const added = [...absent].map(({ cells }) => [...cells, ...stamp]);
  return applySplices(outline.text, [...splices, ...additions(outline, tables, blank, added)]);
}
