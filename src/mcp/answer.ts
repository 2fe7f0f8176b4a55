import * as Effect from "effect/Effect";
import { BadUsage } from "../domain/errors.ts";
import { firstFew } from "../domain/text.ts";
import { type Step, stepLines } from "../present/words.ts";

export interface Answer {
  readonly lines: ReadonlyArray<string>;
  /** Wherever the command of the same name would exit with another code than 0. */
  readonly failed?: boolean;
}

const MOST_LISTED = 30;

export const stepped = (step: Step): Answer => ({ lines: stepLines(step) });

export const listed = (rows: ReadonlyArray<string>, most = MOST_LISTED): Answer => ({
  lines: rows.length === 0 ? ["none"] : firstFew(rows, most),
});

/** The arguments that only some of a tool's actions need. */
export function needing<Input extends { readonly action: string }, Key extends keyof Input & string>(
  input: Input,
  ...keys: ReadonlyArray<Key>
): Effect.Effect<Required<Pick<Input, Key>>, BadUsage> {
  const missing = keys.filter((key) => input[key] === undefined);
  return missing.length === 0 ? Effect.succeed(input as Required<Input>) : Effect.fail(
    new BadUsage({ message: `Missing for ${input.action}: ${missing.join(", ")}`, hint: `Give ${keys.join(", ")}.` }),
  );
}
