// What the page and the program both have to know.
import type { Overview } from "../app/dashboard/overview.ts";
import type { PresetView } from "../app/dashboard/presets.ts";

export const TOKEN_HEADER = "x-harness-csrf";

/** A snapshot's tasks lie in parts of this many, in their order, so that the first view loads none of them. */
export const PART_SIZE = 25;

/** The documents of a part lie in another, by path. */
export const documentsPart = (name: string): string => `${name}-documents`;

/** The part of no task, which has only documents. */
export const PROJECT_PART = "project";

/** The part that holds every task's diffs. */
export const DIFFS_PART = "diffs";

/** What a snapshot's page starts with. */
export interface Boot {
  readonly overview: Overview;
  readonly presets: ReadonlyArray<PresetView>;
}

/** How a refusal travels. */
export interface Refusal {
  readonly code: string;
  readonly error: string;
  readonly recovery: string;
  readonly details?:
    | ReadonlyArray<{ readonly code: string; readonly message: string; readonly fix: string }>
    | undefined;
}
