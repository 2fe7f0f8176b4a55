// What the system threw, as the failures that a user is shown.
import { causeOf, Unreadable, WriteFailed } from "../domain/errors.ts";

/** An error that is `Unreadable` already says more than its cause would, and is kept. */
export const cannotRead = (file: string, error: unknown, hint = "Check the path."): Unreadable =>
  error instanceof Unreadable ? error : new Unreadable({ file, line: 0, reason: causeOf(error), hint });

export const cannotWrite = (file: string, error: unknown): WriteFailed =>
  new WriteFailed({ file, reason: causeOf(error) });
