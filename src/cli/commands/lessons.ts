import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { addLesson, decideLesson, listLessons, promoteLesson } from "../../app/lessons/lessons.ts";
import type { TaskChanged } from "../../app/tasks/change_task.ts";
import { DECISIONS } from "../../domain/lessons/candidates.ts";
import { ROW_STATUSES } from "../../domain/tasks/lessons.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { lessonLine, lessonStep, stepAfterLesson } from "../../present/records.ts";
import { describe } from "../describe.ts";
import { argument, choice, onActiveTask, reads, required, text, toggle, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";
import { changeRecords, presentOutcome } from "../print/change.ts";

const candidate = argument("candidate", "The candidate's id, which starts with LC-");

const particulars = {
  scope: text("scope", "How far it applies (default: global, or module for a module's task)"),
  boundary: text("boundary", "Why it reaches beyond this task"),
  promoteTo: text("promote-to", "The standard, template or check that should take it in"),
  conflicts: text("conflicts", "What it contradicts, if anything"),
  standardUpdate: text("standard-update", "What has to change in the standards"),
  dryRun: writes.dryRun,
  ...onActiveTask,
};

function presentCandidate(json: boolean, { task, outcome, candidateId }: TaskChanged & { candidateId: string }) {
  const { headline, next, status } = lessonStep(task, candidateId);
  return presentOutcome(json, outcome, headline, { taskId: task.id, candidateId, status }, next, true);
}

const add = Command.make(
  "add",
  {
    title: argument("lesson", "What was learned, in a line"),
    why: required("why", "Why it matters to later work"),
    detail: text("detail", "The whole story, for a file of its own"),
    ...particulars,
  },
  (input) =>
    addLesson(input.task, input.title, input, input).pipe(
      inProject(input),
      Effect.flatMap((changed) => presentCandidate(input.json, changed)),
    ),
).pipe(describe("Add a lesson candidate to a task", 'harness lesson add "Round last" --why "Sums drift otherwise"'));

const decide = Command.make(
  "decide",
  {
    candidate,
    decision: Argument.Literals("decision", DECISIONS).pipe(Argument.withDescription("promote or reject")),
    reason: text("reason", "Why. A rejection needs one"),
    why: text("why", "Why it matters to later work"),
    ...particulars,
  },
  (input) =>
    decideLesson(input.task, input.candidate, input, input).pipe(
      inProject(input),
      Effect.flatMap((changed) => presentCandidate(input.json, changed)),
    ),
).pipe(describe("Accept a candidate for promotion, or reject it", "harness lesson decide LC-20260304-001 promote"));

const list = Command.make(
  "list",
  {
    task: text("task", "Only this task's (default: every task's)"),
    status: choice("status", ROW_STATUSES, "Only those that are"),
    ...reads,
  },
  Effect.fnUntraced(function* (input) {
    const lessons = yield* listLessons(input.task, input.status).pipe(inProject(input));
    yield* input.json ? printJson({ lessons }) : printLines(lessons.map(lessonLine));
  }),
).pipe(describe("List lesson candidates", "harness lesson list --status needs-promotion"));

export const lesson = Command.make("lesson").pipe(
  Command.withSubcommands([add, decide, list]),
  describe("Keep what a task taught", 'harness lesson add "Round last" --why "Sums drift otherwise"'),
);

export const lessonPromote = Command.make(
  "lesson-promote",
  {
    task: argument("task", "The task's id or name"),
    candidate,
    apply: toggle("apply", "Write the lesson. Without it, only say what would be written"),
    ...writes,
  },
  Effect.fnUntraced(function* (input) {
    const dryRun = input.dryRun || !input.apply;
    const { task, outcome, promotion } = yield* promoteLesson(input.task, input.candidate, { dryRun })
      .pipe(inProject(input));
    const nextCommand = commandFor({ id: task.id }, "lesson-promote", `${promotion.candidateId} --apply`);
    yield* presentOutcome(input.json, outcome, `${promotion.lessonId}: ${promotion.detailDoc}`, {
      dryRun,
      taskId: task.id,
      ...promotion,
      changes: changeRecords(outcome).map(({ action, destination }) => ({ action, path: destination })),
      ...dryRun && { applyRequired: true, nextCommand },
    }, dryRun ? nextCommand : stepAfterLesson(task));
  }),
).pipe(describe(
  "Make an accepted candidate one of the project's lessons",
  "harness lesson-promote fix-login LC-20260304-001 --apply",
));
