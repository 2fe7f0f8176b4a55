// What goes into a snapshot. Tasks are judged a few at a time, so that they are never all in memory.
import * as Effect from "effect/Effect";
import type { Diagnostic } from "../../domain/checks/diagnostic.ts";
import { documentsBelow, projectDocuments } from "../../domain/dashboard/documents.ts";
import { SharedDiffs } from "../../domain/dashboard/shared_diffs.ts";
import { taskFacts } from "../../domain/dashboard/task_view.ts";
import { ifReadable } from "../../domain/errors.ts";
import { isLocal, LOCAL_FOLDER } from "../../domain/project/layout.ts";
import type { Inspection } from "../../domain/reports/status_record.ts";
import { recordsWithPending } from "../../domain/tasks/read_task.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { Git } from "../../services/git.ts";
import { forManyTasks, Product } from "../../services/product.ts";
import { Workspace } from "../../services/workspace.ts";
import { beginningOf, comparer } from "../proof/diff.ts";
import { transcriptOf } from "../proof/evidence.ts";
import { gatherProof } from "../proof/gather.ts";
import { describeProject, inspectAsCheck } from "./overview.ts";
import { panelsOf, viewPresets } from "./presets.ts";
import { judge, type TaskView } from "./task.ts";

/** What a snapshot leaves out unless it is asked for. */
export interface Extras {
  readonly transcripts: boolean;
  readonly diffs: boolean;
  readonly localTasks: boolean;
}

/** Some tasks, without the content of their files. */
export interface Part {
  readonly tasks: Readonly<Record<string, TaskView>>;
  /** Each task's changed files, as places among the snapshot's diffs. Its view lists none. */
  readonly changes: Readonly<Record<string, ReadonlyArray<number>>>;
  readonly transcripts: Readonly<Record<string, string>>;
}

/** What `check` says of a local task is still counted, so that the totals are its own. */
function withoutLocalTasks(inspection: Inspection): Inspection {
  const masked = (one: Diagnostic): Diagnostic =>
    isLocal(one.file)
      ? { ...one, file: LOCAL_FOLDER, line: 0, message: "This is in a local task", fix: "harness check" }
      : one;
  return {
    ...inspection,
    tasks: inspection.tasks.filter(({ folder }) => !isLocal(folder)),
    failures: inspection.failures.map(masked),
    warnings: inspection.warnings.map(masked),
  };
}

/** The tasks of a snapshot, and the paths of its files. */
export const listSnapshot = Effect.fn("listSnapshot")(function* (extras: Extras) {
  const { project, reader } = yield* Workspace;
  const whole = yield* inspectAsCheck(true);
  const inspection = extras.localTasks ? whole : withoutLocalTasks(whole);
  const folders = new Set(whole.tasks.map(({ folder }) => folder));
  const files = new Map(inspection.tasks.map((task) => [task, documentsBelow(reader, task.folder, folders)]));
  return { extras, inspection, files, projectFiles: projectDocuments(project.layout, reader, folders) };
});
export type Listed = Effect.Success<ReturnType<typeof listSnapshot>>;

export const openSnapshot = Effect.fn("openSnapshot")(function* ({ extras, inspection, files }: Listed) {
  const { reader } = yield* Workspace;
  // A closed task is judged by its closing record, so only its diff needs the commits since it started.
  const { git, product } = yield* forManyTasks(
    yield* Git,
    yield* Product,
    inspection.tasks.map(({ folder, facts: { record } }) => ({ folder, record }))
      .filter(({ record }) => extras.diffs || !record?.closedAt),
  );
  const withoutHistory = { ...product, committedSince: () => Effect.succeed({ paths: [], complete: true }) };
  const lines = extras.diffs ? comparer(reader) : undefined;
  const diffs = new SharedDiffs();

  const examine = Effect.fnUntraced(function* (task: Task) {
    const records = task.facts.record === null ? undefined : ifReadable(() => recordsWithPending(reader, task));
    if (records === undefined) return { task, records, open: undefined };
    const open = { ...task, records };
    const looking = task.facts.record?.closedAt ? withoutHistory : product;
    return { task, records, open, proof: yield* Effect.provideService(gatherProof(open), Product, looking) };
  });

  const partOf = Effect.fnUntraced(function* (tasks: ReadonlyArray<Task>) {
    const examined = yield* Effect.forEach(tasks, examine);
    if (lines) {
      // One batch reads the earlier versions for all these tasks.
      const judgeable = examined.filter((one) => one.open !== undefined);
      const begun = yield* Effect.forEach(judgeable, ({ open, proof }) => beginningOf(open, proof));
      yield* git.filesAt(begun.flatMap(({ versions }) => versions));
    }
    const views: Array<TaskView> = [];
    const changes = new Map<string, ReadonlyArray<number>>();
    for (const { task, records, open, proof } of examined) {
      const judged = open && (yield* judge(open, proof, lines));
      if (judged) changes.set(task.id, judged.diff.files.map((file) => diffs.placeOf(file)));
      views.push({
        ...taskFacts(task, records, files.get(task) ?? []),
        attachments: [],
        panels: yield* panelsOf(task),
        judged: judged ? { ...judged, diff: { ...judged.diff, files: [] } } : null,
      });
    }
    const runs = extras.transcripts ? views.flatMap(({ judged }) => judged?.runs ?? []) : [];
    const part: Part = {
      tasks: Object.fromEntries(views.map((view) => [view.row.id, view])),
      changes: Object.fromEntries(changes),
      transcripts: Object.fromEntries(runs.flatMap(({ id }) => {
        const text = ifReadable(() => transcriptOf(reader, id));
        return text === undefined ? [] : [[id, text]];
      })),
    };
    return part;
  }, Effect.provideService(Git, git));

  return {
    inspection,
    overview: yield* describeProject(inspection),
    presets: yield* viewPresets,
    partOf,
    /** Complete once every part has been made. */
    diffs: diffs.all,
  };
});
export type Snapshot = Effect.Success<ReturnType<typeof openSnapshot>>;
