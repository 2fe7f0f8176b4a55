import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { confirmTask } from "../../app/tasks/confirm.ts";
import { describe } from "../describe.ts";
import { key, note, task, text, writes } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { presentTask } from "../print/change.ts";

export const reviewConfirm = Command.make(
  "review-confirm",
  {
    task,
    confirm: text("confirm", "The task's id, so that the terminal asks only yes or no"),
    reviewer: text("reviewer", "The name to record (default: Git's). The email is always Git's"),
    key,
    ...note,
    ...writes,
  },
  (input) =>
    confirmTask(taskAndProject(input).task, input, input).pipe(
      inProject(taskAndProject(input)),
      Effect.flatMap(presentTask("review-confirm", input.json, ({ outcome }, whole) => ({
        audit: {
          commitSha: outcome.commits[0] ?? null,
          auditCommitSha: outcome.commits[1] ?? null,
          auditStatus: outcome.reason ?? "committed",
          ...whole && { allowedPaths: outcome.files.map(({ path }) => path).sort(), message: input.message ?? "" },
        },
      }))),
    ),
).pipe(describe("Confirm a submitted task. Only a person at a terminal can", "harness review-confirm fix-login"));
