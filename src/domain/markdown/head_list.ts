// A list of task ids after a label at the head of a plan, as in `Depends On: a, b`.
import { type Field, metadataOf } from "./fields.ts";
import { escapeText, isConcrete, listOf, plain } from "./inline.ts";
import type { Line, Outline } from "./outline.ts";
import { appendBlock, cutLines, insertAfter, setField, type Splice } from "./splice.ts";

export interface HeadList {
  readonly field: Field;
  /** Below the label's line if a formatter wrapped the list, or it was typed as bullets. */
  readonly last: Line;
  readonly ids: ReadonlyArray<string>;
}

const BULLET = /^(?:[-*+]|\d+[.)])\s+/;
const UNFINISHED = /(?:^|[,;+，、；])$/;

export function readHeadList({ lines }: Outline, field: Field): HeadList {
  const parts = [field.value];
  let last = field.line;
  for (const line of lines.values().drop(lines.indexOf(last) + 1)) {
    const bulleted = field.value === "" && BULLET.test(line.text);
    const wrapped = line.number === last.number + 1 && UNFINISHED.test(parts.at(-1) ?? "") && !/[:：]/.test(line.text);
    if (line.kind !== "text" || !(bulleted || wrapped)) break;
    parts.push(line.text.replace(BULLET, ""));
    last = line;
  }
  const ids = parts.filter(isConcrete).flatMap((part) => listOf(plain(part).replace(/[，、；]/g, ",")));
  return { field, last, ids: [...new Set(ids)] };
}

/** Sets such a list, on one line. An empty list has no line. */
export function setHeadList(
  outline: Outline,
  label: string,
  list: HeadList | undefined,
  ids: ReadonlyArray<string>,
): Array<Splice> {
  if (list === undefined && ids.length === 0) return [];
  const value = ids.map(escapeText).join(", ");
  if (list === undefined) {
    // At the end of the plan, the line would be read as part of its last section, which may be the goal.
    // It is a paragraph of its own, since a formatter may join the lines of one.
    const title = outline.headings.find(({ level }) => level === 1);
    const above = metadataOf(outline).get("task contract")?.line ?? (title && outline.lines[title.next - 1]);
    return [above ? insertAfter(above, `\n${label}: ${value}`) : appendBlock(outline, `${label}: ${value}`)];
  }
  const { field, last } = list;
  if (ids.length > 0) return [{ ...setField(field, value), end: last.end }];
  const next = outline.lines.find(({ number }) => number === last.number + 1);
  return [
    next ? { start: field.line.start, end: next.start - next.indent, text: "" } : cutLines(outline, field.line, last),
  ];
}
