// Tidying the shared tables after a union merge. Of other tasks it reads only those that have two rows.
import { ifReadable } from "../errors.ts";
import type { Desk } from "../lifecycle/edit.ts";
import { closeoutStatusOf, ledgerGrids, ledgerRow, planOfRow } from "../lifecycle/tables.ts";
import { plain } from "../markdown/inline.ts";
import type { Outline } from "../markdown/outline.ts";
import { hasRepeats, joinTables, outdated, type Versions } from "../markdown/repeats.ts";
import { editOutline, removeLine } from "../markdown/splice.ts";
import type { Grid, Row } from "../markdown/tables.ts";
import { modulePlan } from "../modules/module.ts";
import { registryGrids, registryVersions } from "../modules/registry.ts";
import { stepGrids, stepVersions } from "../modules/steps.ts";
import { confine, isWithin, parentOf } from "../project/paths.ts";
import { CLOSEOUT_STATUS, closeoutGrids, foldersNamedBy } from "../tasks/closeout.ts";
import { locate, type TaskLocation, taskRootsOf } from "../tasks/location.ts";
import { rereadTask } from "../tasks/read_task.ts";
import { isTaskFolder } from "../tasks/resolve.ts";
import type { Task } from "../tasks/task.ts";

/** The tasks in the folders that rows name. A row can name anything, and a task that cannot be read is none. */
function tasksAt({ project: { layout }, draft }: Desk) {
  const roots = taskRootsOf(layout, draft);
  const locationOf = (folder: string): TaskLocation | undefined => {
    const root = confine(folder) === folder ? roots.findLast((root) => isWithin(folder, root.folder)) : undefined;
    return root && locate(layout, root, folder.slice(root.folder.length + 1));
  };
  const read = new Map<string, Task | undefined>();
  const taskAt = (folder: string): Task | undefined => {
    const location = read.has(folder) ? undefined : locationOf(folder);
    ifReadable(() => {
      if (location && isTaskFolder(draft, location)) read.set(folder, rereadTask(layout, draft, location));
    });
    return read.get(folder);
  };
  return { locationOf, taskAt };
}

/** A task keeps its id when its folder is archived, so the row for the old place is a version of the new one. */
function ledgerVersions(desk: Desk): Versions {
  const { locationOf, taskAt } = tasksAt(desk);
  const folderOf = ({ line, grid }: Row): string => parentOf(planOfRow(line, grid) ?? "");
  return {
    keyOf: (row) => locationOf(folderOf(row))?.id,
    worth: (row) => {
      const task = taskAt(folderOf(row));
      return task ? ledgerRow(task).filter(([column, value]) => row.get(column) === value).length : -1;
    },
  };
}

function closeoutVersions(desk: Desk): Versions {
  const { taskAt } = tasksAt(desk);
  const folderOf = ({ line }: Row): string | undefined => foldersNamedBy(desk.project.layout, line)[0];
  return {
    keyOf: (row) => /^CO-/.test(row.cells[0] ?? "") && folderOf(row) ? `${row.cells[0]} ${folderOf(row)}` : undefined,
    worth: (row) => {
      const task = taskAt(folderOf(row) ?? "");
      return Number(task !== undefined && plain(row.get(CLOSEOUT_STATUS)) === closeoutStatusOf(task));
    },
  };
}

/** Joins a file's repeated tables and, given their `grids`, leaves one version of each row. */
export function tidyTable(
  { draft }: Desk,
  path: string | undefined,
  grids: (outline: Outline) => ReadonlyArray<Grid> = () => [],
  versionsOf?: () => Versions,
): void {
  if (path === undefined || !hasRepeats(draft.text(path) ?? "")) return;
  const versions = versionsOf?.();
  const dropOutdated = (outline: Outline) =>
    grids(outline).flatMap((grid) => versions ? [...outdated(grid.rows(), versions)] : [])
      .map(({ line }) => removeLine(outline, line));
  draft.share(path, (text) => text && editOutline(editOutline(text, joinTables), dropOutdated));
}

/** `modules` are the keys of those whose step tables are tidied too. */
export function tidyTables(desk: Desk, modules: Iterable<string>): void {
  const { layout } = desk.project;
  tidyTable(desk, layout.ledger, ledgerGrids, () => ledgerVersions(desk));
  // These are not every command's business, so that one which cannot be read stops only those that need it.
  ifReadable(() => {
    tidyTable(desk, layout.closeoutTable, closeoutGrids, () => closeoutVersions(desk));
    tidyTable(desk, layout.moduleRegistry, registryGrids, () => registryVersions);
  });
  for (const key of modules) {
    tidyTable(desk, modulePlan(layout, key), stepGrids, () => stepVersions(key, tasksAt(desk).taskAt));
  }
}
