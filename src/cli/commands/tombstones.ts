// The commands that put a task away.
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { listOfTasks, readTaskList } from "../../app/tasks/task_list_file.ts";
import { archiveTasks, eraseTask, softDeleteTask, supersedeTask } from "../../app/tasks/tombstones.ts";
import type { Outcome } from "../../domain/changes/change.ts";
import { BadUsage } from "../../domain/errors.ts";
import { targetPath } from "../../domain/project/paths.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { argument, repeated, required, text, toggle, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { presentOutcome } from "../print/change.ts";

const task = argument("task", "The task's id or name");
const reason = text("reason", "Why, for the tombstone and the log");

const consent = {
  reason,
  deletedBy: text("deleted-by", "The person who decided. Needed for anything but an untouched draft"),
  confirm: text("confirm", "The task's full id. Needed along with --deleted-by"),
  allowOpenFindings: toggle("allow-open-findings", "Drop the task although findings block it"),
};

const archiving = {
  reason,
  archivedBy: text("archived-by", "The person who decided"),
  archiveField: repeated("archive-field", "One more row for the tombstone, as key=value"),
};

function presentTombstone(json: boolean, { id, folder, facts }: Task, outcome: Outcome) {
  const { state, reason, supersededBy } = facts.plan.tombstone ?? {};
  return presentOutcome(json, outcome, `${id}: ${state}${supersededBy ? ` by ${supersededBy}` : ""}`, {
    taskId: id,
    deletionState: state,
    ...supersededBy && { supersededBy },
    reason,
    path: targetPath(folder),
  });
}

export const taskSupersede = Command.make(
  "task-supersede",
  { task, by: text("by", "The task that replaces it"), ...consent, ...writes },
  (input) =>
    supersedeTask(input.task, input.by, input, input).pipe(
      inProject(input),
      Effect.flatMap(({ task, outcome }) => presentTombstone(input.json, task, outcome)),
    ),
).pipe(describe("Say that another task replaces this one", "harness task-supersede fix-login --by new-auth"));

export const taskDelete = Command.make(
  "task-delete",
  {
    task,
    soft: toggle("soft", "Keep its files under a tombstone (the default)"),
    hard: toggle("hard", "Remove an untouched draft's folder and ledger row"),
    ...consent,
    ...writes,
  },
  Effect.fnUntraced(function* (input) {
    if (input.soft && input.hard) {
      return yield* new BadUsage({ message: "--soft and --hard exclude each other", hint: "Give one of them." });
    }
    if (!input.hard) {
      const { task, outcome } = yield* softDeleteTask(input.task, input, input).pipe(inProject(input));
      return yield* presentTombstone(input.json, task, outcome);
    }
    const { task: { id }, reason, outcome } = yield* eraseTask(input.task, input, input).pipe(inProject(input));
    yield* presentOutcome(input.json, outcome, `${id}: removed`, { taskId: id, deletionState: "hard-deleted", reason });
  }),
).pipe(describe("Drop a task that will not be done", 'harness task-delete fix-login --reason "Not a bug"'));

export const taskArchive = Command.make(
  "task-archive",
  { task, ...archiving, ...writes },
  Effect.fnUntraced(function* (input) {
    const { tasks, outcome } = yield* archiveTasks([input.task], { ...input, batch: false }, input)
      .pipe(inProject(input));
    for (const task of tasks) yield* presentTombstone(input.json, task, outcome);
  }),
).pipe(describe("Put a finished task away", 'harness task-archive fix-login --archived-by "Your Name"'));

const LIST_VERSION = "release-closeout-task-list/v1";

export const taskArchiveBatch = Command.make(
  "task-archive-batch",
  {
    taskList: required("task-list", 'A JSON file, or - for standard input: {"release": "2.1", "taskIds": […]}'),
    release: text("release", "The release to file them under (default: the list's)"),
    ...archiving,
    ...writes,
  },
  (input) =>
    Effect.gen(function* () {
      const List = Schema.Struct({
        schemaVersion: Schema.optionalKey(Schema.Literal(LIST_VERSION)),
        release: Schema.optionalKey(Schema.String),
        taskIds: listOfTasks(Schema.NonEmptyString),
      });
      const list = yield* readTaskList(input.taskList, List, '{"release": "2.1", "taskIds": ["fix-login"]}');
      const release = input.release ?? (list.release || undefined);
      if (list.release && list.release !== release) {
        const message = `${input.taskList} is the list of release ${list.release}, not of ${release}`;
        return yield* new BadUsage({ message, hint: "Leave out --release, or give that release's list." });
      }
      const { tasks, reason, outcome } = yield* archiveTasks(list.taskIds, { ...input, release, batch: true }, input);
      yield* presentOutcome(input.json, outcome, `Archived ${counted(tasks.length, "task")}`, {
        taskIds: tasks.map(({ id }) => id),
        deletionState: "archived",
        release: release ?? "",
        reason,
      });
    }).pipe(inProject(input)),
).pipe(describe(
  "Archive a list of finished tasks, all or none",
  'harness task-archive-batch --task-list shipped.json --archived-by "Your Name"',
));
