import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { setTaskPhase } from "../../app/tasks/lifecycle.ts";
import { EVIDENCE_STATUSES, PHASE_STATES } from "../../domain/tasks/phases.ts";
import { describe } from "../describe.ts";
import { argument, choice, optional, optionalArgument, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { presentTask } from "../print/change.ts";

export const taskPhase = Command.make(
  "task-phase",
  {
    first: argument("task", "The task's id or name. Leave it out for the active task"),
    second: optionalArgument("phase", "The phase's id, such as EXEC-01"),
    state: choice("state", PHASE_STATES, "Its state"),
    completion: optional(Flag.Int("completion"), "From 0 to 100 (default: what the state implies)"),
    evidence: choice("evidence", EVIDENCE_STATUSES, "The state of its evidence"),
    ...writes,
  },
  (input) => {
    const { first, second, state, completion, evidence } = input;
    const [task, phase] = second === undefined || second === "." ? [undefined, first] : [first, second];
    return setTaskPhase(task, phase, { state, completion, evidenceStatus: evidence }, input).pipe(
      inProject(input),
      Effect.flatMap(presentTask("task-phase", input.json, () => ({ phaseId: phase }))),
    );
  },
).pipe(
  describe(
    "Record progress on one phase of a task",
    "harness task-phase fix-login EXEC-01 --state done --evidence present",
  ),
);
