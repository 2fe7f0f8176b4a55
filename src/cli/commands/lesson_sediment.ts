import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { sedimentLesson } from "../../app/lessons/sediment.ts";
import { targetPath } from "../../domain/project/paths.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { describe } from "../describe.ts";
import { argument, text, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { changeRecords, isDryRun, presentOutcome } from "../print/change.ts";

export const lessonSediment = Command.make(
  "lesson-sediment",
  {
    task: argument("task", "The task's id or name"),
    candidate: argument("candidate", "The candidate's id, which starts with LC-"),
    title: text("title", "The new task's title (default: the lesson's)"),
    ...writes,
  },
  Effect.fnUntraced(function* (input) {
    const { source, row, task, prompt, outcome } = yield* sedimentLesson(
      input.task,
      input.candidate,
      input.title,
      input,
    )
      .pipe(inProject(input));
    const changes = changeRecords(outcome);
    yield* presentOutcome(input.json, outcome, `${task.id}: follows up ${row.id}`, {
      dryRun: isDryRun(outcome),
      event: "lesson-sedimentation-task",
      preset: task.facts.plan.preset,
      sourceTask: source.id,
      candidate: input.json ? row : { id: row.id },
      followUpTask: { id: task.id, path: targetPath(task.folder), title: task.title },
      prompt: input.json ? prompt : "See the new task's plan.",
      changes: input.json || isDryRun(outcome) ? changes : [],
    }, commandFor(task, "task-start"));
  }),
).pipe(describe(
  "Make a follow-up task that works a lesson into the standards",
  "harness lesson-sediment fix-login LC-20260304-001",
));
