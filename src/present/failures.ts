import * as Cause from "effect/Cause";
import type { Failure } from "../domain/errors.ts";
import { blockerLines, GateRefused } from "../domain/gate/blocker.ts";

export const failureLines = (failure: Failure): Array<string> => [
  `error: ${failure.message}`,
  ...failure instanceof GateRefused ? blockerLines(failure.blockers) : [`hint: ${failure.hint}`],
];

export function defectOf(cause: Cause.Cause<unknown>): Failure {
  const defect = Cause.squash(cause);
  return {
    code: "internal-error",
    message: Deno.env.get("HARNESS_DEBUG")
      ? Cause.pretty(cause)
      : defect instanceof Error
      ? defect.message
      : String(defect),
    hint: "harness did not expect this. Please report it, with what HARNESS_DEBUG=1 prints.",
  };
}
