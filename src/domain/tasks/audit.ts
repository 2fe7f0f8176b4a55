// Who made a task and who confirmed it: a table in INDEX.md or, in older tasks, a provenance table in brief.md.
import { type Fields, fieldsOf, pick } from "../markdown/fields.ts";
import { isConcrete, plain, token } from "../markdown/inline.ts";
import type { Outline } from "../markdown/outline.ts";
import { findSection, type Section } from "../markdown/sections.ts";
import { appendBlock, type FieldValues, formatFields, setFields, type Splice } from "../markdown/splice.ts";
import { isRealDate } from "../time.ts";
import { BUDGETS, FILE, type Flaw } from "./files.ts";
import { slugOf } from "./location.ts";

/** The audit table's rows, by the names they have in JSON. */
export const AUDIT_ROWS = {
  createdBy: "Created By",
  createdAt: "Created At",
  command: "Command Shape",
  budget: "Budget",
  templateSource: "Template Source",
  taskCreator: "Task Creator",
  taskCreatorSource: "Task Creator Source",
  humanReviewStatus: "Human Review Status",
  confirmationId: "Confirmation ID",
  confirmedAt: "Confirmed At",
  reviewer: "Reviewer",
  reviewerEmail: "Reviewer Email",
  confirmText: "Confirm Text",
  evidenceChecked: "Evidence Checked",
  reviewCommitSha: "Review Commit SHA",
  auditSource: "Audit Source",
  auditStatus: "Audit Status",
  exceptionReason: "Exception Reason",
  message: "Message",
  migrationStatus: "Migration Status",
  migratedFrom: "Migrated From",
  legacyExtraFields: "Legacy Extra Fields",
  migrationNotes: "Migration Notes",
  recordFormat: "Record Format",
  startRecord: "Start Record",
  riskRecord: "Risk Record",
} as const;

export type AuditKey = keyof typeof AUDIT_ROWS;
export type AuditValues = Readonly<Partial<Record<AuditKey, string>>>;
export const AUDIT_KEYS = Object.keys(AUDIT_ROWS) as ReadonlyArray<AuditKey>;

/** The mark on a task that this tool created or started. */
export const RECORD_FORMAT = "harness-record/v1";
export const UNAVAILABLE = "legacy-unavailable";

export interface AuditFacts {
  readonly file: typeof FILE.index | typeof FILE.brief;
  readonly line: number;
  /** Rows that are absent or say `n/a` are left out. */
  readonly values: AuditValues;
  readonly flaws: ReadonlyArray<Flaw>;
}

const TITLES = ["task audit metadata", "任务审计元数据"];
export const PROVENANCE_TITLES = ["scaffold provenance", "脚手架来源"];
const ALIASES: Readonly<Partial<Record<AuditKey, ReadonlyArray<string>>>> = {
  createdBy: ["创建方式"],
  command: ["command", "命令"],
  createdAt: ["创建时间"],
  budget: ["预算"],
  templateSource: ["模板来源"],
  exceptionReason: ["例外原因"],
};
const NAMES = AUDIT_KEYS.map((key) => ({ key, names: [AUDIT_ROWS[key].toLowerCase(), ...ALIASES[key] ?? []] }));
const TOKENS = new Set<AuditKey>(["createdBy", "budget", "humanReviewStatus", "auditStatus", "migrationStatus"]);

const CHOICES: Readonly<Partial<Record<AuditKey, ReadonlyArray<string>>>> = {
  createdBy: ["harness-new-task", "manual-exception", "historical-backfill"],
  budget: [...BUDGETS, UNAVAILABLE],
  taskCreatorSource: ["git-config", "git-config-missing", "git-unavailable", UNAVAILABLE],
  humanReviewStatus: ["not-confirmed", "confirmed"],
  auditStatus: ["created", "committed", "migrated"],
};
const ALWAYS = ["createdBy", "createdAt", "budget", "templateSource"] as const;
export const CONFIRMATION_KEYS = [
  "confirmationId",
  "confirmedAt",
  "reviewer",
  "reviewerEmail",
  "confirmText",
  "evidenceChecked",
  "reviewCommitSha",
] as const;

/** The row that a lower-case field name stands for. */
export const auditKeyOf = (name: string): AuditKey | undefined => NAMES.find(({ names }) => names.includes(name))?.key;

const alwaysRequired = ({ createdBy }: AuditValues): Array<AuditKey> =>
  createdBy === "manual-exception" ? [...ALWAYS, "exceptionReason"] : [...ALWAYS];

