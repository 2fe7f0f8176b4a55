// A task's rows in the project's shared tables. They are derived from the task, the same way by every command.
import { escapeText, plain } from "../markdown/inline.ts";
import { keepRows, type KeptRow } from "../markdown/kept_rows.ts";
import type { Line } from "../markdown/outline.ts";
import type { CellValues } from "../markdown/splice.ts";
import { type Grid, gridsWith } from "../markdown/tables.ts";
import { isLocal } from "../project/layout.ts";
import { baseName, parentOf, withoutTarget } from "../project/paths.ts";
import { residualOf } from "../tasks/classification.ts";
import { CLOSEOUT_STATUS, closeoutGrids, foldersNamedBy } from "../tasks/closeout.ts";
import { FILE } from "../tasks/files.ts";
import { isLessonDecided } from "../tasks/lessons.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { dateOf } from "../time.ts";
import type { Desk, TaskDesk } from "./edit.ts";

export const rowId = (prefix: string, { shortId }: Pick<Task, "shortId">): string =>
  `${prefix}-${shortId.replace(/[^A-Za-z0-9-]+/g, "-").slice(0, 72)}`;

const planCell = ({ folder }: Pick<Task, "folder">): string => `${folder}/${FILE.plan}`.replaceAll("|", "\\|");
export const lessonsCell = (task: Task): string => isLessonDecided(task.facts.lessons) ? "checked" : "pending";
export const updatedCell = (now: Date) => [["updated", "日期"], dateOf(now)] as const;

const PLAN = ["plan", "task plan", "当前产物"];
const LEDGER_STATES: Partial<Record<Task["state"], string>> = {
  in_progress: "active",
  review: "review",
  done: "closed",
  blocked: "blocked",
};

/** The one row that every command and the rebuild write, apart from its date. */
const ledgerRow = (task: Task): CellValues => [
  [["id"], rowId("HL", task)],
  [["scope"], task.module === null ? "task" : "module"],
  [["module"], escapeText(task.module ?? "none")],
  [["task"], escapeText(task.title)],
  [["state"], LEDGER_STATES[task.state] ?? "planned"],
  [["queues"], task.queues.join(",")],
  [PLAN, planCell(task)],
  [["review"], task.confirmed ? pathIn(task, FILE.review) : task.reviewStatus],
  [["lessons check"], lessonsCell(task)],
  [["closeout"], task.walkthrough || task.closeoutStatus],
  [["residual"], residualOf(task)],
];

/** The plan that one of the tool's rows is for. Such a row has the id that goes with that plan's folder. */
function planOfRow(line: Line, grid: Grid): string | undefined {
  const row = grid.row(line);
  const plan = withoutTarget(row.get(PLAN).replaceAll("`", ""));
  return baseName(plan) === FILE.plan && plain(row.get(["id"])) === rowId("HL", { shortId: baseName(parentOf(plan)) })
    ? plan
    : undefined;
}

/** `only` are the plans whose rows may be touched; by default, all. */
function keepLedger({ project, draft, now }: Desk, rows: ReadonlyArray<KeptRow>, only?: ReadonlyArray<string>): void {
  draft.share(project.layout.ledger, (text) =>
    keepRows(text, {
      blank: render(project.locale, "ledger"),
      grids: (outline) => gridsWith(outline.tables, ["id"], PLAN),
      keyOf: (line, grid) =>
        only?.some((plan) => line.text.includes(plan)) === false ? undefined : planOfRow(line, grid),
      rows,
      stamp: [updatedCell(now)],
      drops: (plan) => only?.includes(plan) ?? true,
    }));
}

export interface Placed {
  readonly task: Task;
  /** The folder that its row may still name. */
  readonly formerly: string;
}

/** Where `these` are `all` the tasks, the tool's rows for any others go. */
export function writeLedgerRows(desk: Desk, placed: ReadonlyArray<Placed>, these: "all" | "some" = "some"): void {
  const rows = placed.filter(({ task }) => !isLocal(task.folder)).map(({ task, formerly }) => ({
    keys: [planCell(task), planCell({ folder: formerly })],
    cells: ledgerRow(task),
  }));
  if (these === "all") keepLedger(desk, rows);
  else if (rows.length > 0) keepLedger(desk, rows, [...new Set(rows.flatMap(({ keys }) => keys))]);
}

/** For a task whose folder is removed. */
export function dropRows(desk: Desk, task: Task): void {
  if (!isLocal(task.folder) && desk.draft.kind(desk.project.layout.ledger)) keepLedger(desk, [], [planCell(task)]);
}

/** Sets the task's row of the closeout table, in a layout that has one. */
export function writeCloseoutRow(desk: TaskDesk, status: "closed" | "pending"): void {
  const { project: { layout, locale }, draft, task, now } = desk;
  if (layout.closeoutTable === undefined || isLocal(task.folder)) return;
  const walkthrough = [["walkthrough", "收口记录"], task.walkthrough || pathIn(task, FILE.walkthrough)] as const;
  const name = task.folder.slice(layout.planningRoot.length);
  draft.share(layout.closeoutTable, (text) =>
    keepRows(text, {
      blank: render(locale, "closeout"),
      grids: closeoutGrids,
      keyOf: (line) =>
        line.text.includes(name) ? foldersNamedBy(layout, line).find((at) => at === task.folder) : undefined,
      rows: [{
        keys: [task.folder],
        cells: [
          [["id", "harness id"], rowId("CO", task)],
          [["work item", "任务计划", "task plan", "plan", "task"], planCell(task)],
          [["owner"], "coordinator"],
          [CLOSEOUT_STATUS, status],
          [["implementation evidence", "证据"], FILE.progress],
          [["regression evidence"], task.submitted ? FILE.review : "n/a"],
          [["review disposition", "审查报告"], task.confirmed ? "confirmed" : "not required"],
          walkthrough,
          [["lessons check", "lessons 检查"], task.budget === "simple" ? "n/a" : lessonsCell(task)],
          [["harness ledger"], rowId("HL", task)],
          [["residual", "残余路由"], "none"],
        ],
        update: [[CLOSEOUT_STATUS, status]],
      }],
      stamp: [updatedCell(now)],
      drops: () => false,
    }));
}
