export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, "");

export const withLf = (text: string): string => text.replaceAll("\r\n", "\n");

/** The first `most` items as they are to be shown, and then how many were left out, if any were. */
export const firstFew = (items: ReadonlyArray<string>, most: number, show = (item: string) => item): Array<string> => [
  ...items.slice(0, most).map((item) => show(item)),
  ...items.length > most ? [`and ${items.length - most} more`] : [],
];
