/**
 * How much a problem weighs. A `contract` problem is a failure in a strict check, and a warning while a project is
 * still adopting the format. A `strict-only` one is then not reported at all. An `adoption` one is
 * always a warning.
 */
export type Level = "failure" | "warning" | "contract" | "strict-only" | "adoption";

/** What a validator finds. */
export interface Problem {
  readonly code: string;
  readonly level: Level;
  /** Relative to the project. */
  readonly file: string;
  /** 0 when it concerns the whole file. */
  readonly line: number;
  readonly message: string;
  /** What to do about it, as a command where there is one. */
  readonly fix: string;
}

/** A problem as one check reports it. */
export interface Diagnostic extends Omit<Problem, "level"> {
  readonly severity: "failure" | "warning";
  /** Whether it is a warning about a gap that adopting the format will close. */
  readonly adoption: boolean;
}

export function weigh(problems: ReadonlyArray<Problem>, strict: boolean): Array<Diagnostic> {
  return problems.filter(({ level }) => strict || level !== "strict-only").map(({ level, code, ...rest }) => {
    const adoption = level === "adoption" || (level === "contract" && !strict);
    return { code, severity: level === "warning" || adoption ? "warning" : "failure", ...rest, adoption };
  });
}

export const placeOf = ({ file, line }: { readonly file: string; readonly line: number }): string =>
  line > 0 ? `${file}:${line}` : file;

/** Codes that scripts look for at the start of a line of `status --json`. */
const LEADING_CODES = new Set(["preset-drift-warning", "governance-table-entropy"]);

/** A diagnostic as one line of text. */
export function diagnosticLine(diagnostic: Diagnostic): string {
  const { adoption, code, message } = diagnostic;
  if (code === "dirty-state") return `${code}: ${message}`;
  const text = `${placeOf(diagnostic)}: ${message}`;
  return `${adoption ? "adoption-needed: " : ""}${LEADING_CODES.has(code) ? `${code}: ${text}` : `${text} [${code}]`}`;
}
