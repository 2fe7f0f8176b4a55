// What all the commands that change one task have in common.
import * as Effect from "effect/Effect";
import type { Change, Outcome } from "../../domain/changes/change.ts";
import { deciding, reading, Refused, Unreadable } from "../../domain/errors.ts";
import { type Desk, deskFor, type Note, type TaskDesk } from "../../domain/lifecycle/edit.ts";
import { keepsRowsOf, writeLedgerRows } from "../../domain/lifecycle/tables.ts";
import { tidyTables } from "../../domain/merging/tables.ts";
import { tidyTask } from "../../domain/merging/task_files.ts";
import { writeStepRow } from "../../domain/modules/tables.ts";
import type { Origin } from "../../domain/lifecycle/work.ts";
import { isLocal } from "../../domain/project/layout.ts";
import type { Proof } from "../../domain/proof/proof.ts";
import { publishPending } from "../../domain/records/pending.ts";
import type { TaskLocation } from "../../domain/tasks/location.ts";
import { tombstoned } from "../../domain/tasks/materials.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import { type OpenTask, pathIn, type Task } from "../../domain/tasks/task.ts";
import { Git } from "../../services/git.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store, type Transaction } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { committableIfAny } from "../records/notes.ts";
import { hashesOf } from "../../domain/proof/survey.ts";
import { Product } from "../../services/product.ts";

export interface TaskChanged {
  /** As the change leaves it. */
  readonly task: OpenTask;
  readonly outcome: Outcome;
  /** If the command had to look at the product. */
  readonly proof?: Proof | undefined;
}

export const committableNote = ({ message, evidence }: Note) =>
  Effect.all({ message: committableIfAny(message), evidence: committableIfAny(evidence) });

export function refusalOfTombstone(task: Task): Refused | undefined {
  const [flaw] = tombstoned(task);
  return flaw && new Refused({ code: flaw.code, message: flaw.message, hint: flaw.fix });
}

/** Committing such a task's folder would put conflict markers, an oversized file or the loss of records into history. */
export function refusalOfDamage(task: Task, mending?: string): Unreadable | undefined {
  const flaw = task.facts.unreadable.find(({ code }) =>
    code !== "unreadable-finding" && code !== "finding-id-repeated" && code !== mending
  );
  return flaw &&
    new Unreadable({
      file: pathIn(task, flaw.file),
      line: flaw.line,
      reason: flaw.message,
      hint: flaw.fix,
      code: flaw.code,
    });
}

/** Brings the tasks' rows in the shared tables in line with the draft, and turns the draft into a change. */
export function wrapUpAll<const Tasks extends ReadonlyArray<TaskLocation & Partial<OpenTask>>>(
  desk: Desk,
  before: Tasks,
  subject: (tasks: { [K in keyof Tasks]: OpenTask }) => string,
): { tasks: { [K in keyof Tasks]: OpenTask }; change: Change } {
  const tasks = before.map((task) => rereadTask(desk.project.layout, desk.draft, task));
  const listed = tasks.filter((task) => keepsRowsOf(desk, task));
  if (listed.length > 0) tidyTables(desk, new Set(listed.flatMap(({ module }) => module ?? [])));
  writeLedgerRows(desk, listed.map((task) => ({ task, formerly: desk.draft.source(task.folder) ?? task.folder })));
  for (const task of listed) writeStepRow(desk, task);
  const each = tasks as { [K in keyof Tasks]: OpenTask };
  return { tasks: each, change: desk.draft.toChange(subject(each), tasks.map(({ folder }) => folder)) };
}

export function wrapUp(
  desk: Desk,
  before: TaskLocation & Partial<OpenTask>,
  subject: (task: Task) => string,
): { task: OpenTask; change: Change } {
  const { tasks: [task], change } = wrapUpAll(desk, [before], ([task]) => subject(task));
  return { task, change };
}

/** Of more dirty files than this, the rest count as the task's own. */
const MOST_DIRTY = 200;

/** Where in history a task's work would begin if it were started now. */
export const originOf = Effect.fnUntraced(function* ({ folder }: TaskLocation, transaction: Transaction, first = true) {
  const git = yield* Git;
  const [{ sha, branch }, snapshot] = yield* Effect.all([
    git.head,
    first ? (yield* Product).snapshot([]) : Effect.succeed(undefined),
  ], { concurrency: 2 });
  const dirty = snapshot && hashesOf(snapshot, snapshot.dirty.slice(0, MOST_DIRTY));
  const children = yield* Effect.forEach(
    first ? yield* git.children : [],
    ({ path, git }) => Effect.map(git.head, ({ sha }) => [path, sha ?? ""] as const),
  );
  const committedIn = !isLocal(folder) && (yield* transaction.commits) ? folder : null;
  return {
    base: sha,
    branch,
    inRepository: yield* git.inRepository,
    committedIn,
    ...dirty && { dirty },
    ...children.length > 0 && { children: Object.fromEntries(children) },
  } satisfies Origin;
});

/** A desk whose draft has the task's waiting records published, since every commit of a task takes them along. */
export const openTaskDesk = Effect.fnUntraced(function* (task: OpenTask, shared?: Desk) {
  const desk = deskFor(shared ?? (yield* openDesk), task);
  yield* deciding(() => refusalOfDamage(task) ?? publishPending(desk.draft, task));
  yield* reading(() => tidyTask(desk.draft, task));
  return desk;
});

/** What a plan may have to tell. */
export interface Planned {
  readonly proof?: Proof;
  readonly movedTo?: TaskLocation;
}

const advanceSubject = ({ id, state }: Task): string => `chore(harness): advance task ${id} to ${state}`;

/** Locks, reads the task (by default the active one), lets `plan` edit a draft or refuse, and applies the result. */
export const changeAnyTask = Effect.fnUntraced(function* <E, R>(
  reference: string | undefined,
  options: WriteOptions,
  plan: (desk: TaskDesk, transaction: Transaction) => Effect.Effect<Planned | void, E, R>,
  subject: (task: Task) => string = advanceSubject,
) {
  const transaction = yield* (yield* Store).begin(options);
  const before = yield* (yield* Scanner).task(reference);
  const desk = yield* openTaskDesk(before);
  const { proof, movedTo }: Planned = (yield* plan(desk, transaction)) ?? {};
  const { task, change } = yield* reading(() => wrapUp(desk, movedTo ?? before, subject));
  return { task, proof, outcome: yield* transaction.apply(change) } satisfies TaskChanged;
}, Effect.scoped);

/** The same for a change that a task with a tombstone does not take. */
export const changeTask = <E, R>(
  reference: string | undefined,
  options: WriteOptions,
  plan: (desk: TaskDesk, transaction: Transaction) => Effect.Effect<Planned | void, E, R>,
  subject?: (task: Task) => string,
) =>
  changeAnyTask(
    reference,
    options,
    (desk, transaction) => Effect.flatMap(deciding(() => refusalOfTombstone(desk.task)), () => plan(desk, transaction)),
    subject,
  );
