import { withAsciiLetters } from "./markdown/inline.ts";

/** A word as a POSIX shell must be given it to pass it on unchanged. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(withAsciiLetters(word)) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export const shellLine = (words: ReadonlyArray<string>): string => words.map(shellWord).join(" ");
