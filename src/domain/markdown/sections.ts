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

const namesIn = remembering((title): ReadonlyArray<string> => {
  const name = nameOf(title);
  return /[(（)）:：]/.test(name) ? [name, ...name.split(/[(（)）]|[:：]$/, 2).map((half) => half.trim())] : [name];
});

/** What a heading answers to: its whole title, then either half of `Title (translation)`. A document's title has none. */
export const namesOf = (heading: Heading): ReadonlyArray<string> =>
  heading.names ??= heading.level > 1 ? namesIn(heading.title) : [];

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
  outline.headings.forEach((heading, index) => {
    const section = sections.length < MAX_NAMESAKES && namesOf(heading).some(isWanted) && sectionAt(outline, index);
    if (section) sections.push(section);
  });
  return sections;
}

export const findSection = (outline: Outline, titles: ReadonlyArray<string>): Section | undefined =>
  findSections(outline, titles)[0];
