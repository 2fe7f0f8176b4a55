import { nameOf } from "./inline.ts";
import type { Heading, Line, Outline, Table } from "./outline.ts";

/** A heading and what follows it, up to the next heading of its level or higher. */
export interface Section {
  readonly heading: Heading;
  readonly lines: ReadonlyArray<Line>;
  readonly tables: ReadonlyArray<Table>;
  /** The offset at which the next section starts. */
  readonly end: number;
}

/** Whether a heading is one of `titles`, alone or as either half of `Title (translation)`. */
function isTitled(heading: Heading, titles: ReadonlyArray<string>): boolean {
  const name = nameOf(heading.title);
  return titles.includes(name) ||
    (/[(（:：]/.test(name) && name.split(/[(（)）]|[:：]$/, 2).some((half) => titles.includes(half.trim())));
}

export function sectionAt(outline: Outline, index: number): Section | undefined {
  const { headings, lines } = outline;
  const heading = headings[index];
  if (heading === undefined) return undefined;
  while ((headings[++index]?.level ?? 0) > heading.level);
  const end = headings[index]?.line.start ?? outline.text.length;
  let last = heading.next;
  while ((lines[last]?.start ?? end) < end) last++;
  const tables = outline.tables.filter(({ header }) => header.start > heading.line.start && header.start < end);
  return { heading, lines: lines.slice(heading.next, last), tables, end };
}

/** More sections of one name than this are not looked at. */
const MAX_NAMESAKES = 16;

/** The sections below the title level that have one of `titles`, given in lower case. */
export function findSections(outline: Outline, titles: ReadonlyArray<string>): Array<Section> {
  const indexes: Array<number> = [];
  outline.headings.forEach((heading, index) => {
    if (heading.level > 1 && isTitled(heading, titles)) indexes.push(index);
  });
  return indexes.slice(0, MAX_NAMESAKES).flatMap((index) => sectionAt(outline, index) ?? []);
}

export const findSection = (outline: Outline, titles: ReadonlyArray<string>): Section | undefined =>
  findSections(outline, titles)[0];
