// Our marked block in an instruction file. Taking it out is the exact reverse of putting it in.
import { Unreadable } from "../errors.ts";
import { applySplices } from "../markdown/splice.ts";
import { lineAt, withOnlyLf, withoutBom } from "../text.ts";

const [BEGIN, END] = ["<!-- harness:begin -->", "<!-- harness:end -->"];
const MARKS = /(?<=^\uFEFF?)<!-- harness:(?:begin|end) -->(?=[ \t]*$)/gm;

export interface Span {
  readonly start: number;
  readonly end: number;
}

export const blockOf = (body: string): string => `${BEGIN}\n${body.trim()}\n${END}`;

/** Adds a paragraph after a blank line. The text keeps its line ends, and its last one or the lack of it. */
export function withParagraph(text: string, paragraph: string): string {
  if (withoutBom(text) === "") return `${text}${paragraph}\n`;
  const end = text.replace(/(?:\r\n?|\n)$/, "").length;
  return applySplices(text, [{ start: end, end, text: `\n\n${paragraph}` }]);
}

export function withoutParagraph(text: string, { start, end }: Span): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (withoutBom(before) === "") return before + after.replace(/^(?:\r\n?|\n){1,2}/, "");
  return before.replace(/(?:\r\n?|\n){1,2}$/, "") + after;
}

function pairIn(text: string): Span | undefined {
  const [begin, end, extra] = text.matchAll(MARKS);
  return begin?.[0] === BEGIN && end?.[0] === END && !extra
    ? { start: begin.index, end: end.index + END.length }
    : undefined;
}

/** Throws `Unreadable` for marks that do not pair, since it is then unclear whose text is between them. */
export function findBlock(file: string, text: string): Span | undefined {
  const [pair, last] = [pairIn(text), [...text.matchAll(MARKS)].at(-1)];
  if (pair !== undefined || last === undefined) return pair;
  throw new Unreadable({
    file,
    line: lineAt(text, last.index),
    reason: "The marks of harness's block are not one pair",
    hint: `Leave one ${BEGIN} line and one ${END} line after it, or delete the block.`,
  });
}

/** The text as it was before a block was added. */
export function withoutBlock(text: string): string {
  const pair = pairIn(text);
  return pair ? withoutParagraph(text, pair) : text;
}

/** A file's new text, with the block that its old one had. */
export function keepingBlock(old: string | undefined, text: string): string {
  const pair = pairIn(old ?? "");
  return old && pair ? withParagraph(text, withOnlyLf(old.slice(pair.start, pair.end))) : text;
}
