// The one Markdown reader. It finds headings, table rows and other lines, with their offsets, and is blind inside
// fenced code and comments. It is looser than GFM wherever being strict would hide something that a person wrote.
import type { Grid } from "./tables.ts";

/** A line that is not blank, fenced or commented out. `text` is trimmed, and `start` and `end` are its offsets. */
export interface Line {
  readonly number: number;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly kind: "heading" | "row" | "text";
  readonly indent: number;
}

export interface Heading {
  readonly level: number;
  readonly title: string;
  readonly line: Line;
  /** The index in `Outline.lines` of the first line after it. */
  readonly next: number;
  /** Where `namesOf` keeps its answer. */
  names: ReadonlyArray<string> | undefined;
}

export interface Table {
  readonly header: Line;
  /** The line of dashes under the header. Rows typed without one still make a table. */
  readonly delimiter: Line | undefined;
  readonly rows: ReadonlyArray<Line>;
  /** Where `gridOf` keeps its answer. */
  grid: Grid | undefined;
}

export interface Outline {
  readonly text: string;
  readonly lines: ReadonlyArray<Line>;
  readonly headings: ReadonlyArray<Heading>;
  readonly tables: ReadonlyArray<Table>;
  /** The line numbers of Git's conflict markers. */
  readonly conflicts: ReadonlyArray<number>;
}

type Mutable<A> = { -readonly [K in keyof A]: A[K] };

const FENCE = /^(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})/;
const BACKTICKS = /^[ \t]*(```+)[ \t\r]*$/gm;
const TILDES = /^[ \t]*(~~~+)[ \t\r]*$/gm;
const COMMENT_END = /-->/g;
const CONFLICT_MARKS = ["<<<<<<<", ">>>>>>>"];
const CONFLICT = new RegExp(`^(?:${CONFLICT_MARKS.join("|")})(?: |$)`);
const ATX = /^(#(?=\s|$)|#{2,6}(?!#))/;
const UNDERLINE = /^(?:=+|-{2,})$/;
const BLOCK_START = /^(?:[-*+>]|\d+[.)])\s/;

/** Whether a text can hold a conflict marker, which is quicker to tell than its outline is to read. */
export const mayConflict = (text: string): boolean => CONFLICT_MARKS.some((mark) => text.includes(mark));

const isDelimiter = (text: string): boolean => /^[-:|\s]+$/.test(text) && text.includes("|") && text.includes("-");

/**
 * Whether dashes inside a finished table make the row above them a header. Mistaking data for a header would hide it, so
 * they do not if they are short or leave a cell blank, or if that row has a digit, as ids, dates and severities do.
 */
const startsAnotherTable = (above: string, dashes: string): boolean =>
  !/\d/.test(above) && dashes.replace(/^\||\|$/g, "").split("|").every((cell) => cell.trim().length >= 3);

function atxTitle(text: string, level: number): string {
  let end = text.length;
  while (text[end - 1] === "#" && end > level) end--;
  return text.slice(level, end < text.length && /\s/.test(text[end - 1] ?? "") ? end : text.length).trim();
}

/** Finds where a fence or comment ends. One that never ends hides nothing, nor does a later one of its kind. */
function hiddenSpans(source: string): (opener: string, from: number) => number | undefined {
  const unclosed = new Set<string | undefined>();
  return (opener, from) => {
    if (unclosed.has(opener[0])) return undefined;
    const closer = opener === "<!--" ? COMMENT_END : opener[0] === "~" ? TILDES : BACKTICKS;
    closer.lastIndex = from;
    for (let found = closer.exec(source); found !== null; found = closer.exec(source)) {
      if ((found[1] ?? opener).length >= opener.length) return closer.lastIndex;
    }
    unclosed.add(opener[0]);
  };
}

export function readOutline(text: string): Outline {
  const source = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
  const endOfHidden = hiddenSpans(source);
  const lines: Array<Mutable<Line>> = [];
  const headings: Array<Heading> = [];
  const tables: Array<Table> = [];
  const conflicts: Array<number> = [];
  let table: Mutable<Table> & { rows: Array<Line> } | undefined;
  let above: Mutable<Line> | undefined;
  let hiddenUntil = 0;
  const addHeading = (level: number, title: string, line: Line): number =>
    headings.push({ level, title, line, next: lines.length + 1, names: undefined });

  for (let number = 1, next = source.startsWith("\uFEFF") ? 1 : 0; next < source.length; number++) {
    const lineStart = next;
    const newline = source.indexOf("\n", lineStart);
    const lineEnd = newline < 0 ? source.length : newline;
    next = lineEnd + 1;
    if (hiddenUntil >= lineEnd && hiddenUntil > lineStart) continue;

    let start = Math.max(lineStart, hiddenUntil);
    let rest = source.slice(start, lineEnd).trimStart();
    const indent = lineEnd - rest.length - start;
    while (rest.startsWith("<!--")) {
      const end = endOfHidden("<!--", lineEnd - rest.length + 2);
      if (end === undefined) break;
      hiddenUntil = end;
      rest = source.slice(end, lineEnd).trimStart();
    }
    start = lineEnd - rest.length;
    const content = rest.trimEnd();
    if (content === "") {
      // A table outlives a blank line, so that a row typed below one is not lost.
      if (hiddenUntil <= lineStart) above = undefined;
      continue;
    }

    const first = content[0];
    const fence = first === "|" || first === "#" ? undefined : FENCE.exec(content)?.[1];
    const fenceEnd = fence === undefined ? undefined : endOfHidden(fence, next);
    if (fenceEnd !== undefined) {
      hiddenUntil = fenceEnd;
      table = above = undefined;
      continue;
    }
    if ((first === "<" || first === ">") && CONFLICT.test(content)) {
      conflicts.push(number);
      continue;
    }

    const line: Mutable<Line> = { number, start, end: start + content.length, text: content, kind: "text", indent };
    const level = first === "#" && indent < 4 ? ATX.exec(content)?.[0].length : undefined;
    if (level !== undefined) {
      line.kind = "heading";
      addHeading(level, atxTitle(content, level), line);
      table = undefined;
    } else if (above !== undefined && above.kind !== "heading" && isDelimiter(content) && above.text.includes("|")) {
      line.kind = above.kind = "row";
      if (table?.header === above) table.delimiter = line;
      else if (table?.delimiter && lines.at(-2)?.number === number - 2 && !startsAnotherTable(above.text, content)) {
        table.rows.push(line);
      } else {
        table?.rows.pop();
        tables.push(table = { header: above, delimiter: line, rows: [], grid: undefined });
      }
    } else if (first === "|" || (above?.kind === "row" && content.includes("|") && !BLOCK_START.test(content))) {
      line.kind = "row";
      if (table === undefined) tables.push(table = { header: line, delimiter: undefined, rows: [], grid: undefined });
      else table.rows.push(line);
    } else if (above?.kind === "text" && UNDERLINE.test(content) && !BLOCK_START.test(above.text)) {
      addHeading(first === "=" ? 1 : 2, above.text, above);
      line.kind = "heading";
    } else table = undefined;
    lines.push(above = line);
  }
  return { text, lines, headings, tables, conflicts };
}
