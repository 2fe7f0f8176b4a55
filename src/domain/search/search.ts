// What a query finds. The command and the workbench both search by this rule.
import { oneLine, unescapeText } from "../markdown/inline.ts";

/** A file's path, and its text line for line. */
export type Document = readonly [path: string, text: string];

/** A line that holds what was searched for. */
export interface Hit {
  readonly path: string;
  readonly line: number;
  readonly excerpt: string;
  /** How many of the query's words are on the line. */
  readonly words: number;
}

const [BEFORE, LENGTH] = [30, 120];

function excerptOf(line: string, words: ReadonlyArray<RegExp>): string {
  const text = oneLine(unescapeText(line));
  const first = Math.min(...words.map((word) => text.search(word)).filter((at) => at >= 0), text.length);
  const start = Math.max(Math.min(first - BEFORE, text.length - LENGTH), 0);
  const cut = text.slice(start, start + LENGTH).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  return `${start > 0 ? "…" : ""}${cut}${start + LENGTH < text.length ? "…" : ""}`;
}

/** Punctuation is found with or without the backslash that Markdown may need before it. */
const patternOf = (word: string): RegExp => new RegExp(word.replace(/[!-/:-@[-`{-~]/g, "\\\\?\\$&"), "i");

/**
 * A search in documents that belong together, such as a task's. They must, between them, hold every word of the query,
 * in any case and even inside a longer word. It finds the lines that hold the most of them, and each wording once.
 * `name` is their folder's, which many lines only repeat: a word within it is shown once, and only if it is nowhere else.
 */
export function searchFor(query: string): (documents: ReadonlyArray<Document>, name?: string) => Array<Hit> {
  const words = [...new Set(query.split(/\s+/))].filter(Boolean).map(patternOf);
  return function search(documents, name?: string): Array<Hit> {
    if (!words.every((word) => documents.some(([, text]) => word.test(text)))) return [];
    const hits = new Map<string, Hit>();
    let most = 1;
    for (const [path, text] of documents.filter(([, text]) => words.some((word) => word.test(text)))) {
      text.split("\n").forEach((line, index) => {
        const said = name ? line.replaceAll(name, " ") : line;
        const count = words.reduce((sum, word) => sum + Number(word.test(said)), 0);
        if (count < most) return;
        if (count > most) hits.clear();
        most = count;
        const wording = line.replace(/^\s*(?:#+|[>*-])\s/, "").trim();
        if (hits.has(wording)) return;
        hits.set(wording, {
          path,
          line: index + 1,
          words: count,
          // A common word is on many thousands of lines, of which a few are shown.
          get excerpt() {
            return excerptOf(wording, words);
          },
        });
      });
    }
    return name && hits.size === 0 ? search(documents).slice(0, 1) : [...hits.values()];
  };
}
