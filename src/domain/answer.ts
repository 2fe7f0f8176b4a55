import { Refused } from "./errors.ts";

/** Whether a person agreed to a `[y/N]` question. */
export const isYes = (answer: string): boolean => /^y(?:es)?$/i.test(answer);

export const notConfirmed = (): Refused =>
  new Refused({ code: "not-confirmed", message: "Not confirmed", hint: "Nothing was changed." });
