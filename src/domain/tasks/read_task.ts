import { Draft } from "../changes/draft.ts";
import type { Layout } from "../project/layout.ts";
import type { Reader } from "../project/reader.ts";
import { publishPending } from "../records/pending.ts";
import { readRecords, type Records } from "../records/records.ts";
import { type CloseoutRow, readCloseoutRows } from "./closeout.ts";
import { type FactsAndRecords, readTaskFacts } from "./facts.ts";
import type { TaskLocation } from "./location.ts";
import { deriveTask, type OpenTask } from "./task.ts";
import { activeTaskId } from "./active.ts";

export const closeoutRowOf = (layout: Layout, reader: Reader, { folder }: TaskLocation): CloseoutRow | undefined =>
  readCloseoutRows(layout, reader, folder)[folder];

/** A task's files, read as they will be once its waiting records are published. */
export function readWithPending(reader: Reader, location: TaskLocation): FactsAndRecords {
  const draft = new Draft(reader);
  const flaws = publishPending(draft, location);
  const { facts, records } = readTaskFacts(draft, location.folder);
  return { records, facts: { ...facts, unreadable: [...facts.unreadable, ...flaws] } };
}

/** The same records, for a caller that has the facts. */
export function recordsWithPending(reader: Reader, location: TaskLocation): Records {
  const draft = new Draft(reader);
  publishPending(draft, location);
  return readRecords((file) => draft.text(`${location.folder}/${file}`) ?? "");
}

/** A task as a draft leaves it. What Git said before still holds, since no draft touches history or the product. */
export function rereadTask(layout: Layout, draft: Reader, task: TaskLocation & Partial<OpenTask>): OpenTask {
  const { facts, records } = readWithPending(draft, task);
  const surroundings = {
    closeoutRow: closeoutRowOf(layout, draft, task),
    audited: task.confirmation?.verdict,
    endorsement: task.endorsement,
    survey: task.survey,
    active: activeTaskId(draft) === task.id,
  };
  return Object.assign(deriveTask(task, facts, surroundings), { records });
}
