// Reads review findings, and fails closed: what looks like a finding and cannot be read blocks the task.
import {
  isConcrete,
  isPlaceholder,
  leadingToken,
  plain,
  unescapeText,
  withAsciiLetters,
  withoutStruck,
} from "../markdown/inline.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import { cellsOf, type Grid, gridOf, type Row } from "../markdown/tables.ts";
import { SEVERITIES } from "../records/kinds.ts";
import { looseFindings } from "./loose_findings.ts";

export type Severity = typeof SEVERITIES[number];
export const SEVERITY_BY_NAME = { critical: "P0", major: "P1", minor: "P3" } as const;

export interface Finding {
  readonly id: string;
  readonly severity: Severity;
  readonly open: boolean;
  readonly blocksRelease: boolean;
  readonly disposition: string;
  readonly waiverBy: string;
  readonly summary: string;
  readonly followUp: string;
  /** The evidence ids that it cites. */
  readonly cites: ReadonlyArray<string>;
  /** For an open finding that only proof can close: its last recorded step. */
  readonly provenTo?: string | undefined;
  readonly line: number;
}

export interface RowProblem {
  readonly line: number;
  readonly message: string;
}

export interface FindingsFacts {
  readonly findings: ReadonlyArray<Finding>;
  /** Rows that may be blocking findings. They block until they can be read. */
  readonly unreadable: ReadonlyArray<RowProblem>;
  /** Rows and tables that break the format and cannot be hiding a blocking finding. */
  readonly irregular: ReadonlyArray<RowProblem>;
}

/** Whether a finding stops a task from completing. A P3 is only advice. */
export const isBlocking = (finding: Finding): boolean =>
  finding.severity !== "P3" && (finding.open || finding.blocksRelease);

const ID = ["id", "编号"];
const SUMMARY = ["finding", "发现"];
const COLUMN = {
  "Severity": ["severity", "sev", "严重级别", "优先级"],
  "Open": ["open", "open?", "是否开放"],
  "Disposition": ["disposition", "处置", "处理结论"],
  "Blocks Release": ["blocks release", "blocks release?", "是否阻塞发布", "阻塞发布", "阻塞确认"],
};

/** The whole table's columns, in the order of a new one. */
export const FINDING_COLUMNS = {
  "ID": ID,
  "Severity": COLUMN.Severity,
  "Finding": SUMMARY,
  "Evidence Checked": ["evidence checked", "已检查证据"],
  "Open": COLUMN.Open,
  "Disposition": COLUMN.Disposition,
  "Blocks Release": COLUMN["Blocks Release"],
  "Follow-up": ["follow-up", "跟进"],
};

export const DISPOSITIONS = [
  "open",
  "mitigated",
  "closed",
  "deferred",
  "accepted-risk",
  "not-reproducible",
  "out-of-scope",
  "waived",
];
const YES = new Set(["yes", "y", "true", "open", "是", "开放"]);
const NO = new Set(["no", "n", "false", "closed", "fixed", "resolved", "done", "否", "关闭", "已关闭", "已修复"]);

/** What a cell's last word on the matter is: `no → yes` is yes, and so is `~~no~~ yes`. */
function answerOf(cell: string): boolean | undefined {
  const [first, ...later] = withoutStruck(cell).split(/→|⇒|[-=]>/).map(leadingToken);
  // An arrow may also lead to a note, as in `no -> see R-2`.
  const value = later.findLast((word) => YES.has(word) || NO.has(word)) ?? first ?? "";
  return YES.has(value) ? true : NO.has(value) ? false : undefined;
}

/** The severity that a cell starts with. If it names several, as `P3 → P1` does, the gravest. */
function severityOf(cell: string): Severity | undefined {
  const text = plain(cell).normalize("NFKC").toUpperCase();
  if (!/^[^a-z0-9]*P ?[0-3](?!\d)/i.test(withAsciiLetters(text))) return undefined;
  const named = text.match(/\bP ?[0-3](?!\d)/g) ?? [];
  return SEVERITIES.find((severity) => named.some((name) => name.at(-1) === severity[1]));
}

const isGrave = (cell: string): boolean => cell.length < 40 && (severityOf(cell) ?? "P3") !== "P3";

/** Why a row's yes-or-no cells cannot be trusted, if they cannot. */
function doubtAbout(grid: Grid, row: Row): string | undefined {
  const width = grid.columns.length;
  const disposition = leadingToken(row.get(COLUMN.Disposition));
  const short = row.cells.length < width && !DISPOSITIONS.includes(disposition);
  if (short || row.cells.slice(width).some(Boolean)) {
    return `has ${row.cells.length} cells under ${width} columns${short ? "" : " (a | inside a cell is written \\|)"}`;
  }
  if (!grid.has(COLUMN.Open)) return "is in a table with no Open column";
  for (const name of ["Open", "Blocks Release"] as const) {
    const cell = row.get(COLUMN[name]);
    if (grid.columns.filter((column) => COLUMN[name].includes(column)).length > 1) {
      return `is in a table with two ${name} columns`;
    }
    if (grid.has(COLUMN[name]) && answerOf(cell) === undefined) {
      return `says "${plain(cell)}" under ${name}, not yes or no`;
    }
  }
  if (disposition === "open" && answerOf(row.get(COLUMN.Open)) === false) {
    return "says no under Open and open under Disposition";
  }
}

const NOBODY = /^(?:nobody|no one|no|unknown|[?？.…-]+)$/i;

