// A task's rows in the project's shared tables. They are derived from the task, the same way by every command.
import { escapeText } from "../markdown/inline.ts";
import { type Line, type Outline, readOutline } from "../markdown/outline.ts";
import { appendBlock, appendRows, applySplices, cellsFor, type CellValues, setCells } from "../markdown/splice.ts";
import { formatTable, type Grid, gridsWith } from "../markdown/tables.ts";
import { isLocal } from "../project/layout.ts";
import { residualOf } from "../tasks/classification.ts";
import { CLOSEOUT_STATUS, closeoutGrids, foldersNamedBy } from "../tasks/closeout.ts";
import { FILE } from "../tasks/files.ts";
import { isLessonDecided } from "../tasks/lessons.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { dateOf } from "../time.ts";
import type { Desk, TaskDesk } from "./edit.ts";

interface RowUpdate {
  readonly grids: (outline: Outline) => ReadonlyArray<Grid>;
  readonly isOwn: (line: Line) => boolean;
  /** The whole row. The first name of each column heads it in a table that has to be made. */
  readonly row: CellValues;
  /** What to set in a row that is there already. */
  readonly update: CellValues;
  readonly header: () => ReadonlyArray<string>;
}

function upsertRow(text: string, { grids, isOwn, row, update, header }: RowUpdate): string {
  const outline = readOutline(text);
  const tables = grids(outline);
  for (const grid of tables) {
    const line = grid.table.rows.find(isOwn);
    if (line !== undefined) return applySplices(text, [setCells(grid, line, update)]);
  }
  const home = tables.find((grid) => row.filter(([column]) => grid.has(column)).length > row.length / 3);
  return applySplices(text, [
    home === undefined
      ? appendBlock(outline, formatTable(header(), [row.map(([, value]) => value)]))
      : appendRows(home.table, [cellsFor(home, row)]),
  ]);
}

const headerOf = (template: string): Array<string> =>
  readOutline(template).tables[0]?.header.text.split("|").map((cell) => cell.trim()).filter(Boolean) ?? [];

const rowId = (prefix: string, { shortId }: Task): string =>
  `${prefix}-${shortId.replace(/[^A-Za-z0-9-]+/g, "-").slice(0, 72)}`;

const planCell = (task: Task): string => pathIn(task, FILE.plan).replaceAll("|", "\\|");
const lessonsCell = (task: Task): string => isLessonDecided(task.facts.lessons) ? "checked" : "pending";

const PLAN = ["plan", "task plan", "当前产物"];
const LEDGER_STATES: Partial<Record<Task["state"], string>> = {
  in_progress: "active",
  review: "review",
  done: "closed",
  blocked: "blocked",
};

export function writeLedgerRow({ project: { layout, locale }, draft, now }: Desk, task: Task): void {
  if (isLocal(task.folder)) return;
  const plan = planCell(task);
  const row: CellValues = [
    [["id"], rowId("HL", task)],
    [["scope"], task.module === null ? "task" : "module"],
    [["module"], escapeText(task.module ?? "none")],
    [["task"], escapeText(task.title)],
    [["state"], LEDGER_STATES[task.state] ?? "planned"],
    [["queues"], task.queues.join(",")],
    [PLAN, plan],
    [["review"], task.confirmed ? pathIn(task, FILE.review) : task.reviewStatus],
    [["lessons check"], lessonsCell(task)],
    [["closeout"], task.walkthrough || task.closeoutStatus],
    [["residual"], residualOf(task)],
    [["updated"], dateOf(now)],
  ];
  const blank = render(locale, "ledger");
  draft.share(layout.ledger, (text) =>
    upsertRow(text ?? blank, {
      grids: (outline) => gridsWith(outline.tables, ["id"], PLAN),
      // Another task's title may quote this path, but a row's own plan is the last one that it names.
      isOwn: ({ text }) => text.includes(plan) && !text.includes(FILE.plan, text.lastIndexOf(plan) + plan.length),
      row,
      update: row.slice(1),
      header: () => headerOf(blank),
    }));
}

/** Sets the task's row of the closeout table, in a layout that has one. */
export function writeCloseoutRow(desk: TaskDesk, status: "closed" | "pending"): void {
  const { project: { layout, locale }, draft, task, now } = desk;
  if (layout.closeoutTable === undefined || isLocal(task.folder)) return;
  const updated = [["updated", "日期"], dateOf(now)] as const;
  const walkthrough = [["walkthrough", "收口记录"], task.walkthrough || pathIn(task, FILE.walkthrough)] as const;
  const blank = render(locale, "closeout");
  const name = task.folder.slice(layout.planningRoot.length);
  draft.share(layout.closeoutTable, (text) =>
    upsertRow(text ?? blank, {
      grids: closeoutGrids,
      isOwn: (line) => line.text.includes(name) && foldersNamedBy(layout, line).includes(task.folder),
      row: [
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
        updated,
      ],
      update: [[CLOSEOUT_STATUS, status], updated],
      header: () => headerOf(blank),
    }));
}

const STEP_STATUSES: Partial<Record<Task["state"], string>> = {
  in_progress: "active",
  review: "handoff",
  done: "merged",
  blocked: "blocked",
};

/** Keeps the status of a module task's step true, if its module's plan lists it. */
export function writeStepRow({ project: { layout }, draft }: Desk, task: Task): void {
  if (task.module === null) return;
  draft.share(`${layout.modulesRoot}/${task.module}/module_plan.md`, (text) =>
    text && applySplices(
      text,
      gridsWith(readOutline(text).tables, ["step id", "步骤 id"]).flatMap((grid) =>
        grid.table.rows.filter((line) => /^\|?\s*T-/.test(line.text) && line.text.includes(planCell(task)))
          .map((line) => setCells(grid, line, [[["status", "状态"], STEP_STATUSES[task.state] ?? "reserved"]]))
      ),
    ));
}
