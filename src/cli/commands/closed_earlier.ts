import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { closedEarlier } from "../../app/tasks/closed_earlier.ts";
import { describe } from "../describe.ts";
import { reads } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";

export const closedEarlierCommand = Command.make(
  "closed-earlier",
  reads,
  (input) =>
    closedEarlier.pipe(
      inProject(input),
      Effect.flatMap((lines) => input.json ? printJson({ lines }) : printLines(lines)),
    ),
).pipe(
  describe(
    "Print the lines with which .harness/reviewers excuses the tasks that were closed unsigned",
    "harness closed-earlier >> .harness/reviewers",
  ),
);
