import * as Effect from "effect/Effect";
import { coach } from "../../domain/gate/next_step.ts";
import { examineActiveTask, examineTask } from "../proof/gather.ts";
import { surveyWork } from "./board.ts";

/** The next step of a task, by default the active one. If there is no such step, the work that could be taken up. */
export const nextStep = Effect.fn("nextStep")(function* (reference: string | undefined) {
  const examined = reference === undefined ? yield* examineActiveTask : yield* examineTask(reference);
  const { next, blockers = [] } = examined ? coach(examined.task, examined.proof) : {};
  return { task: examined?.task, next, blockers, work: next === undefined ? yield* surveyWork : undefined };
});
export type NextStep = Effect.Success<ReturnType<typeof nextStep>>;
