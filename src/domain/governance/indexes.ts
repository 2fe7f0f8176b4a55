// The tables that only a rebuild writes: one of all tasks, and one of their closeouts.
import type { Desk } from "../lifecycle/edit.ts";
import { lessonsCell, rowId, updatedCell } from "../lifecycle/tables.ts";
import { escapeText, plain } from "../markdown/inline.ts";
import { keepRows } from "../markdown/kept_rows.ts";
import type { CellValues } from "../markdown/splice.ts";
import { formatTable, gridsWith } from "../markdown/tables.ts";
import { targetPath } from "../project/paths.ts";
import { residualOf } from "../tasks/classification.ts";
import { REVIEW_STATUSES, type Task } from "../tasks/task.ts";
import { withLf } from "../text.ts";

export interface Index {
  readonly title: string;
  readonly columns: Readonly<Record<string, (task: Task) => string>>;
  readonly dated: boolean;
}

export const TASK_INDEX: Index = {
  title: "Task Index",
  dated: false,
  columns: {
    "Task Key": ({ key }) => key,
    "Title": ({ title }) => title,
    "State": ({ state }) => state,
    "Lifecycle": ({ lifecycleState }) => lifecycleState,
    "Review": ({ reviewStatus }) => reviewStatus,
    "Closeout": ({ closeoutStatus }) => closeoutStatus,
    "Walkthrough": ({ walkthrough }) => walkthrough ? targetPath(walkthrough) : "none",
  },
};

export const CLOSEOUT_INDEX: Index = {
  title: "Closeout Index",
  dated: true,
  columns: {
    "ID": (task) => rowId("CO", task),
    "Task Key": ({ key }) => key,
    "Closeout": ({ closeoutStatus }) => closeoutStatus,
    "Walkthrough": ({ walkthrough }) => walkthrough || "none",
    "Review": ({ reviewStatus }) => reviewStatus,
    "Lessons Check": lessonsCell,
    "Residual": residualOf,
  },
};

const KEY = ["task key"];

export function writeIndex({ draft, now }: Desk, path: string, index: Index, tasks: ReadonlyArray<Task>): void {
  const columns = Object.entries(index.columns).map(([name, value]) => [[name.toLowerCase()], value] as const);
  const cellsOf = (task: Task): CellValues => columns.map(([column, value]) => [column, escapeText(value(task))]);
  const rows = tasks.map((task) => ({ keys: [plain(escapeText(task.key))], cells: cellsOf(task) }));
  const header = formatTable([...Object.keys(index.columns), ...index.dated ? ["Updated"] : []], []);
  draft.share(path, (text) =>
    keepRows(text, {
      blank: `# ${index.title}\n\n\`harness governance rebuild --apply\`\n\n${header}\n`,
      grids: ({ tables }) => gridsWith(tables, KEY, ["review"]),
      keyOf: (line, grid) => {
        const row = grid.row(line);
        return REVIEW_STATUSES.some((status) => status === row.get(["review"])) ? plain(row.get(KEY)) : undefined;
      },
      rows,
      stamp: index.dated ? [updatedCell(now)] : [],
      drops: () => true,
    }));
}

/** The index with a task to a line, so that Git shows which ones changed. It keeps its time unless something did. */
export function indexText(
  before: string | undefined,
  { generatedAt, sourceFileHashes, tasks, ...head }: {
    readonly generatedAt: string;
    readonly sourceFileHashes: Readonly<Record<string, string>>;
    readonly tasks: ReadonlyArray<object>;
  },
): string {
  const body =
    `${JSON.stringify(head).slice(1, -1)},\n"sourceFileHashes":${JSON.stringify(sourceFileHashes, null, 1)},` +
    `\n"tasks":[\n${tasks.map((task) => JSON.stringify(task)).join(",\n")}\n]}\n`;
  return before !== undefined && withLf(before).endsWith(body) ? before : `{"generatedAt":"${generatedAt}",\n${body}`;
}
