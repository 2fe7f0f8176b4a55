// The project-wide tables are indexes. Logs, prompts and transcripts belong in the task that a row points to.
import { plain } from "../markdown/inline.ts";
import { readOutline } from "../markdown/outline.ts";
import { type Column, type Grid, gridOf, type Row } from "../markdown/tables.ts";
import { type Layout, tablesOf } from "../project/layout.ts";
import { baseName, joinPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import type { Problem } from "./diagnostic.ts";
import { orUnreadable } from "./unreadable.ts";

/** A kind of detail that a table must not hold. */
interface Ban {
  readonly what: string;
  readonly pattern: RegExp;
  /** The only columns that are searched; by default, all. */
  readonly columns?: Column;
  readonly appliesTo?: (row: Row) => boolean;
}

interface GovernedTable {
  readonly name: string;
  readonly file: string | undefined;
  readonly bans: ReadonlyArray<Ban>;
  /** The columns that name a task, which may be called anything. */
  readonly naming?: Column;
}

/** English phrases match as whole words. Chinese has no word boundaries, so its phrases match anywhere. */
const ban = (what: string, english: string, chinese?: string): Ban => ({
  what,
  pattern: new RegExp(`\\b(?:${english})\\b${chinese === undefined ? "" : `|${chinese}`}`, "i"),
});

const LOG = ban(
  "an execution log",
  "execution log|command failed|stack trace|raw output|step one|step two",
  "执行流水|命令输出",
);
const PROMPT = ban("a repair prompt", "repair prompt|copyable prompt|paste back", "临时修复提示");
const TRANSCRIPT = ban("a transcript", "raw transcript|reviewer transcript|full transcript", "完整记录|原始记录");
const LONG_EVIDENCE = ban(
  "long evidence",
  "long evidence|full local evidence|raw evidence|stack trace|reviewer transcript|copied raw",
);
const LOCAL_DETAIL = ban(
  "a module's own detail",
  "module|local|implementation detail|parser branch|button label|copy every",
  "工作项|局部|实现细节",
);

const ID: Column = ["id"];
const PLAN: Column = ["task plan", "task", "任务计划", "路径"];
const DATE: Column = ["updated", "date", "日期", "last verified", "最近验证"];
const FEATURE_EVIDENCE: Column = ["acceptance evidence", "evidence", "验收证据"];
const LEDGER_EVIDENCE: Column = [
  ...["evidence summary", "evidence", "regression evidence", "review evidence", "regression", "review"],
  ...["证据摘要", "证据", "回归", "审查"],
];

/** Rows older than this were written before the tables had limits. */
const LIMITS_SINCE = "2026-05-24";
const SAMPLE_ROW = /\[[^[\]]+\]|\.\.\.md|Short lesson title|\b(?:YYYY|MM|DD|NNN|owner)\b/i;
/** A path or row id, which spells out a task's name. */
const REFERENCE = /^[`(]*(?:TARGET:|HL-|CO-)|\/[^/]*\.md\b|\/\d{4}-\d\d-\d\d-/;

const idOf = (row: Row): string => plain(row.get(ID) || (row.cells[0] ?? ""));

function governedTables(layout: Layout): Array<GovernedTable> {
  const modules = `${layout.modulesRoot.split("/").slice(-2).join("/")}/`;
  const isModuleWork = (row: Row): boolean => {
    const plan = row.get(PLAN);
    const isModuleSummary = /^F-MODULE-/i.test(idOf(row)) && plan.includes("module_plan.md");
    return !isModuleSummary && (plan.includes(modules) || plain(plan).startsWith(`${baseName(layout.modulesRoot)}/`));
  };
  return [
    {
      name: "feature-ssot",
      file: joinPath(layout.planningRoot, "Feature-SSoT.md"),
      bans: [PROMPT, { ...LONG_EVIDENCE, columns: FEATURE_EVIDENCE }, { ...LOCAL_DETAIL, appliesTo: isModuleWork }],
    },
    {
      name: "harness-ledger",
      file: layout.ledger,
      bans: [PROMPT, { ...LOG, columns: LEDGER_EVIDENCE }, { ...TRANSCRIPT, columns: LEDGER_EVIDENCE }],
      naming: [...ID, "task", "module", "任务", "模块"],
    },
    {
      name: "closeout-ssot",
      file: layout.closeoutTable,
      bans: [LOG, TRANSCRIPT],
      naming: [...ID, "work item", "task", "任务", "工作项"],
    },
    { name: "regression-ssot", file: tablesOf(layout).regression, bans: [LOG, PROMPT] },
    {
      name: "cadence-ledger",
      file: tablesOf(layout).cadence,
      bans: [TRANSCRIPT, PROMPT],
    },
  ];
}

const withoutReferences = (cell: string): string => cell.split(" ").filter((word) => !REFERENCE.test(word)).join(" ");

/** What a row holds that its table bans, in words. */
function breachesOf({ bans, naming = [] }: GovernedTable, grid: Grid, row: Row): Array<string> {
  return bans.flatMap(({ what, pattern, columns, appliesTo }) => {
    if (appliesTo?.(row) === false) return [];
    const searched = grid.columns.flatMap((name, index) =>
      naming.includes(name) || columns?.includes(name) === false ? [] : withoutReferences(row.cells[index] ?? "")
    );
    const phrase = pattern.exec(searched.join("|"))?.[0];
    return phrase === undefined ? [] : `${what} ("${phrase}")`;
  });
}

function predatesLimits(row: Row): boolean {
  const date = /\d{4}-\d\d-\d\d/.exec(row.get(DATE))?.[0];
  return date !== undefined && date < LIMITS_SINCE;
}

function checkFile(table: GovernedTable, file: string, text: string, strict: boolean): Array<Problem> {
  const isSuspect = (text: string): boolean => table.bans.some(({ pattern }) => pattern.test(text));
  // A ledger can have many thousands of rows, and is nearly always clean.
  if (!isSuspect(text) && !text.includes("<<<<<<<") && !text.includes(">>>>>>>")) return [];

  const outline = readOutline(text);
  const problems = outline.conflicts.slice(0, 1).map((line): Problem => ({
    code: "conflict-marker",
    level: "failure",
    file,
    line,
    message: `${table.name} holds an unresolved Git conflict`,
    fix: "Resolve the conflict and remove its markers.",
  }));
  for (const grid of outline.tables.map(gridOf)) {
    for (const line of grid.table.rows) {
      if (!isSuspect(line.text) || SAMPLE_ROW.test(line.text)) continue;
      const row = grid.row(line);
      const breaches = row.cells.length === grid.columns.length ? breachesOf(table, grid, row) : [];
      if (breaches.length === 0) continue;
      const excused = !strict && predatesLimits(row);
      problems.push({
        code: "governance-table-entropy",
        level: excused ? "warning" : "failure",
        file,
        line: line.number,
        message: `${table.name} row ${idOf(row)} holds ${breaches.join(" and ")}${
          excused ? "; legacy-report-only" : ""
        }`,
        fix: "Move the detail into the task's or module's own files, and keep a summary and a path in the row.",
      });
    }
  }
  return problems;
}

export function checkGovernanceTables(layout: Layout, reader: Reader, strict: boolean): Array<Problem> {
  return governedTables(layout).flatMap((table) => {
    const { file } = table;
    return file === undefined ? [] : orUnreadable(() => checkFile(table, file, reader.text(file) ?? "", strict));
  });
}
