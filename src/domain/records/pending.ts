// Notes and runs wait in the local folder, so that they make no commit, dirty nothing and work during a rebase.
// The task's next commit publishes them. Until then, it is read as if they had been.
import type { Draft } from "../changes/draft.ts";
import { quote } from "../markdown/inline.ts";
import { addToSection } from "../markdown/splice.ts";
import { LOCAL_FOLDER } from "../project/layout.ts";
import type { Reader } from "../project/reader.ts";
import { FILE, type Flaw } from "../tasks/files.ts";
import type { TaskLocation } from "../tasks/location.ts";
import { isFinished, isWork, writePhase } from "../tasks/phases.ts";
import { GOAL_TITLES, isStandInGoal } from "../tasks/plan.ts";
import { fileOf, notesOf, readRecords, withRecords } from "./records.ts";
import type { Run, TaskEvent } from "./schemas.ts";

const PENDING = `${LOCAL_FOLDER}/pending`;

export const pendingFolder = ({ id }: TaskLocation): string => `${PENDING}/${encodeURIComponent(id)}/`;

/** Tells which tasks have records waiting, from one listing. */
export function pendingTasks(reader: Reader): (location: TaskLocation) => boolean {
  const names = new Set(reader.list(PENDING).map(({ name }) => name));
  return ({ id }) => names.size > 0 && names.has(encodeURIComponent(id));
}

export function addPending(draft: Draft, task: TaskLocation, record: TaskEvent | Run): void {
  const path = pendingFolder(task) + fileOf(record);
  draft.write(path, withRecords(draft.text(path), [record]));
}

/** Adds to the plan's goal. The title or placeholder that stood in for one gives way; nothing else does. */
function addToGoal(draft: Draft, path: string, plan: string): void {
  draft.edit(
    path,
    (outline) => addToSection(outline, GOAL_TITLES, "Goal", quote(plan), ({ text }) => isStandInGoal(outline, text)),
  );
}

/** Moves a task's waiting records into its folder, with what follows from them. Answers with those it cannot read. */
export function publishPending(draft: Draft, task: TaskLocation): ReadonlyArray<Flaw> {
  const from = pendingFolder(task);
  if (draft.kind(from.slice(0, -1)) === undefined) return [];
  const pending = readRecords((file) => draft.text(from + file) ?? "", from);
  if (pending.flaws.length > 0) return pending.flaws;

  const { events, runs } = pending;
  const last = runs.at(-1);
  const receipt: Array<TaskEvent> = last === undefined ? [] : [
    { v: 1, id: `${last.id}-p`, at: last.at, type: "published", runs: runs.map(({ id }) => id) },
  ];
  for (const [file, records] of [[FILE.events, [...events, ...receipt]], [FILE.evidence, runs]] as const) {
    const path = `${task.folder}/${file}`;
    if (records.length > 0) draft.write(path, withRecords(draft.text(path), records));
    if (draft.kind(from + file) !== undefined) draft.remove(from + file);
  }
  for (const plan of notesOf(pending, "plan")) addToGoal(draft, `${task.folder}/${FILE.plan}`, plan);
  if (runs.some(({ mode, status }) => mode === "validate" && status === "passed")) {
    draft.edit(
      `${task.folder}/${FILE.map}`,
      (outline) => writePhase(outline, (phase) => isWork(phase) && !isFinished(phase), { evidenceStatus: "present" }),
    );
  }
  return [];
}
