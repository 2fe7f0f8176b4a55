export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, "");

export const withLf = (text: string): string => text.replaceAll("\r\n", "\n");

/** The first `most` items as they are to be shown, and then how many were left out, if any were. */
export const firstFew = (items: ReadonlyArray<string>, most: number, show = (item: string) => item): Array<string> => [
  ...items.slice(0, most).map((item) => show(item)),
  ...items.length > most ? [`and ${items.length - most} more`] : [],
];

/** One character per byte. Such text sorts as Git sorts, and loses nothing of a name that is not UTF-8. */
export const toBinary = (bytes: Uint8Array): string => atob(bytes.toBase64());

export const fromBinary = (text: string): Uint8Array => Uint8Array.fromBase64(btoa(text));

const MOST_NAMED = 5;

/** Names for a message: the first few, and how many more. */
export const named = (names: ReadonlyArray<string>): string =>
  names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

/** Unlike `withLf`, for text that may also end its lines with a CR alone. */
export const withOnlyLf = (text: string): string => text.replace(/\r\n?/g, "\n");
