// JSON in which equal parts are stored once. Tasks come from the same templates, so most of their facts are equal,
// and parsing and collecting the copies would be a third of a warm run.

/** A place among the shared parts, or an object of such. */
type Packed = number | { [key: string]: Packed };

/** How many levels of objects are opened: in a cache, down to the kinds of a task's facts. What lies below is one part. */
const DEPTH = 5;

/** One wide character would make the whole text wide, and twice as slow to decode and parse. */
const ascii = (json: string): string =>
  json.replace(/[^ -~]/g, (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, "0")}`);

export function pack(whole: object): string {
  const parts = new Map<string, number>();
  function packed(value: unknown, depth: number): Packed {
    if (depth === DEPTH || typeof value !== "object" || value === null || Array.isArray(value)) {
      return parts.getOrInsert(JSON.stringify(value), parts.size);
    }
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return Object.fromEntries(fields.map(([key, field]) => [key, packed(field, depth + 1)]));
  }
  const top = JSON.stringify(packed(whole, 0));
  return ascii(`[${top},[${[...parts.keys()].join()}]]`);
}

/** Equal parts come back as one object, which must not be changed. */
export function unpack(text: string): unknown {
  const [top, parts] = JSON.parse(text) as [Packed, ReadonlyArray<unknown>];
  function unpacked(value: Packed): unknown {
    if (typeof value === "number") return parts[value];
    const fields: Record<string, unknown> = value;
    for (const key in value) fields[key] = unpacked(fields[key] as Packed);
    return fields;
  }
  return unpacked(top);
}
