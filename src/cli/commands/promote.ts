import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { promoteTask } from "../../app/tasks/promote.ts";
import { describe } from "../describe.ts";
import { task, writes } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { presentTask } from "../print/change.ts";

export const promote = Command.make("promote", { task, ...writes }, (typed) => {
  const input = taskAndProject(typed);
  return promoteTask(input.task, input).pipe(inProject(input), Effect.flatMap(presentTask("promote", input.json)));
}).pipe(describe("Move a local task into the committed store", "harness init && harness promote"));
