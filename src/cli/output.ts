// Results go to stdout; errors, warnings and hints go to stderr.
import * as Effect from "effect/Effect";
import { type Colour, isTerminal, write } from "../layers/stdio.ts";

const HIGHLIGHTS: ReadonlyArray<readonly [RegExp, Colour]> = [
  [/^(?:error:|Failure:|Harness check failed)/gm, "red"],
  [/^(?:warning|Warning):/gm, "yellow"],
  [/^Harness check passed/gm, "green"],
  [/^ *(?:hint|fix|next):/gm, "dim"],
];

export const printLines = (lines: ReadonlyArray<string>): Effect.Effect<void> =>
  Effect.sync(() => write("stdout", lines.map((line) => `${line}\n`).join(""), HIGHLIGHTS));

export const printNotes = (lines: ReadonlyArray<string>): Effect.Effect<void> =>
  Effect.sync(() => write("stderr", lines.map((line) => `${line}\n`).join(""), HIGHLIGHTS));

/** Says what a long command is doing, if a person is watching. */
export const showProgress = (step: string): Effect.Effect<void> =>
  isTerminal("stderr") ? printNotes([`${step}…`]) : Effect.void;

/** Indented for a person, and on one line for a program, which pays for every byte. */
export const printJson = (value: unknown): Effect.Effect<void> =>
  Effect.sync(() => write("stdout", `${JSON.stringify(value, null, isTerminal("stdout") ? 2 : 0)}\n`));

export const isPiped = (): boolean => !isTerminal("stdout");

/** For a command that ran to its end, and whose answer is no. */
export const exitWith = (code: number): Effect.Effect<void> => Effect.sync(() => void (Deno.exitCode = code));
