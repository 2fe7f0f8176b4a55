// Whether a task is closed: a line in its walkthrough or, where the layout has one, a row of the closeout table.
import { type Field, metadataOf, pick } from "../markdown/fields.ts";
import { leadingToken } from "../markdown/inline.ts";
import { type Line, type Outline, readOutline } from "../markdown/outline.ts";
import { appendBlock, setField, type Splice } from "../markdown/splice.ts";
import { type Column, type Grid, gridsWith } from "../markdown/tables.ts";
import type { Layout } from "../project/layout.ts";
import { parentOf } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { FILE } from "./files.ts";

const CLOSED = new Set(["closed", "complete", "completed", "done", "已关闭", "已完成"]);

const statusLine = (walkthrough: Outline): Field | undefined =>
  pick(metadataOf(walkthrough), "closeout status", "收口状态");

export const saysClosed = (walkthrough: Outline): boolean =>
  CLOSED.has(leadingToken(statusLine(walkthrough)?.value ?? ""));

export function writeCloseoutStatus(walkthrough: Outline, status: "closed" | "pending"): Array<Splice> {
  const field = statusLine(walkthrough);
  return [field === undefined ? appendBlock(walkthrough, `Closeout Status: ${status}`) : setField(field, status)];
}

export interface CloseoutRow {
  readonly closed: boolean;
  /** The walkthrough that the row links to; empty unless it exists. */
  readonly walkthrough: string;
}

/** The closeout table's rows by task folder. */
export type CloseoutRows = Readonly<Record<string, CloseoutRow>>;

export const CLOSEOUT_STATUS: Column = ["status", "closeout status", "收口状态", "状态"];

export const closeoutGrids = (outline: Outline): Array<Grid> => gridsWith(outline.tables, CLOSEOUT_STATUS);

/** The folders of the tasks whose plans a row names, by a path from the project's root or by a relative link. */
export function foldersNamedBy(layout: Layout, { text }: Line): Array<string> {
  const planning = layout.planningRoot.slice(layout.harnessRoot.length + 1);
  return text.split(`/${FILE.plan}`).slice(0, -1).flatMap((before) => {
    const start = before.lastIndexOf(`${planning}/`);
    return start < 0 ? [] : [`${layout.harnessRoot}/${before.slice(start)}`];
  });
}

/** Reads the closeout table's rows: all of them, or those of one task's folder. */
export function readCloseoutRows(layout: Layout, reader: Reader, only?: string): CloseoutRows {
  const table = layout.closeoutTable;
  const text = table === undefined ? undefined : reader.text(table);
  if (table === undefined || text === undefined) return {};
  const home = parentOf(table).slice(layout.harnessRoot.length + 1);
  const link = new RegExp(`${home}/[^\\s|\`()<>\\[\\]]+\\.md`, "g");
  const rows: Record<string, CloseoutRow> = {};
  const wanted = only?.slice(layout.harnessRoot.length + 1) ?? "";
  for (const grid of text.includes(wanted) ? closeoutGrids(readOutline(text)) : []) {
    for (const line of grid.table.rows) {
      if (!line.text.includes(wanted)) continue;
      const status = leadingToken(grid.row(line).get(CLOSEOUT_STATUS));
      const walkthrough = line.text.match(link)?.map((path) => `${layout.harnessRoot}/${path}`)
        .find((path) => path !== table && !/\/(?:_|\.\.\/)/.test(path) && reader.kind(path) === "file") ?? "";
      const closed = CLOSED.has(status) || /^(?:closed-|skipped(?:-|$)|跳过$)/.test(status);
      for (const folder of foldersNamedBy(layout, line)) rows[folder] ??= { closed, walkthrough };
    }
  }
  return rows;
}
