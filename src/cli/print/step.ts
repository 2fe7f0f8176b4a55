import type * as Effect from "effect/Effect";
import { stepLines } from "../../present/words.ts";
import { printJson, printLines } from "../output.ts";

/** How a command that only adds a record answers: one line and the next step or, with --json, the record. */
export const presentStep = (json: boolean, headline: string, record: object, next?: string): Effect.Effect<void> =>
  json ? printJson({ ...record, next: next ?? null }) : printLines(stepLines({ headline, next }));
