// What housekeeping writes in a plan: a tombstone, and a line that names the tasks that this one replaced.
import { type Fields, fieldsOf, metadataOf, pick } from "../markdown/fields.ts";
import { type HeadList, readHeadList, setHeadList } from "../markdown/head_list.ts";
import type { Outline } from "../markdown/outline.ts";
import { findSections } from "../markdown/sections.ts";
import { cutLines, editOutline, type Splice } from "../markdown/splice.ts";

export const TOMBSTONE_TITLES = ["task tombstone", "任务墓碑"];
export const SUPERSEDES = ["supersedes", "合并自"];

/** Removes a tombstone's heading and fields. Whatever else was written below them is the plan's, and stays. */
export const removeTombstone = (outline: Outline): Array<Splice> =>
  findSections(outline, TOMBSTONE_TITLES).flatMap((section) => {
    const [table] = fieldsOf({ ...section, lines: [] }).size > 0 ? section.tables : [];
    const labelled = [...fieldsOf({ ...section, tables: [] })].filter(([name]) => !SUPERSEDES.includes(name));
    return [
      section.heading.line,
      ...table === undefined ? [] : [table.header, ...table.delimiter ? [table.delimiter] : [], ...table.rows],
      ...labelled.map(([, { line }]) => line),
    ].map((line) => cutLines(outline, line));
  });

function supersedesList(outline: Outline, lines = metadataOf(outline)): HeadList | undefined {
  const field = pick(lines, ...SUPERSEDES);
  return field && readHeadList(outline, field);
}

export const supersededIn = (outline: Outline, lines?: Fields): ReadonlyArray<string> =>
  supersedesList(outline, lines)?.ids ?? [];

/** Sets the list of the tasks that a plan replaces. */
export const setSuperseded = (outline: Outline, ids: ReadonlyArray<string>): Array<Splice> =>
  setHeadList(outline, "Supersedes", supersedesList(outline), ids);

/** A plan without these marks, which are no part of what a reviewer approves. A sentence is not an id, and stays. */
export function withoutMarks(plan: string): string {
  if (!/tombstone|supersedes|任务墓碑|合并自/i.test(plan)) return plan;
  const isSentence = (item: string): boolean => /\s/.test(item);
  return editOutline(
    editOutline(plan, removeTombstone),
    (outline) => setSuperseded(outline, supersededIn(outline).filter(isSentence)),
  );
}
