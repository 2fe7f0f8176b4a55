// `next` and `ready`: the gate's answer, without passing through it.
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { examineActiveTask, examineTask } from "../../app/proof/gather.ts";
import { blockerLines } from "../../domain/gate/blocker.ts";
import { coach } from "../../domain/gate/next_step.ts";
import { readinessOf } from "../../domain/gate/readiness.ts";
import { BEGIN } from "../../present/tasks.ts";
import { describe } from "../describe.ts";
import { common, task } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";

export const next = Command.make(
  "next",
  { task, ...common },
  Effect.fnUntraced(function* (typed) {
    const input = taskAndProject(typed);
    const examined = yield* Effect.gen(function* () {
      return input.task === undefined ? yield* examineActiveTask : yield* examineTask(input.task);
    }).pipe(inProject(input, "anywhere"));
    const { next = BEGIN, blockers = [] } = examined ? coach(examined.task, examined.proof) : {};
    yield* input.json
      ? printJson({ task: examined ? { id: examined.task.id } : null, next, blockers })
      : printLines([next]);
  }),
).pipe(describe("Print the next step towards completing the task, as a command", "harness next"));

export const ready = Command.make(
  "ready",
  { task, ...common },
  Effect.fnUntraced(function* (typed) {
    const input = taskAndProject(typed);
    const { task, proof } = yield* examineTask(input.task).pipe(inProject(input));
    const readiness = readinessOf(task, proof);
    yield* input.json ? printJson({ task: task.id, ...readiness }) : printLines([
      `${task.id}: ${readiness.status}`,
      ...readiness.caveats.map((caveat) => `warning: ${caveat}`),
      ...blockerLines(readiness.blockers),
    ]);
    if (!readiness.ready) yield* exitWith(1);
  }),
).pipe(describe("Say whether the work is ready to hand off, and exit 1 if not", "harness ready"));
