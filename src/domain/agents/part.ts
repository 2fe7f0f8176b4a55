/** `custom` is the user's own version of a part, which counts as installed and is never written over unasked. */
export type Standing = "current" | "missing" | "stale" | "custom";

/** One thing that an agent needs, in one file. An absent file is a blank text. Each function throws `Unreadable`. */
export interface Part {
  readonly name: string;
  readonly file: string;
  readonly standing: (text: string) => Standing;
  /** For a text in which the part is missing or stale. */
  readonly add: (text: string) => string;
  /** For a text in which the part is current or stale. */
  readonly remove: (text: string) => string;
}

export const isOurs = (standing: Standing): boolean => standing === "current" || standing === "stale";
