import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { resolveState } from "../../app/tasks/resolve_state.ts";
import { STATES } from "../../domain/tasks/state.ts";
import { describe } from "../describe.ts";
import { note, task, writes } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { presentTask } from "../print/change.ts";

const state = Flag.Literals("state", STATES).pipe(Flag.withDescription("The one of its states that holds"));

export const taskResolve = Command.make("task-resolve", { task, state, ...note, ...writes }, (typed) => {
  const input = taskAndProject(typed);
  return resolveState(input.task, input.state, input, input).pipe(
    inProject(input),
    Effect.flatMap(presentTask("task-resolve", input.json)),
  );
}).pipe(
  describe("Choose between the states that a merge left in a task", "harness task-resolve fix-login --state done"),
);
