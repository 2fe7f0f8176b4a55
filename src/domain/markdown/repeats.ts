// What a union merge leaves in a table: both sides' versions of a row, and sometimes the header a second time.
import type { Outline } from "./outline.ts";
import type { Splice } from "./splice.ts";
import type { Column, Row } from "./tables.ts";

/** How to tell the versions of one row, and choose among them. */
export interface Versions {
  /** The same for all versions of a row; `undefined` for a row that is to be left alone. */
  readonly keyOf: (row: Row) => string | undefined;
  /** The version of most worth stands, or else the first. Only rows that have a twin are asked. */
  readonly worth: (row: Row) => number;
}

/** The rows that another version stands for. */
export function outdated(rows: ReadonlyArray<Row>, { keyOf, worth }: Versions): Set<Row> {
  return new Set(
    [...Map.groupBy(rows, keyOf)].flatMap(([key, twins]) =>
      key === undefined || twins.length === 1
        ? []
        : twins.map((row) => [row, worth(row)] as const).sort(([, a], [, b]) => b - a).slice(1).map(([row]) => row)
    ),
  );
}

export function currentRows(rows: ReadonlyArray<Row>, versions: Versions): Array<Row> {
  const old = outdated(rows, versions);
  return rows.filter((row) => !old.has(row));
}

/** A key for rows that say the same in all but these columns. */
export function apartFrom({ cells, grid }: Row, ...columns: ReadonlyArray<Column>): string {
  const varying = columns.map((column) => grid.indexOf(column));
  return cells.filter((_, index) => !varying.includes(index)).join("\n");
}

/** Whether two rows start with the same cell. It is asked at every write, and so does not read the outline. */
export function hasRepeats(text: string): boolean {
  const firstCells = text.match(/^\|[^|\n]*/gm) ?? [];
  return new Set(firstCells).size < firstCells.length;
}

/** Joins a table to the one before, if it only repeats that one's header and what led up to it. */
export const joinTables = ({ text, tables }: Outline): Array<Splice> =>
  tables.flatMap(({ header, delimiter }, index) => {
    const above = tables[index - 1];
    if (above?.header.text !== header.text || above.delimiter === undefined || delimiter === undefined) return [];
    const start = (above.rows.at(-1) ?? above.delimiter).end;
    const between = text.slice(start, header.start).trim();
    const repeated = between === "" || `\n${text.slice(0, above.header.start).trim()}`.endsWith(`\n${between}`);
    return repeated ? [{ start, end: delimiter.end, text: "" }] : [];
  });