/** The rows that a table in INDEX.md must have. */
export const requiredInAudit = (values: AuditValues): Array<AuditKey> => [
  ...alwaysRequired(values),
  "taskCreatorSource",
  "humanReviewStatus",
  "auditStatus",
  ...values.humanReviewStatus === "confirmed" ? CONFIRMATION_KEYS : [],
];

function valuesOf(fields: Fields): AuditValues {
  const values: Partial<Record<AuditKey, string>> = {};
  NAMES.forEach(({ key, names }) => {
    const written = pick(fields, ...names)?.value;
    if (written !== undefined && written !== "n/a") values[key] = TOKENS.has(key) ? token(written) : plain(written);
  });
  return values;
}

export const isValid = (key: AuditKey, value: string): boolean =>
  key === "createdAt" ? value === UNAVAILABLE || isRealDate(value) : CHOICES[key]?.includes(value) ?? true;

function readTable(
  file: AuditFacts["file"],
  section: Section,
  requiredOf: (values: AuditValues) => ReadonlyArray<AuditKey>,
  codeOf: (key: AuditKey, missing: boolean) => string,
): AuditFacts {
  const fields = fieldsOf(section);
  const values = valuesOf(fields);
  const line = section.heading.line.number;
  const flaws = requiredOf(values).flatMap((key): Array<Flaw> => {
    const value = values[key] ?? "";
    const missing = !isConcrete(value);
    if (!missing && isValid(key, value)) return [];
    const wanted = CHOICES[key]?.join(", ") ?? (key === "createdAt" ? "a date as YYYY-MM-DD" : "its real value");
    return [{
      code: codeOf(key, missing),
      file,
      line: fields.get(AUDIT_ROWS[key].toLowerCase())?.line.number ?? line,
      message: missing ? `The audit table has no ${AUDIT_ROWS[key]}` : `${AUDIT_ROWS[key]} cannot be "${value}"`,
      fix: `Set the ${AUDIT_ROWS[key]} row to ${wanted}.`,
    }];
  });
  return { file, line, values, flaws };
}

/** The audit table's values alone, which is quicker. */
export function readAuditValues(index: Outline): Pick<AuditFacts, "line" | "values"> | null {
  const section = findSection(index, TITLES);
  return section === undefined ? null : { line: section.heading.line.number, values: valuesOf(fieldsOf(section)) };
}

export function readAudit(index: Outline): AuditFacts | null {
  const section = findSection(index, TITLES);
  return section === undefined ? null : readTable(
    FILE.index,
    section,
    requiredInAudit,
    (key, missing) => `${missing ? "missing" : "invalid"}-task-audit-${slugOf(AUDIT_ROWS[key])}`,
  );
}

export function readProvenance(brief: Outline): AuditFacts | null {
  const section = findSection(brief, PROVENANCE_TITLES);
  if (section === undefined) return null;
  const facts = readTable(
    FILE.brief,
    section,
    (values) => [...alwaysRequired(values), ...values.createdBy === "harness-new-task" ? ["command"] as const : []],
    (key) =>
      `${CHOICES[key] || key === "createdAt" ? "invalid" : "missing"}-scaffold-${
        key === "command" ? key : slugOf(AUDIT_ROWS[key])
      }`,
  );
  const flaw = (code: string, line: number, message: string): Flaw => ({
    code: `scaffold-provenance-${code}`,
    file: FILE.brief,
    line,
    message,
    fix: "Move that text above the Scaffold Provenance heading.",
  });
  const prose = section.lines.find(({ kind }) => kind !== "row");
  const later = brief.lines.find(({ start }) => start >= section.end);
  return {
    ...facts,
    flaws: [
      ...facts.flaws,
      ...prose ? [flaw("non-table-content", prose.number, "The provenance section holds more than its table")] : [],
      ...later ? [flaw("not-at-end", later.number, "The provenance section is not the brief's last")] : [],
    ],
  };
}

/** Sets rows of the audit table, which is added if there is none. The values are Markdown. */
export function writeAudit(index: Outline, values: AuditValues): Array<Splice> {
  const rows: FieldValues = Object.fromEntries(
    AUDIT_KEYS.flatMap((key) => values[key] === undefined ? [] : [[AUDIT_ROWS[key], values[key]]]),
  );
  const section = findSection(index, TITLES);
  return section === undefined
    ? [appendBlock(index, `## Task Audit Metadata\n\n${formatFields(rows)}`)]
    : setFields(index, section, rows);
}
