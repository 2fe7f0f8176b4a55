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

// A class of all the world's letters takes milliseconds to compile, so English and Chinese do without it.
const isWordCharacter = (character = ""): boolean =>
  /[A-Za-z0-9\u4e00-\u9fff]/.test(character) ||
  (/[^\0-\x7f、。（），：；]/.test(character) && /[\p{L}\p{N}]/u.test(character));

const insideWord = (text: string, start: number, end: number): boolean =>
  isWordCharacter(text[start - 1]) && isWordCharacter(text[end]);

/** The text with `w` for each letter or digit beyond ASCII, at the same offsets, so that `[a-z0-9]` finds them all. */
export const withAsciiLetters = (text: string): string =>
  !/[^\0-\x7f]/.test(text) ? text : text.replace(
    /[^\0-\x7f]/gu,
    (character) => isWordCharacter(character) ? "w".repeat(character.length) : character,
  );

const MOST_REMEMBERED = 4096;

/** Templates give every task the same headings, labels and choices, so each is worked out once. */
export function remembering<A>(compute: (markdown: string) => A): (markdown: string) => A {
  const known = new Map<string, A>();
  return (markdown) => {
    let value = known.get(markdown);
    if (value === undefined) {
      if (known.size === MOST_REMEMBERED) known.clear();
      known.set(markdown, value = compute(markdown));
    }
    return value;
  };
}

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

/** Free text as a code span, on one line. Not for a table cell. */
export function codeSpan(text: string): string {
  const line = oneLine(text);
  const ticks = "`".repeat((line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return ticks.length > 1 || line === "" ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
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

/** A value without what has been struck out of it. */
export const withoutStruck = (markdown: string): string => markdown.replace(/~~[^~]*~~/g, "");

/** A heading, label or column name as it is compared. */
export const nameOf = remembering((markdown) => plain(markdown).toLowerCase().replace(/\s+/g, " "));

/** Finds any of some plain phrases, in any case and with any kind of space between their words. */
export const anyPhrase = (phrases: ReadonlyArray<string>): RegExp =>
  new RegExp(phrases.join("|").replaceAll(" ", "[^\\S\\r\\n]+"), "i");

/** A value as it is compared: `**In Progress**` and `in_progress` are both `in-progress`. */
export const token = remembering((markdown) => plain(markdown).toLowerCase().replace(/[\s_]+/g, "-"));

const LEADING_VALUE = /^([^a-z0-9[{~]*)([a-z0-9]+(?:(?: +|[_-])[a-z0-9]+)*)\s*([/|?？]?)/i;

/**
 * The token that a value starts with, without the note after it: `✅ done (merged)` is `done`. A list of choices such as
 * `yes / no`, a question and a placeholder choose nothing, and stay whole.
 */
export const leadingToken = remembering((markdown) => {
  const text = plain(markdown).slice(0, 200).normalize("NFKC");
  const [, before = "", value, choosing] = LEADING_VALUE.exec(withAsciiLetters(text)) ?? [];
  return token(value === undefined || choosing ? markdown : text.slice(before.length, before.length + value.length));
});

/** Whether a whole line or cell is a `[fill this in]`. */
export const isPlaceholder = (markdown: string): boolean => /^[`*]*\[[^\]]{2,}\][`*]*$/.test(markdown);

export const isFilled = (markdown: string): boolean =>
  markdown !== "" && !isPlaceholder(markdown) && !/\{\{[^{}]*\}\}/.test(markdown);

const VAGUE = /^(?:n\/a|na|none|todo|tbd|[-—–]|不适用|无|待定|待授权|\{\}|pending(?:[-_ ].*)?|)$/i;

/** Whether a value says something, unlike `n/a` or `pending`. */
export const isConcrete = (markdown: string): boolean => isFilled(markdown) && !VAGUE.test(plain(markdown));

export const listOf = (markdown: string): Array<string> =>
  markdown.split(/[,+;]/).map((item) => item.trim()).filter((item) => item !== "" && item.toLowerCase() !== "none");

/** Free text as a block of its own, which no reader can take for a heading, a table or a `Label: value` line. */
export const quote = (text: string): string =>
  text.trim().split(/\r\n?|\n/).map((line) => `> ${escapeText(line).replace(/^[#>=]|^-(?=-|$)/, "\\$&")}`.trimEnd())
    .join("\n");
