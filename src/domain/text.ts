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
