// What a task did to one file, line by line.
import { structuredPatch } from "diff";
import type { Records } from "../records/records.ts";

export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  /** Each starts with `+`, `-`, a space, or `\` for a remark. */
  readonly lines: ReadonlyArray<string>;
}

/** Why a file's lines are not shown. */
export type Omission = "binary" | "too-large" | "not-a-file" | "changed-since-closing" | "left-out";

export interface FileDiff {
  readonly path: string;
  readonly change: "added" | "deleted" | "modified";
  /** `null` while no person has reviewed the task. */
  readonly sinceReview: "same" | "changed" | null;
  readonly added: number;
  readonly removed: number;
  readonly hunks: ReadonlyArray<Hunk>;
  readonly omitted: Omission | null;
}

const MAX_CHARACTERS = 1024 * 1024;
const MAX_EDITS = 4000;

/** Line endings are ignored, because Git may convert them between a commit and the disk. */
export function hunksBetween(before: string, after: string): ReadonlyArray<Hunk> | Omission {
  if (before.includes("\0") || after.includes("\0")) return "binary";
  if (Math.max(before.length, after.length) > MAX_CHARACTERS) return "too-large";
  const [old, now] = [before.replaceAll("\r\n", "\n"), after.replaceAll("\r\n", "\n")];
  return structuredPatch("", "", old, now, "", "", { context: 3, maxEditLength: MAX_EDITS })?.hunks ?? "too-large";
}

export const countLines = (hunks: ReadonlyArray<Hunk>, sign: "+" | "-"): number =>
  hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line[0] === sign).length, 0);

/** The last time that a person looked at the work. An agent's review spares a person no reading. */
export const lastLook = ({ events }: Records) =>
  events.findLast((event) => event.type === "returned" || event.type === "seal");
