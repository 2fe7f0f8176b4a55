import { Unreadable } from "../errors.ts";
import type { Problem } from "./diagnostic.ts";

/** Runs a check. A file that it cannot read is one more problem, so that the other checks still run. */
export function orUnreadable(run: () => Array<Problem>): Array<Problem> {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const { code, file, line, reason, hint } = error;
    return [{ code, level: "failure", file, line, message: reason, fix: hint }];
  }
}
