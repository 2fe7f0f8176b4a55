/** Where a task's documents hold what was searched for. */
export interface Hit {
  readonly path: string;
  readonly excerpt: string;
}

const CONTEXT = 50;

/** A search for documents that, between them, hold every word of a query, in any case. */
export function searchFor(query: string): (documents: ReadonlyArray<readonly [string, string]>) => Hit | undefined {
  const words = query.split(/\s+/).filter(Boolean).map((word) =>
    new RegExp(word.replace(/[^\w\P{ASCII}]/gu, "\\$&"), "i")
  );
  return (documents) => {
    const found = words.map((word) => documents.find(([, text]) => word.test(text)));
    const [[first], [word]] = [found, words];
    if (first === undefined || word === undefined || found.includes(undefined)) return undefined;
    const [path, text] = first;
    const at = text.search(word);
    return { path, excerpt: text.slice(Math.max(at - CONTEXT / 2, 0), at + 2 * CONTEXT).replace(/\s+/g, " ") };
  };
}
