// What a check tells a CI system. Each format is drawn from this one value.
import type { Diagnostic } from "../checks/diagnostic.ts";
import type { Handoff } from "../handoff/handoff.ts";
import type { Inspection } from "../reports/status_record.ts";
import type { Role } from "./role.ts";

/** The code of a skip, a dismissed failure or the like. Every format puts these where they are seen. */
export const CAVEAT = "proof-caveat";

export interface BranchReport {
  readonly since: string;
  readonly base: string;
  /** Those that the branch touched. */
  readonly tasks: ReadonlyArray<{
    readonly id: string;
    readonly role: Role;
    /** `null` where there is nothing for the gate to judge. */
    readonly gate: "passed" | "failed" | null;
    readonly caveats: ReadonlyArray<string>;
    readonly handoff: Handoff;
  }>;
}

/** A check of a project, or of a branch. */
export type Checked = Inspection<unknown> & { readonly branch?: BranchReport };

export interface Report {
  /** Failures first. A `file` is relative to the top of the repository, and empty if no one file is at fault. */
  readonly diagnostics: ReadonlyArray<Diagnostic>;
  /** The outcome in a line. */
  readonly verdict: string;
  /** `false` if the check could not be made, in which case its one diagnostic says why. */
  readonly completed: boolean;
  readonly branch: BranchReport | undefined;
}

/** A diagnostic's cause and its way out. */
export const explained = ({ message, fix }: Diagnostic): string => `${message}\nfix: ${fix}`;
