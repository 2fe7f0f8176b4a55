// Between what a line or cell holds and what a person means by it.

const ENTITIES: Readonly<Record<string, string>> = {
  "&lt;": "<",
  "&gt;": ">",
  "&amp;": "&",
  "&#124;": "|",
  "&nbsp;": " ",
};
const ESCAPES = /\\([!-/:-@[-`{-~])|&(?:lt|gt|amp|#124|nbsp);/g;
// A comment's length is bounded because one of many megabytes would overflow the regular expression's stack.
const MARKUP = new RegExp(
  `${ESCAPES.source}|<!--(?:[^<]|<(?!!--)){0,65536}?-->|</?(?:b|i|em|strong|code)>|[\`*]+|_+`,
  "g",
);
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

const insideWord = (text: string, start: number, end: number): boolean =>
  WORD_CHARACTER.test(text[start - 1] ?? "") && WORD_CHARACTER.test(text[end] ?? "");

/** Free text on one line, without control characters or zero-width spaces. */
export const oneLine = (text: string): string =>
  text.toWellFormed().replaceAll("\u200b", "").replace(/[\s\p{Cc}]+/gu, " ").trim();

/** Free text as Markdown that shows exactly that text, on one line, in a heading or a table cell. */
export function escapeText(text: string): string {
  const escaped = oneLine(text).replace(
    /[\\|`*[\]<~]|&(?=#?\w+;)|#$|_+/g,
    (found: string, at: number, line: string) =>
      found[0] === "_" && insideWord(line, at, at + found.length) ? found : found.replace(/./g, "\\$&"),
  );
  if (!escaped.includes("\\")) return escaped;
  // GFM shows the backslashes in a bare address, so an address that has any is kept from being read as one.
  return escaped.replace(/\S+/g, (word) => word.includes("\\") ? word.replace(/:(?=\/\/)|(?<=www)\./gi, "\\$&") : word);
}

/** The reverse of `escapeText`. Any other markup stays. */
export const unescapeText = (markdown: string): string =>
  markdown.replace(ESCAPES, (found: string, escaped: string | undefined) => escaped ?? ENTITIES[found] ?? found);

/** A value without emphasis, code ticks, comments and escapes. */
export function plain(markdown: string): string {
  if (!/[\\&<`*_\u200b]/.test(markdown)) return markdown.trim();
  return markdown.replace(MARKUP, (found: string, escaped: string | undefined, at: number) => {
    if (found[0] === "_") return insideWord(markdown, at, at + found.length) ? found : "";
    return escaped ?? ENTITIES[found] ?? "";
  }).replaceAll("\u200b", "").trim();
}

/** A heading, label or column name as it is compared. */
export const nameOf = (markdown: string): string => plain(markdown).toLowerCase().replace(/\s+/g, " ");

/** A value as it is compared: `**In Progress**` and `in_progress` are both `in-progress`. */
export const token = (markdown: string): string => plain(markdown).toLowerCase().replace(/[\s_]+/g, "-");

const LEADING_VALUE = /^[^\p{L}\p{N}[{~]*([\p{L}\p{N}]+(?:(?: +|[_-])[\p{L}\p{N}]+)*)\s*([/|?？]?)/u;

/**
 * The token that a value starts with, without the note after it: `✅ done (merged)` is `done`. A list of choices such as
 * `yes / no`, a question and a placeholder choose nothing, and stay whole.
 */
export function leadingToken(markdown: string): string {
  const found = LEADING_VALUE.exec(plain(markdown).slice(0, 200).normalize("NFKC"));
  return token(found?.[1] === undefined || found[2] !== "" ? markdown : found[1]);
}

/** Whether a whole line or cell is a `[fill this in]`. */
export const isPlaceholder = (markdown: string): boolean => /^[`*]*\[[^\]]{2,}\][`*]*$/.test(markdown);

export const isFilled = (markdown: string): boolean =>
  markdown !== "" && !isPlaceholder(markdown) && !/\{\{[^{}]*\}\}/.test(markdown);

const VAGUE = /^(?:n\/a|na|none|todo|tbd|[-—–]|不适用|无|待定|待授权|\{\}|pending(?:[-_ ].*)?|)$/i;

/** Whether a value says something, unlike `n/a` or `pending`. */
export const isConcrete = (markdown: string): boolean => isFilled(markdown) && !VAGUE.test(plain(markdown));

export const listOf = (markdown: string): Array<string> =>
  markdown.split(/[,+;]/).map((item) => item.trim()).filter((item) => item !== "" && item.toLowerCase() !== "none");
