import { nameOf, remembering } from "./inline.ts";
import type { Heading, Line, Outline, Table } from "./outline.ts";

/** A heading and what follows it, up to the next heading of its level or higher. */
export interface Section {
  readonly heading: Heading;
  readonly lines: ReadonlyArray<Line>;
  readonly tables: ReadonlyArray<Table>;
  /** The offset at which the next section starts. */
  readonly end: number;
}

/** What a heading answers to: its whole title, and either half of `Title (translation)`. */
const namesOf = remembering((title): ReadonlyArray<string> => {
  const name = nameOf(title);
  return [...new Set([name, ...name.split(/[(（)）]|[:：]$/, 2).map((half) => half.trim())])];
});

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
  const sections: Array<Section> = [];
  const isWanted = (name: string): boolean => titles.includes(name);
  outline.headings.forEach(({ level, title }, index) => {
    const section = level > 1 && sections.length < MAX_NAMESAKES && namesOf(title).some(isWanted) &&
      sectionAt(outline, index);
    if (section) sections.push(section);
  });
  return sections;
}

export const findSection = (outline: Outline, titles: ReadonlyArray<string>): Section | undefined =>
  findSections(outline, titles)[0];
