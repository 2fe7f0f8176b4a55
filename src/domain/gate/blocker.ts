import * as Schema from "effect/Schema";
import { placeOf } from "../checks/diagnostic.ts";

export type Purpose = "submit" | "confirm" | "complete" | "hand off";

const Blocker = Schema.Struct({
  code: Schema.String,
  /** Relative to the project; empty when no one file is at fault. */
  file: Schema.String,
  line: Schema.Number,
  message: Schema.String,
  /** The command that clears it or, where only an edit can, what to write. */
  fix: Schema.String,
});
export type Blocker = typeof Blocker.Type;

export const blocker = (
  code: string,
  message: string,
  fix: string,
): Array<Blocker> => [{ code, file: "", line: 0, message, fix }];

export class GateRefused extends Schema.TaggedError<GateRefused>()("GateRefused", {
  task: Schema.String,
  purpose: Schema.String,
  blockers: Schema.Array(Blocker),
}) {
  readonly code = "gate-refused";
  override get message(): string {
    return `Cannot ${this.purpose} ${this.task}`;
  }
  get hint(): string {
    return this.blockers[0]?.fix ?? "";
  }
}

/** Blockers as a few lines of text. A fix that the next one shares is said once. */
export const blockerLines = (blockers: ReadonlyArray<Blocker>): Array<string> =>
  blockers.flatMap((one, index) => [
    `- ${one.file && `${placeOf(one)}: `}${one.message} [${one.code}]`,
    ...blockers[index + 1]?.fix === one.fix ? [] : [`  fix: ${one.fix}`],
  ]);
