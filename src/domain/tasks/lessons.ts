import { fieldsOf, valueOf } from "../markdown/fields.ts";
import { isFilled, leadingToken, plain, token } from "../markdown/inline.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import type { CellValues } from "../markdown/splice.ts";
import { gridsWith, type Row } from "../markdown/tables.ts";
import { confine, isWithin, withoutTarget } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";

/** The candidates table's columns by their names in JSON. The first name of each is the one that messages use. */
const COLUMN = {
  title: ["Title", "标题"],
  scope: ["Scope", "范围"],
  moduleKey: ["Module Key", "模块 Key", "模块"],
  detailArtifact: ["Detail Artifact", "Lesson Detail", "详情产物", "详情文件"],
  boundaryReason: ["Boundary Reason", "边界原因"],
  whyItMightMatter: ["Why It Might Matter", "价值说明", "为什么重要"],
  reviewDecision: ["Review Decision", "审查决定"],
  promotionTarget: ["Promotion Target", "沉淀目标"],
  conflictCheck: ["Conflict Check", "冲突检查"],
  requiredStandardUpdate: ["Required Standard Update", "必需标准更新"],
  followUpTask: ["Follow-up Task", "Followup Task", "后续任务"],
} as const;
type ColumnKey = keyof typeof COLUMN;
const COLUMN_KEYS = Object.keys(COLUMN) as ReadonlyArray<ColumnKey>;
const NEEDED_TO_PROMOTE = COLUMN_KEYS.filter((key) => !["title", "moduleKey", "reviewDecision"].includes(key));
const namesOf = (key: ColumnKey): Array<string> => COLUMN[key].map((name) => name.toLowerCase());

export type LessonRow = Readonly<Record<ColumnKey | "id" | "status" | "originalRow", string>>;

export const ROW_STATUS = ["row status", "行状态", "status", "状态"];

/** Cells of a row, as Markdown. */
export type LessonCells = Partial<Omit<LessonRow, "originalRow">>;

export const lessonCells = (cells: LessonCells): CellValues =>
  (["id", "status", ...COLUMN_KEYS] as const).flatMap((key) => {
    const value = cells[key];
    return value === undefined ? [] : [[key === "id" ? [key] : key === "status" ? ROW_STATUS : namesOf(key), value]];
  });

export interface LessonFacts {
  readonly status: string;
  readonly declared: string;
  readonly reviewDecision: string;
  readonly promotionState: string;
  readonly closeoutToken: string;
  readonly rows: ReadonlyArray<LessonRow>;
  readonly issues: ReadonlyArray<string>;
}

const DECIDED = ["no-candidate-accepted", "needs-promotion", "promoted", "rejected"];
const TASK_STATUSES = ["missing", "pending-review", ...DECIDED];
export const OPEN_ROW_STATUSES = ["ready-for-review", "needs-promotion"];
export const ROW_STATUSES = [...OPEN_ROW_STATUSES, "promoted", "rejected"];

export const NO_CANDIDATE_TITLES = ["no-candidate reason", "无候选理由"];

export const noCandidateReason = (outline: Outline): ReadonlyArray<Line> =>
  findSection(outline, NO_CANDIDATE_TITLES)?.lines ?? [];

const lessonRowOf = (row: Row): LessonRow => ({
  id: plain(row.get(["id"])),
  status: leadingToken(row.get(ROW_STATUS)),
  ...Object.fromEntries(COLUMN_KEYS.map((key) => [key, row.get(namesOf(key))])) as Record<ColumnKey, string>,
  originalRow: row.cells.join(" | "),
});

function aggregate(rows: ReadonlyArray<LessonRow>, declared: string): string {
  const statuses = new Set(rows.map(({ status }) => status));
  if (statuses.has("ready-for-review")) return "pending-review";
  if (statuses.has("needs-promotion")) return "needs-promotion";
  if (statuses.size === 0 || [...statuses].some((status) => !ROW_STATUSES.includes(status))) return declared;
  return statuses.has("promoted") ? "promoted" : "rejected";
}

function detailIssues(row: LessonRow, folder: string, reader: Reader): Array<string> {
  const written = plain(row.detailArtifact);
  if (!isFilled(written)) return [];
  const path = written.startsWith("TARGET:")
    ? confine(withoutTarget(written))
    : confine(written)?.replace(/^/, `${folder}/`);
  if (path === undefined || !isWithin(path, folder)) return [`invalid-detail-artifact-path:${row.id}:${written}`];
  return reader.kind(path) === "file" ? [] : [`missing-detail-artifact:${row.id}:${written}`];
}

export function readLessons(outline: Outline, folder: string, reader: Reader): LessonFacts {
  if (outline.text.trim() === "") {
    const blank = { reviewDecision: "", promotionState: "", closeoutToken: "", rows: [] };
    return { status: "missing", declared: "missing", ...blank, issues: ["missing-candidate-file"] };
  }
  const fields = fieldsOf({ tables: outline.tables, lines: [] });
  const declared = leadingToken(valueOf(fields, "task-level status")) || "pending-review";
  const grids = gridsWith(outline.tables, ["id"]);
  const rows = grids.flatMap((grid) => grid.rows().map(lessonRowOf)).filter(({ id }) => /^LC-[a-z0-9-]+$/i.test(id));
  const status = aggregate(rows, declared);
  const toPromote = rows.filter((row) => row.status === "needs-promotion");
  const absent = NEEDED_TO_PROMOTE.filter((key) => toPromote.length > 0 && !grids.some((g) => g.has(namesOf(key))));
  const issues = [
    ...TASK_STATUSES.includes(declared) ? [] : [`invalid-task-status:${declared}`],
    ...rows.filter((row) => !ROW_STATUSES.includes(row.status)).map((row) =>
      `invalid-row-status:${row.id}:${row.status}`
    ),
    ...absent.map((key) => `missing-column:${COLUMN[key][0]}`),
    ...toPromote.flatMap((row) =>
      NEEDED_TO_PROMOTE.filter((key) => !absent.includes(key) && !isFilled(row[key]))
        .map((key) => `missing-row-field:${row.id}:${COLUMN[key][0]}`)
    ),
    ...declared === status || declared === "missing" ? [] : [`status-aggregate-mismatch:${declared}->${status}`],
    ...status === "no-candidate-accepted" && noCandidateReason(outline).length === 0
      ? ["missing-no-candidate-reason"]
      : [],
    ...toPromote.flatMap((row) => detailIssues(row, folder, reader)),
  ];
  return {
    status,
    declared,
    reviewDecision: token(valueOf(fields, "review decision")) || "pending-human-review",
    promotionState: leadingToken(valueOf(fields, "promotion state")) || "not-promoted",
    closeoutToken: plain(valueOf(fields, "closeout token")) || "pending",
    rows,
    issues,
  };
}

export const openLessonCount = ({ rows }: LessonFacts): number =>
  rows.filter(({ status }) => OPEN_ROW_STATUSES.includes(status)).length;

export const isLessonDecided = ({ issues, status }: LessonFacts): boolean =>
  issues.length === 0 && DECIDED.includes(status);

export const hasLessonWork = (lessons: LessonFacts): boolean =>
  lessons.status === "needs-promotion" || lessons.promotionState === "queued" || openLessonCount(lessons) > 0;
