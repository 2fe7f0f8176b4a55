// A task's rows in the project's shared tables. They are derived from the task, the same way by every command.
import { escapeText, plain } from "../markdown/inline.ts";
import { keepRows, type KeptRow } from "../markdown/kept_rows.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import type { CellValues } from "../markdown/splice.ts";
import { type Grid, gridsWith } from "../markdown/tables.ts";
import { isLocal } from "../project/layout.ts";
import { baseName, parentOf, withoutTarget } from "../project/paths.ts";
import { residualOf } from "../tasks/classification.ts";
import { CLOSEOUT_STATUS, closeoutGrids, foldersNamedBy, readCloseoutRows } from "../tasks/closeout.ts";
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
export const ledgerRow = (task: Task): CellValues => [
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

export const ledgerGrids = ({ tables }: Outline): Array<Grid> => gridsWith(tables, ["id"], PLAN);

/** Whether a command writes this task's rows. A project may leave them all to the rebuild. */
export const keepsRowsOf = ({ project }: Desk, { folder }: Pick<Task, "folder">): boolean =>
  project.settings.tables === "commands" && !isLocal(folder);

/** The plan that one of the tool's rows is for. Such a row has the id that goes with that plan's folder. */
export function planOfRow(line: Line, grid: Grid): string | undefined {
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
      grids: ledgerGrids,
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
  if (keepsRowsOf(desk, task) && desk.draft.kind(desk.project.layout.ledger)) keepLedger(desk, [], [planCell(task)]);
}

type CloseoutStatus = "closed" | "pending";

export const closeoutStatusOf = (task: Task): CloseoutStatus => task.closeoutStatus === "closed" ? "closed" : "pending";

const closeoutRow = (task: Task, status: CloseoutStatus): KeptRow => ({
  keys: [task.folder],
  cells: [
    [["id", "harness id"], rowId("CO", task)],
    [["work item", "任务计划", "task plan", "plan", "task"], planCell(task)],
    [["owner"], "coordinator"],
    [CLOSEOUT_STATUS, status],
    [["implementation evidence", "证据"], FILE.progress],
    [["regression evidence"], task.submitted ? FILE.review : "n/a"],
    [["review disposition", "审查报告"], task.confirmed ? "confirmed" : "not required"],
    [["walkthrough", "收口记录"], task.walkthrough || pathIn(task, FILE.walkthrough)],
    [["lessons check", "lessons 检查"], task.budget === "simple" ? "n/a" : lessonsCell(task)],
    [["harness ledger"], rowId("HL", task)],
    [["residual", "残余路由"], "none"],
  ],
  update: [[CLOSEOUT_STATUS, status]],
});

function keepCloseouts({ project: { layout, locale }, draft, now }: Desk, rows: ReadonlyArray<KeptRow>): void {
  if (layout.closeoutTable === undefined || rows.length === 0) return;
  const folders = new Set(rows.flatMap(({ keys }) => keys));
  draft.share(layout.closeoutTable, (text) =>
    keepRows(text, {
      blank: render(locale, "closeout"),
      grids: closeoutGrids,
      keyOf: (line) => foldersNamedBy(layout, line).find((folder) => folders.has(folder)),
      rows,
      stamp: [updatedCell(now)],
      drops: () => false,
    }));
}

/** Sets the task's row of the closeout table, in a layout that has one. */
export function writeCloseoutRow(desk: TaskDesk, status: CloseoutStatus): void {
  if (keepsRowsOf(desk, desk.task)) keepCloseouts(desk, [closeoutRow(desk.task, status)]);
}

/** Writes the rows that are behind a recorded closing or reopening. Any other row is the only word on its task. */
export function catchUpCloseouts(desk: Desk, tasks: ReadonlyArray<Task>): void {
  const rows = readCloseoutRows(desk.project.layout, desk.draft);
  const behind = tasks.filter(({ folder, facts: { record } }) =>
    record?.closedAt ? !rows[folder]?.closed : record?.started?.reopens && rows[folder]?.closed
  );
  keepCloseouts(desk, behind.map((task) => closeoutRow(task, closeoutStatusOf(task))));
}
