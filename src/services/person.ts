import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Refused } from "../domain/errors.ts";

/** Whoever is using the tool, if that is a person. */
export class Person extends Context.Service<Person, {
  /** Fails unless there is a person to ask. */
  readonly present: Effect.Effect<void, Refused>;
  /** Shows some lines and a question, and gives the answer. */
  readonly ask: (lines: ReadonlyArray<string>, question: string) => Effect.Effect<string, Refused>;
}>()("harness/Person") {}
