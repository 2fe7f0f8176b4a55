// Turns a sound text into a damaged one, or into a very long one.
import type { Dice } from "../support/dice.ts";

/** What some format gives a meaning to, and what no format expects. */
const TOKENS = [
  ..." \t\n\r|\\`*_~#-=<>[](){}&!?:;,.'\"/@$%+^0a\0\x1b\u00a0\u200b\u2028\ufeff\ufffd：，字İ😀",
  ...["\r\n", "\n\n", "\n# ", "\n## ", "\n- ", "\n  ", "\n> ", "\n```\n", "\n~~~\n", "\n---\n", "| --- ", " | "],
  ...["<!--", "-->", "**", "~~", "{{", "}}", "](", "../", "//", "/*", "://", "&amp;", "&#x0;", "<![CDATA[", "\\u0000"],
  ...["$&", "\n<<<<<<< ours\n", "&a ", "*a", "!!", "<<: ", ": ", " = ", '"""', "TARGET:", "token=", "a ", "a-"],
];

/** Each is put where a value or a key was. */
const VALUES = [
  ...["", "null", "true", "[]", "{}", "[[]]", "[null]", "[{}]", '""', "-1", "0", "1.5", "1e999", "9".repeat(30)],
  ...["constructor", "__proto__", "toString", '{"toString":1}', "{ toString: 1 }", "..", "/", "*", "(", "[", "\\"],
  ...["2026-13-45", "1979-05-27T07:32:00Z", "+275760-09-13T00:00:00.000Z", "-271821-04-20T00:00:00.000Z", "%E0%A4%A"],
];

const WORD = /"[^"\n]*"|[\w./:-]*\w/g;

const splice = (text: string, at: number, length: number, added = ""): string =>
  text.slice(0, at) + added + text.slice(at + length);

/** Half of all places are at the edge of a word or a line, where syntax is. */
function placeIn(dice: Dice, text: string): number {
  const at = dice.below(text.length + 1);
  return dice.chance(0.5) ? at : at + Math.max(0, text.slice(at).search(dice.pick([/(?<=\w)\b/, /$/m, /(?<=\n)/])));
}

function sliceOf(dice: Dice, text: string, most: number): string {
  const at = placeIn(dice, text);
  return text.slice(at, at + 1 + dice.below(most));
}

type Mutation = (dice: Dice, text: string) => string;

const withLines = (edit: (dice: Dice, lines: Array<string>, at: number) => Array<string>): Mutation => (dice, text) => {
  const lines = text.split("\n");
  return edit(dice, lines, dice.below(lines.length)).join("\n");
};

const replaceWord: Mutation = (dice, text) => {
  const words = [...text.matchAll(WORD)];
  if (words.length === 0) return text;
  const { 0: old, index } = dice.pick(words);
  const value = dice.chance(0.25) ? dice.pick(words)[0] : dice.pick(VALUES);
  return splice(text, index, old.length, old[0] === '"' && dice.chance(0.6) ? JSON.stringify(value) : value);
};

const MUTATIONS: ReadonlyArray<Mutation> = [
  replaceWord,
  replaceWord,
  replaceWord,
  (dice, text) => splice(text, placeIn(dice, text), dice.below(2), dice.pick(TOKENS)),
  (dice, text) => splice(text, placeIn(dice, text), 1 + dice.below(20)),
  (dice, text) => splice(text, placeIn(dice, text), 0, sliceOf(dice, text, 200)),
  (dice, text) => dice.chance(0.5) ? text.slice(0, placeIn(dice, text)) : text.replaceAll("\n", "\r\n"),
  withLines((dice, lines, at) => lines.toSpliced(at, 1 + dice.below(3))),
  withLines((dice, lines, at) => lines.toSpliced(at, 0, dice.pick(lines))),
  withLines((dice, lines, at) => lines.with(at, lines[at]!.replace(/(?<=[:=]).*/, () => ` ${dice.pick(VALUES)}`))),
];

/** The result is well formed, as all text is that was decoded from a file. */
export const mutate = (dice: Dice, text: string): string =>
  dice.some(4, () => dice.pick(MUTATIONS)).reduce((damaged, one) => one(dice, damaged), text).toWellFormed();

export interface Pump {
  readonly description: string;
  /** The text with about this many characters more. */
  readonly to: (size: number) => string;
}

const BRACKETS = [["[", "]"], ['{"a":', "}"], ["{a=", "}"], ["(", ")"], ["<testsuite>", "</testsuite>"]] as const;

/** Puts brackets within brackets in place of a word, or before a line. */
function nest(dice: Dice, text: string): Pump {
  const [open, close] = dice.pick(BRACKETS);
  const { 0: old, index } = dice.pick([...text.matchAll(open[0] === "<" ? /^/gm : WORD)]);
  const levels = (size: number) => size / (open + close).length;
  return {
    description: JSON.stringify({ after: text.slice(Math.max(0, index - 40), index), open, close }),
    to: (size) => splice(text, index, old.length, `${open.repeat(levels(size))}1${close.repeat(levels(size))}`),
  };
}

/** Repeats one fragment at one place. Where the repeats are numbered, they make as many different keys or rows. */
export function pump(dice: Dice, text: string): Pump {
  if (dice.chance(0.08)) return nest(dice, text);
  const at = placeIn(dice, text);
  const start = text.lastIndexOf("\n", at - 1) + 1;
  const lines = text.slice(start).split("\n", dice.pick([1, 1, 2, 4, 8])).join("\n") + "\n";
  const [where, fragment] = dice.pick<readonly [number, string]>([
    [at, dice.pick(TOKENS)],
    [at, dice.pick([" ", "a", "0", "\n", "-", "."])],
    [at, dice.some(3, () => dice.pick(TOKENS)).join("")],
    [at, text.slice(at, at + 1 + dice.below(24)) || "a"],
    [start, lines],
  ]);
  const numbered = dice.chance(0.4);
  const end = dice.chance(0.3) ? dice.pick(TOKENS) : "";
  const slot = /\d\d/.test(fragment) ? /\d\d+/ : /(?<=\w)\b/;
  const copy = (_: unknown, index: number) => numbered ? fragment.replace(slot, `${index}`) : fragment;
  return {
    description: JSON.stringify({ after: text.slice(Math.max(0, where - 40), where), fragment, numbered, end }),
    to: (size) =>
      splice(text, where, 0, Array.from({ length: size / fragment.length }, copy).join("") + end).toWellFormed(),
  };
}
