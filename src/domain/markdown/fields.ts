import { nameOf } from "./inline.ts";
import type { Line, Outline } from "./outline.ts";
import type { Section } from "./sections.ts";
import { type Column, gridsWith } from "./tables.ts";

/** A named value: a `Label: value` line, or a row of a `Field | Value` table. */
export interface Field {
  /** As written. */
  readonly value: string;
  readonly line: Line;
  /** The value's column, for a row. */
  readonly column?: number;
}

/** Fields by lower-case name. */
export type Fields = ReadonlyMap<string, Field>;

export const FIELD_COLUMN: Column = ["field", "字段"];
export const VALUE_COLUMN: Column = ["value", "值"];

const LABELLED = /^([-*+]\s+)?([^:：]{1,48})[:：](?:[*_]{1,2}(?=\s))?/;

function labelled(line: Line, bulleted: boolean): readonly [string, Field] | undefined {
  const found = line.kind === "text" ? LABELLED.exec(line.text) : null;
  if (found?.[2] === undefined || (found[1] !== undefined && !bulleted)) return undefined;
  return [nameOf(found[2]), { value: line.text.slice(found[0].length).trim(), line }];
}

/** A document's `Label: value` lines outside lists. The first of each name counts. */
export function metadataOf(outline: Outline): Fields {
  const fields = new Map<string, Field>();
  for (const line of outline.lines) {
    const entry = line.indent < 4 ? labelled(line, false) : undefined;
    if (entry !== undefined && !fields.has(entry[0])) fields.set(entry[0], entry[1]);
  }
  return fields;
}

/** The rows of the first `Field | Value` table, overridden by `Key: value` lines. */
export function fieldsOf({ lines, tables }: Pick<Section, "lines" | "tables">): Fields {
  const fields = new Map<string, Field>();
  const [grid] = gridsWith(tables, FIELD_COLUMN, VALUE_COLUMN);
  if (grid !== undefined) {
    const column = grid.indexOf(VALUE_COLUMN);
    for (const row of grid.rows()) {
      fields.set(nameOf(row.get(FIELD_COLUMN)), { value: row.cells[column] ?? "", line: row.line, column });
    }
  }
  for (const line of lines) {
    const entry = labelled(line, true);
    if (entry !== undefined) fields.set(entry[0], entry[1]);
  }
  return fields;
}

/** The first of `names` that is present. */
export function pick(fields: Fields, ...names: ReadonlyArray<string>): Field | undefined {
  for (const name of names) {
    const field = fields.get(name);
    if (field !== undefined) return field;
  }
}

export const valueOf = (fields: Fields, ...names: ReadonlyArray<string>): string => pick(fields, ...names)?.value ?? "";