function findingOf(row: Row, id: string, severity: Severity): Finding {
  const disposition = leadingToken(row.get(COLUMN.Disposition));
  const waiver = row.get(["waiver by", "豁免人"]);
  const waived = (disposition === "waived" || disposition === "accepted-risk") && isConcrete(waiver) &&
    !NOBODY.test(plain(waiver));
  return {
    id,
    severity,
    open: !waived && answerOf(row.get(COLUMN.Open)) === true,
    blocksRelease: !waived && answerOf(row.get(COLUMN["Blocks Release"])) === true,
    disposition,
    waiverBy: plain(waiver),
    summary: unescapeText(row.get(SUMMARY)),
    followUp: plain(row.get(FINDING_COLUMNS["Follow-up"])),
    cites: row.get(FINDING_COLUMNS["Evidence Checked"]).match(/\bE-\d+\b/g) ?? [],
    line: row.line.number,
  };
}

/** A template's sample row, which offers choices and says nothing. */
const isSample = (row: Row): boolean =>
  isPlaceholder(row.get(SUMMARY)) && answerOf(row.get(COLUMN.Open)) === undefined &&
  /^\[(?!P[0-3]\]$)|\//i.test(row.get(COLUMN.Severity));

/** The header again, or a count of findings by severity. */
function isNoFinding(grid: Grid, row: Row): boolean {
  if (row.line.text === grid.table.header.text) return true;
  return !grid.has(ID) && !grid.has(SUMMARY) && plain(row.get(COLUMN.Open)) === "0";
}

const MENTIONS_GRAVE = /p ?[0-2]|[Ｐｐ]/i;

export function readFindings(outline: Outline): FindingsFacts {
  const findings: Array<Finding> = [];
  const unreadable: Array<RowProblem> = [];
  const irregular: Array<RowProblem> = [];
  const stray = (line: Line): number =>
    unreadable.push({ line: line.number, message: "This looks like a finding, but is no row of a findings table" });

  const readRow = (grid: Grid, row: Row): void => {
    const line = row.line.number;
    const id = plain(grid.has(ID) ? row.get(ID) : row.cells[0] ?? "");
    const severity = severityOf(row.get(COLUMN.Severity));
    if (severity === undefined) {
      const message = `Finding ${id} says "${plain(row.get(COLUMN.Severity))}" under Severity, not P0 to P3`;
      const shifted = row.cells.length !== grid.columns.length && row.cells.some(isGrave);
      const said = row.get(COLUMN.Open);
      const live = (isConcrete(said) && answerOf(said) !== false) || answerOf(row.get(COLUMN["Blocks Release"]));
      // With nothing under Open, a row that is left open, or that names a grave severity somehow, may well be one.
      const unanswered = answerOf(said) === undefined && isConcrete(row.get(SUMMARY)) &&
        (leadingToken(row.get(COLUMN.Disposition)) === "open" || /\bP[0-2]\b/i.test(row.get(COLUMN.Severity)));
      if (shifted || live || unanswered) unreadable.push({ line, message });
      else if (/^S?R-\d+$/i.test(id)) irregular.push({ line, message });
      return;
    }
    const finding = findingOf(row, id, severity);
    findings.push(finding);
    const doubt = doubtAbout(grid, row);
    if (doubt !== undefined) {
      (severity === "P3" ? irregular : unreadable).push({ line, message: `Finding ${id} ${doubt}` });
    } else if (grid.has(COLUMN.Disposition) && !DISPOSITIONS.includes(finding.disposition)) {
      irregular.push({ line, message: `Finding ${id} has the unknown disposition "${finding.disposition}"` });
    }
  };

  for (const table of outline.tables) {
    const grid = gridOf(table);
    const aboutFindings = grid.has(SUMMARY) || grid.has(COLUMN.Open) || grid.has(COLUMN["Blocks Release"]);
    if (grid.has(COLUMN.Severity) && (aboutFindings || grid.has(ID))) {
      for (const row of grid.rows()) if (!isSample(row) && !isNoFinding(grid, row)) readRow(grid, row);
    } else {
      for (const line of [table.header, ...table.rows].filter(({ text }) => MENTIONS_GRAVE.test(text))) {
        const cells = cellsOf(line, grid.columns.length);
        const misplaced = (line === table.header || cells.length !== grid.columns.length) &&
          cells.some((cell) => answerOf(cell) !== undefined);
        if ((aboutFindings || table.delimiter === undefined || misplaced) && cells.some(isGrave)) stray(line);
      }
    }
    if (!grid.has(ID) || !(aboutFindings || grid.has(COLUMN.Severity)) || table.rows.length === 0) continue;
    const missing = Object.entries(COLUMN).filter(([, column]) => !grid.has(column)).map(([name]) => name);
    if (missing.length > 0) {
      irregular.push({ line: table.header.number, message: `The findings table has no ${missing.join(", ")} column` });
    }
  }
  // Rows that no table claims: quoted, typed with full-width bars, pasted from a spreadsheet, or HTML.
  const loose = looseFindings(outline, new Set(findings.map(({ id }) => id)));
  for (const line of outline.lines) {
    if (line.kind === "row" || !MENTIONS_GRAVE.test(line.text)) continue;
    const cells = line.text.split(/[|｜\t]|<\/?td>/i).map((cell) => cell.trim());
    if (loose.has(line) || ((cells.length > 3 || /<td>/i.test(line.text)) && cells.some(isGrave))) stray(line);
  }
  return { findings, unreadable, irregular };
}
