import { unlessUnreadable } from "../errors.ts";
import type { Problem } from "./diagnostic.ts";

/** Runs a check. A file that it cannot read is one more problem, so that the other checks still run. */
export const orUnreadable = (run: () => Array<Problem>): Array<Problem> =>
  unlessUnreadable(
    run,
    (
      { code, file, line, reason, hint },
    ): Array<Problem> => [{ code, level: "failure", file, line, message: reason, fix: hint }],
  );
