/** A word as a POSIX shell must be given it to pass it on unchanged. */
export const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export const shellLine = (words: ReadonlyArray<string>): string => words.map(shellWord).join(" ");
