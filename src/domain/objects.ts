import * as Predicate from "effect/Predicate";

/** A parsed value's keys, or none if it is not a map. */
export const objectOf = (value: unknown): Readonly<Record<string, unknown>> => Predicate.isObject(value) ? value : {};

/** Any parsed value as text. `String` throws on a map that has a key named toString. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join(", ");
  return Predicate.isObject(value) ? JSON.stringify(value) : String(value ?? "");
}

/** Runs a parser that recurses. `undefined` if the text is nested more deeply than the stack allows. */
export function unlessTooDeep<A>(parse: () => A): A | undefined {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}
