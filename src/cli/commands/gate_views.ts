// `next` and `ready`: the gate's answer, without passing through it.
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { examineTask } from "../../app/proof/gather.ts";
import { claimTask } from "../../app/teams/claims.ts";
import { nextStep } from "../../app/teams/next.ts";
import { readinessOf } from "../../domain/gate/readiness.ts";
import { readinessLines } from "../../present/standing.ts";
import { claimLines, claimRecord, nextRecord } from "../../present/teams.ts";
import { describe } from "../describe.ts";
import { common, task, toggle } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";

const claimNext = Effect.fnUntraced(function* (reference: string | undefined, json: boolean) {
  const claimed = yield* claimTask(reference);
  yield* json ? printJson(claimRecord(claimed)) : printLines(claimLines(claimed));
  if (claimed.task === undefined) yield* exitWith(1);
});

export const next = Command.make(
  "next",
  { task, claim: toggle("claim", "Take a ready task that no other caller gets. Exits 1 if there is none"), ...common },
  Effect.fnUntraced(function* (typed) {
    const input = taskAndProject(typed);
    if (input.claim) return yield* claimNext(input.task, input.json).pipe(inProject(input));
    const answer = nextRecord(yield* nextStep(input.task).pipe(inProject(input, "anywhere")));
    yield* input.json ? printJson(answer) : printLines([answer.next]);
  }),
).pipe(
  describe("Print the next step as a command, or claim a ready task", "harness next", "harness next --claim --json"),
);

export const ready = Command.make(
  "ready",
  { task, ...common },
  Effect.fnUntraced(function* (typed) {
    const input = taskAndProject(typed);
    const { task, proof } = yield* examineTask(input.task).pipe(inProject(input));
    const readiness = readinessOf(task, proof);
    yield* input.json ? printJson({ task: task.id, ...readiness }) : printLines(readinessLines(task, readiness));
    if (!readiness.ready) yield* exitWith(1);
  }),
).pipe(describe("Say whether the work is ready to hand off, and exit 1 if not", "harness ready"));
