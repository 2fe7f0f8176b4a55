import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Refused } from "../domain/errors.ts";

/** Whoever is using the tool, if that is a person. */
export class Person extends Context.Service<Person, {
  /** Fails unless there is a person to ask. */
  readonly present: Effect.Effect<void, Refused>;
  /** Shows some lines and a question, and gives the answer. */
  readonly ask: (lines: ReadonlyArray<string>, question: string) => Effect.Effect<string, Refused>;
  /**
   * Gives a person links that prove them to be one: on their terminal, and to their browser if `open`. Each way gets a
   * link of its own. Answers with whether any was given, which in an agent's shell none is.
   */
  readonly handLinks: (makeLink: () => string, options: { readonly open: boolean }) => Effect.Effect<boolean>;
}>()("harness/Person") {}
