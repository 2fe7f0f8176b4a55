// How large and how deep an input may be. Each is far above what a real project has, and bounds what reading costs.
import { bytesOf, type Content } from "../changes/change.ts";
import { Unreadable } from "../errors.ts";

/** The largest file that is read as a document. */
export const MAX_DOCUMENT_BYTES = 16 * 2 ** 20;
/** Of Markdown and of records, where each line costs far more memory than its bytes. */
const MAX_LINES = 60_000;
/** Of YAML and TOML, whose parsers are slow. */
export const MAX_SETTINGS_LENGTH = 2 ** 20;
const MAX_LEVELS = 32;
/** In one batch, which is planned in memory and makes one commit. */
export const MAX_LISTED_TASKS = 10_000;

const OVER_BYTES = `the limit of ${MAX_DOCUMENT_BYTES / 2 ** 20} MB`;
export const OVER_SETTINGS = `This is over the limit of ${MAX_SETTINGS_LENGTH / 2 ** 20} MB`;
export const OVER_LEVELS = `This is nested too deeply, past the limit of ${MAX_LEVELS} levels`;

function hasTooManyLines(text: string): boolean {
  const ends = /\r\n?|\n/g;
  let lines = 0;
  while (ends.test(text)) if (++lines > MAX_LINES) return true;
  return false;
}

/** The limit of lines, if the file is held to one and is over it. */
export const excessOfLines = (file: string, text: string): string | undefined =>
  text.length > MAX_LINES && /\.(?:md|jsonl)$/.test(file) && hasTooManyLines(text)
    ? `the limit of ${MAX_LINES} lines`
    : undefined;

/** The limit that a file with this content would be over, if any. */
export function excessOf(file: string, content: Content): string | undefined {
  if (content.length * 3 > MAX_DOCUMENT_BYTES && bytesOf(content).length > MAX_DOCUMENT_BYTES) return OVER_BYTES;
  return typeof content === "string" ? excessOfLines(file, content) : undefined;
}

export const tooLarge = (file: string, limit = OVER_BYTES): Unreadable =>
  new Unreadable({
    file,
    line: 0,
    reason: `This file is over ${limit}`,
    hint: "Move the bulk of it to a file under artifacts/.",
  });

/** Whether a parsed value is shallow enough for code that recurses, and has at most `mostValues` in it. */
export function isBounded(whole: unknown, mostValues = Infinity): boolean {
  const fits = (value: unknown, depth: number): boolean =>
    mostValues-- > 0 && depth <= MAX_LEVELS &&
    (typeof value !== "object" || value === null || Object.values(value).every((item) => fits(item, depth + 1)));
  return fits(whole, 0);
}
