// What housekeeping writes in a plan: a tombstone, and a line that names the tasks that this one replaced.
import { type Field, fieldsOf, metadataOf, pick } from "../markdown/fields.ts";
import { escapeText, isConcrete, listOf, plain } from "../markdown/inline.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import { findSections } from "../markdown/sections.ts";
import { appendBlock, editOutline, insertAfter, setField, type Splice } from "../markdown/splice.ts";

export const TOMBSTONE_TITLES = ["task tombstone", "任务墓碑"];
export const SUPERSEDES = ["supersedes", "合并自"];

/** Removes a line with the blank ones before it. */
const cut = ({ text }: Outline, { start, end }: Line): Splice => ({
  start: text.slice(0, start).trimEnd().length,
  end,
  text: "",
});

/** Removes a tombstone's heading and fields. Whatever else was written below them is the plan's, and stays. */
export const removeTombstone = (outline: Outline): Array<Splice> =>
  findSections(outline, TOMBSTONE_TITLES).flatMap((section) => {
    const [table] = fieldsOf({ ...section, lines: [] }).size > 0 ? section.tables : [];
    const labelled = [...fieldsOf({ ...section, tables: [] })].filter(([name]) => !SUPERSEDES.includes(name));
    return [
      section.heading.line,
      ...table === undefined ? [] : [table.header, ...table.delimiter ? [table.delimiter] : [], ...table.rows],
      ...labelled.map(([, { line }]) => line),
    ].map((line) => cut(outline, line));
  });

const supersedesLine = (outline: Outline): Field | undefined => pick(metadataOf(outline), ...SUPERSEDES);

export function supersededIn(outline: Outline): Array<string> {
  const written = supersedesLine(outline)?.value ?? "";
  return isConcrete(written) ? listOf(plain(written)) : [];
}

/** Sets the list of the tasks that a plan replaces. */
export const setSuperseded = (outline: Outline, ids: ReadonlyArray<string>): Array<Splice> =>
  setHeadList(outline, "Supersedes", supersedesLine(outline), ids);

/** Sets a list of tasks at the head of a plan, where `field` is its line so far. An empty list has no line. */
export function setHeadList(
  outline: Outline,
  label: string,
  field: Field | undefined,
  ids: ReadonlyArray<string>,
): Array<Splice> {
  if (field === undefined && ids.length === 0) return [];
  const value = ids.map(escapeText).join(", ");
  if (field === undefined) {
    // At the end of the plan, the line would be read as part of its last section, which may be the goal.
    // It is a paragraph of its own, since a formatter may join the lines of one.
    const title = outline.headings.find(({ level }) => level === 1);
    const above = metadataOf(outline).get("task contract")?.line ?? (title && outline.lines[title.next - 1]);
    return [above ? insertAfter(above, `\n${label}: ${value}`) : appendBlock(outline, `${label}: ${value}`)];
  }
  if (ids.length > 0) return [setField(field, value)];
  const next = outline.lines.find(({ number }) => number === field.line.number + 1);
  return [next ? { start: field.line.start, end: next.start - next.indent, text: "" } : cut(outline, field.line)];
}

/** A plan without these marks, which are no part of what a reviewer approves. A sentence is not an id, and stays. */
export function withoutMarks(plan: string): string {
  if (!/tombstone|supersedes|任务墓碑|合并自/i.test(plan)) return plan;
  const isSentence = (item: string): boolean => /\s/.test(item);
  return editOutline(
    editOutline(plan, removeTombstone),
    (outline) => setSuperseded(outline, supersededIn(outline).filter(isSentence)),
  );
}
