// What goes into a snapshot. Documents are read as they are asked for, so that they are never all in memory.
import * as Effect from "effect/Effect";
import type { Diagnostic } from "../../domain/checks/diagnostic.ts";
import { filesBelow, ifReadable, projectDocuments } from "../../domain/dashboard/documents.ts";
import { imageTypeOf, isMarkdown } from "../../domain/dashboard/media.ts";
import { taskFacts } from "../../domain/dashboard/task_view.ts";
import { isLocal, LOCAL_FOLDER } from "../../domain/project/layout.ts";
import type { Reader } from "../../domain/project/reader.ts";
import type { Inspection } from "../../domain/reports/status_record.ts";
import { readWithPending } from "../../domain/tasks/read_task.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { Product } from "../../services/product.ts";
import { Workspace } from "../../services/workspace.ts";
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

/** Some tasks, and their files: Markdown as text, and images as data URLs. */
export interface Part {
  readonly tasks: Readonly<Record<string, TaskView>>;
  readonly files: Readonly<Record<string, string>>;
  readonly transcripts: Readonly<Record<string, string>>;
}

const MAX_IMAGE_BYTES = 2 * 1024 * 1024;

function contentOf(reader: Reader, path: string): string | undefined {
  if (isMarkdown(path)) return reader.text(path);
  const type = imageTypeOf(path);
  const bytes = type && reader.bytes(path);
  return bytes && bytes.length <= MAX_IMAGE_BYTES ? `data:${type};base64,${bytes.toBase64()}` : undefined;
}

const contentsOf = (reader: Reader, paths: ReadonlyArray<string>): Part["files"] =>
  Object.fromEntries(paths.flatMap((path) => {
    const content = ifReadable(() => contentOf(reader, path));
    return content === undefined ? [] : [[path, content]];
  }));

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

/** One look at the product serves all the tasks. */
function lookingOnce(product: Product["Service"]): Product["Service"] {
  const looks = new Map<string, ReturnType<typeof product.snapshot>>();
  return {
    ...product,
    snapshot: (owned) =>
      looks.get(owned.join("\0")) ??
        Effect.tap(product.snapshot(owned), (found) =>
          Effect.sync(() => looks.set(owned.join("\0"), Effect.succeed(found)))),
  };
}

export const openSnapshot = Effect.fn("openSnapshot")(function* (extras: Extras) {
  const { project, reader } = yield* Workspace;
  const whole = yield* inspectAsCheck(true);
  const inspection = extras.localTasks ? whole : withoutLocalTasks(whole);
  const folders = new Set(whole.tasks.map(({ folder }) => folder));
  const product = lookingOnce(yield* Product);
  // A closed task is judged by its closing record, so the commits since it started need no reading.
  const withoutHistory = { ...product, committedSince: () => Effect.succeed({ paths: [], complete: true }) };

  const viewOf = Effect.fnUntraced(function* (task: Task) {
    const records = task.facts.record === null ? undefined : ifReadable(() => readWithPending(reader, task).records);
    const open = records && { ...task, records };
    const proof = open &&
      (yield* Effect.provideService(
        gatherProof(open),
        Product,
        task.facts.record?.closedAt ? withoutHistory : product,
      ));
    const view: TaskView = {
      ...taskFacts(task, records, filesBelow(reader, task.folder, folders)),
      attachments: [],
      panels: yield* panelsOf(task),
      judged: open && proof ? yield* judge(open, proof, extras) : null,
    };
    return view;
  });

  const partOf = Effect.fnUntraced(function* (tasks: ReadonlyArray<Task>) {
    const views = yield* Effect.forEach(tasks, viewOf);
    const runs = extras.transcripts ? views.flatMap(({ judged }) => judged?.runs ?? []) : [];
    const part: Part = {
      tasks: Object.fromEntries(views.map((view) => [view.row.id, view])),
      files: contentsOf(reader, views.flatMap(({ files }) => files)),
      transcripts: Object.fromEntries(runs.flatMap(({ id }) => {
        const text = ifReadable(() => transcriptOf(reader, id));
        return text === undefined ? [] : [[id, text]];
      })),
    };
    return part;
  });

  return {
    inspection,
    overview: yield* describeProject(inspection),
    presets: yield* viewPresets,
    documents: contentsOf(reader, projectDocuments(project.layout, reader, folders)),
    partOf,
  };
});
export type Snapshot = Effect.Success<ReturnType<typeof openSnapshot>>;
