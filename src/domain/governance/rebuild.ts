// Bringing every generated table in line with the tasks.
import { Unreadable } from "../errors.ts";
import type { Desk } from "../lifecycle/edit.ts";
import { catchUpCloseouts, writeLedgerRows } from "../lifecycle/tables.ts";
import { readOutline } from "../markdown/outline.ts";
import { tidyTable, tidyTables } from "../merging/tables.ts";
import { modulePlan } from "../modules/module.ts";
import { rebuildModuleTables } from "../modules/tables.ts";
import { closeoutIndexOf, tablesOf } from "../project/layout.ts";
import { excessOf } from "../project/limits.ts";
import type { Reader } from "../project/reader.ts";
import type { Task } from "../tasks/task.ts";
import { homeOf } from "../tombstones/places.ts";
import { CLOSEOUT_INDEX, indexText, TASK_INDEX, writeIndex } from "./indexes.ts";

export interface Surface {
  readonly surface: string;
  readonly destination: string;
  readonly generatedRows: number;
}

/** Rows on both sides of a conflict would be half rewritten, and then committed with the markers. */
function refusalOfConflict(reader: Reader, file: string): Unreadable | undefined {
  const text = reader.text(file) ?? "";
  const [line] = /^(?:<{7}|>{7})/m.test(text) ? readOutline(text).conflicts : [];
  const hint = "Delete the markers and keep both sides' rows. The rebuild then removes those that repeat.";
  return line === undefined
    ? undefined
    : new Unreadable({ code: "conflict-marker", file, line, reason: "A merge conflict is unresolved", hint });
}

/** `tasks` are all of the committed store's, in order. Answers with the tables that have a row for each. */
export function planRebuild(
  desk: Desk,
  tasks: ReadonlyArray<Task>,
  index: Parameters<typeof indexText>[1],
): Array<Surface> | Unreadable {
  const { draft, project: { layout } } = desk;
  const [table, json] = [tablesOf(layout).taskIndex, `${layout.indexRoot}/task-index.json`];
  const closeouts = layout.closeoutTable === undefined ? [closeoutIndexOf(layout)] : [];
  const modules = new Set(tasks.flatMap(({ module }) => module ?? []));
  const plans = [...modules].map((key) => modulePlan(layout, key));
  const [conflict] = [
    layout.ledger,
    table,
    layout.closeoutTable ?? closeoutIndexOf(layout),
    layout.moduleRegistry,
    ...plans,
  ].flatMap((file) => refusalOfConflict(draft, file) ?? []);
  if (conflict !== undefined) return conflict;

  tidyTables(desk, modules);
  for (const file of [table, ...closeouts]) tidyTable(desk, file);
  catchUpCloseouts(desk, tasks);
  writeLedgerRows(desk, tasks.map((task) => ({ task, formerly: homeOf(layout, task).folder })), "all");
  writeIndex(desk, table, TASK_INDEX, tasks);
  for (const file of closeouts) writeIndex(desk, file, CLOSEOUT_INDEX, tasks);
  const moduleTables = rebuildModuleTables(desk, tasks);
  const text = indexText(draft.text(json), index);
  // Many thousands of tasks outgrow one file. No index is better than a stale one, and task-index still prints it.
  const fits = excessOf(json, text) === undefined;
  if (fits) draft.write(json, text);
  else draft.remove(json);
  return [
    { surface: "harness-ledger", destination: layout.ledger, generatedRows: tasks.length },
    { surface: "task-index-json", destination: json, generatedRows: fits ? tasks.length : 0 },
    { surface: "task-index-md", destination: table, generatedRows: tasks.length },
    ...closeouts.map((destination) => ({ surface: "closeout-index", destination, generatedRows: tasks.length })),
    ...moduleTables,
  ];
}

/** Retires the tables that the ledger replaced, and copies every file that is about to change. Gives the folder. */
export function planTableArchive({ draft, now, project: { layout } }: Desk): string | undefined {
  for (const file of layout.featureTables) draft.remove(file);
  const folder = `${layout.tableArchive}/${now.toISOString().replace(/[-:]/g, "").replace(".", "-")}`;
  const copies = draft.toChange(undefined).files.flatMap(({ path, before }) =>
    before === undefined ? [] : { path, before }
  );
  for (const { path, before } of copies) draft.write(`${folder}/${path}`, before);
  return copies.length > 0 ? folder : undefined;
}
