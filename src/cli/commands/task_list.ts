import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { listSummaries, listTasks } from "../../app/tasks/list.ts";
import { listedTaskRecord } from "../../domain/reports/task_record.ts";
import { QUEUES } from "../../domain/tasks/queues.ts";
import { stateOf, STATES } from "../../domain/tasks/state.ts";
import { listingOf } from "../../domain/tasks/summary.ts";
import { REVIEW_STATUSES } from "../../domain/tasks/task.ts";
import { teamRecord } from "../../domain/teams/board.ts";
import { orderedOf } from "../../domain/teams/ordered.ts";
import { listingWarnings } from "../../present/tasks.ts";
import { taskLineOn } from "../../present/teams.ts";
import { describe } from "../describe.ts";
import { choice, reads, text, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines, printNotes } from "../output.ts";

export const taskList = Command.make(
  "task-list",
  {
    state: choice(
      "state",
      [...STATES, "unknown"],
      "In this state",
      (typed) => typed === "unknown" ? typed : stateOf(typed),
    ),
    queue: choice("queue", QUEUES, "In this queue"),
    review: choice("review", REVIEW_STATUSES, "With this review status"),
    module: text("module", "Of this module"),
    preset: text("preset", "Made with this preset"),
    lesson: text("lesson", "With this lesson status, decision or promotion state"),
    search: text("search", "With this text in the id, title or path"),
    ready: toggle("ready", "Not begun, not claimed, and waiting for no other task"),
    missingMaterials: toggle("missing-materials", "Lacking something that a review needs"),
    includeArchived: toggle("include-archived", "Also deleted, superseded and archived tasks"),
    ...reads,
  },
  Effect.fnUntraced(function* (input) {
    if (input.json) {
      const { tasks, problems, modules, board } = yield* listTasks(input, { full: true }).pipe(inProject(input));
      const records = tasks.map((task) => Object.assign(listedTaskRecord(task), teamRecord(board, orderedOf(task))));
      yield* printJson({ tasks: records, modules });
      return yield* printNotes(listingWarnings(tasks.map(listingOf), problems));
    }
    const { tasks, problems, board } = yield* listSummaries(input).pipe(inProject(input));
    yield* printLines(tasks.map(taskLineOn(board)));
    yield* printNotes(listingWarnings(tasks, problems));
  }),
).pipe(
  describe(
    "List the tasks that match all the given filters",
    "harness task-list --queue review",
    "harness task-list --search login --json",
  ),
);
