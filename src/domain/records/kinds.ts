export const NOTE_KINDS = ["context", "plan", "background", "learning", "decision", "gap", "spec-impact"] as const;
export const SPEC_IMPACTS = ["none", "updated", "not-needed"] as const;
export const RUN_KINDS = ["test", "lint", "typecheck", "build", "check", "e2e", "other"] as const;
export const SKIPPABLE = ["validation", "review", "sync"] as const;
export const REDACTIONS = ["none", "unknown", "external"] as const;

export type NoteKind = typeof NOTE_KINDS[number];

/** Of a finding, the gravest first. */
export const SEVERITIES = ["P0", "P1", "P2", "P3"] as const;
