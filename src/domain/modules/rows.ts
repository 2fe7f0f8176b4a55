// Keeps some rows of a table true, and leaves the others to whoever wrote them.
import { readOutline, type Table } from "../markdown/outline.ts";
import {
  appendBlock,
  appendRows,
  applySplices,
  cellsFor,
  type CellValues,
  removeLine,
  setCells,
} from "../markdown/splice.ts";
import { cellsOf, formatTable, type Grid, type Row } from "../markdown/tables.ts";

export interface RowEdits {
  /** The cells to set in a row that is there. */
  readonly revise: (row: Row, grid: Grid) => CellValues | "remove" | undefined;
  /** The rows to add to `grid`. It is asked after every row was seen. */
  readonly add?: (grid: Grid) => ReadonlyArray<CellValues>;
  /** A document whose table is copied if there is none to add to. */
  readonly blank?: () => string;
}

export function editRows(
  text: string,
  gridsOf: (tables: ReadonlyArray<Table>) => ReadonlyArray<Grid>,
  { revise, add, blank }: RowEdits,
): string {
  const outline = readOutline(text);
  const grids = gridsOf(outline.tables);
  const splices = grids.flatMap((grid) =>
    grid.rows().flatMap((row) => {
      const edit = revise(row, grid);
      return edit === undefined
        ? []
        : [edit === "remove" ? removeLine(outline, row.line) : setCells(grid, row.line, edit)];
    })
  );
  const home = grids[0] ?? (blank && gridsOf(readOutline(blank()).tables)[0]);
  const rows = home && add?.(home).map((values) => cellsFor(home, values, "none"));
  if (home && rows?.length) {
    splices.push(
      grids.length > 0
        ? appendRows(home.table, rows)
        : appendBlock(outline, formatTable(cellsOf(home.table.header), rows)),
    );
  }
  return applySplices(text, splices);
}
