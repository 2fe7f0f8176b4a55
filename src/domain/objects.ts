import * as Predicate from "effect/Predicate";

/** A parsed value's keys, or none if it is not a map. */
export const objectOf = (value: unknown): Readonly<Record<string, unknown>> => Predicate.isObject(value) ? value : {};
