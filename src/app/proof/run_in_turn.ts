// `validate` and `capture`, from what was asked for to the step that comes after the last run.
import * as Effect from "effect/Effect";
import { BadUsage } from "../../domain/errors.ts";
import { coach } from "../../domain/gate/next_step.ts";
import type { Run } from "../../domain/records/schemas.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import type { Binding } from "../contracts/bind_tests.ts";
import { gatherProof } from "./gather.ts";
import {
  commandsToRepeat,
  IMPLICIT_TASK,
  runCommand,
  type RunOptions,
  type RunRequest,
  taskToRunFor,
} from "./run_command.ts";

export const DEFAULT_LOG_BYTES = 10_000_000;

export interface RunWish extends Binding, Pick<Run, "mode"> {
  readonly argv?: ReadonlyArray<string> | undefined;
  readonly shell?: boolean | undefined;
  readonly kind?: Run["kind"] | undefined;
  readonly why?: string | undefined;
  readonly check?: string | undefined;
  /** In place of a command: those of the task whose last run failed or is stale. */
  readonly again?: boolean | undefined;
}

export interface PlannedRuns {
  readonly task: OpenTask;
  readonly requests: ReadonlyArray<RunRequest & Partial<Pick<Run, "timeoutSeconds">>>;
  /** Whether no task was active, so that one was begun. */
  readonly begun: boolean;
}

export const planRuns = Effect.fnUntraced(function* (reference: string | undefined, wish: RunWish) {
  const {
    mode,
    argv: words = [],
    shell = false,
    kind = "other",
    why = "",
    check = null,
    covers,
    junit,
    phase,
    finding,
  } = wish;
  if (wish.again) {
    if (words.length > 0) {
      return yield* new BadUsage({ message: "--again takes no command", hint: "Leave out one or the other." });
    }
    return { ...yield* commandsToRepeat(reference), begun: false } satisfies PlannedRuns;
  }
  if (mode === "validate" && why.trim() === "") {
    return yield* new BadUsage({
      message: "Say what the run proves, with --why",
      hint: 'harness validate --why "login retries" -- npm test',
    });
  }
  if (!words[0]) {
    return yield* new BadUsage({
      message: "There is no command to run",
      hint: "Put it last, after --, as in: -- npm test",
    });
  }
  const task = yield* taskToRunFor(reference);
  const argv = shell ? [words.join(" ")] : words;
  return {
    task,
    requests: [{ mode, argv, shell, kind, why, check, covers, junit, phase, finding }],
    begun: task.title === IMPLICIT_TASK && task.records.runs.length === 0,
  } satisfies PlannedRuns;
});

/** Runs each in turn, unless one is interrupted, and tells of each as it ends. */
export const runInTurn = Effect.fnUntraced(function* <R>(
  { task, requests }: PlannedRuns,
  options: RunOptions,
  tell: (run: Run, problem: string | undefined) => Effect.Effect<void, never, R>,
) {
  const runs: Array<Run> = [];
  let survey = task.survey;
  for (const request of requests) {
    const timeoutSeconds = options.timeoutSeconds ?? request.timeoutSeconds ?? undefined;
    const ran = yield* runCommand(task, request, { ...options, timeoutSeconds });
    ({ task, survey } = ran);
    runs.push(ran.record);
    yield* tell(ran.record, ran.problem);
    if (ran.record.status === "interrupted" || options.cancel?.aborted) break;
  }
  // The run is recorded and its code stands, whatever may be wrong with the profile.
  const coaching = Effect.map(gatherProof({ ...task, survey }), (proof) => coach(task, proof).next);
  return { task, runs, next: yield* Effect.orElseSucceed(coaching, () => "harness next") };
});
