// `validate` and `capture`. The command's output is theirs; what harness has to say goes to stderr.
import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { gatherProof } from "../../app/proof/gather.ts";
import {
  commandsToRepeat,
  IMPLICIT_TASK,
  runCommand,
  type RunOptions,
  type RunRequest,
  taskToRunFor,
} from "../../app/proof/run_command.ts";
import { BadUsage } from "../../domain/errors.ts";
import { coach } from "../../domain/gate/next_step.ts";
import { mayHideFailure } from "../../domain/proof/command_line.ts";
import { named } from "../../domain/proof/survey.ts";
import { RUN_KINDS } from "../../domain/records/kinds.ts";
import type { Run } from "../../domain/records/schemas.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { describe } from "../describe.ts";
import { argument, choice, onActiveTask, optional, repeated, text, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { exitWith, printJson, printNotes } from "../output.ts";

const DEFAULT_LOG_BYTES = 10_000_000;

const notNegative = (flag: Flag.Flag<number>) => Flag.filter(flag, (value) => value >= 0, () => "0 or more");

const flags = {
  argv: argument("command", "The command, after --").pipe(Argument.atLeast(0)),
  kind: choice("kind", RUN_KINDS, "What kind of run it is (default: other)"),
  shell: toggle("shell", "Give the command to the shell as one line"),
  timeoutSeconds: optional(
    notNegative(Flag.Finite("timeout-seconds")),
    "End the command and its children after this long",
  ),
  maxLogBytes: optional(
    notNegative(Flag.Int("max-log-bytes")),
    `Keep this much of the output; 0 for all (default: ${DEFAULT_LOG_BYTES})`,
  ),
  noLog: toggle("no-log", "Keep no transcript"),
  raw: toggle("raw-log", "Leave secrets in the output and the transcript"),
  ...onActiveTask,
};
type Input = Command.Command.Config.Infer<typeof flags>;

const optionsOf = (input: Input): RunOptions => ({
  raw: input.raw,
  log: !input.noLog,
  live: input.json ? "stderr" : "stdout",
  maxLogBytes: input.maxLogBytes ?? DEFAULT_LOG_BYTES,
  timeoutSeconds: input.timeoutSeconds || undefined,
});

function outcomeLines(run: Run, problem: string | undefined): Array<string> {
  const { id, status, exitCode, command, edited } = run;
  return [
    `harness: ${command.slice(0, 120)} ${status.replace("-", " ")}${
      status === "passed" ? "" : ` (exit ${exitCode})`
    }, recorded as ${id}`,
    ...problem === undefined ? [] : [`${status === "not-started" ? "error" : "warning"}: ${problem}`],
    ...status === "not-started" && run.argv.length === 1 && /\s/.test(run.argv[0] ?? "")
      ? ["hint: To give the shell a whole line, add --shell"]
      : [],
    ...edited.length > 0 ? [`warning: it changed ${named(edited)}, so it proves nothing yet`] : [],
    ...run.mode === "validate" && status === "passed" && mayHideFailure(run)
      ? ["warning: a pipe passes even if the command before it failed, so run that command alone"]
      : [],
  ];
}

/** Runs each in turn, unless one is interrupted, and ends with the first code that is not 0. */
const runAll = Effect.fnUntraced(
  function* (
    task: OpenTask,
    requests: ReadonlyArray<RunRequest & Partial<Pick<Run, "timeoutSeconds">>>,
    input: Input,
    many: boolean,
  ) {
    const runs: Array<Run> = [];
    let survey = task.survey;
    for (const request of requests) {
      const options = optionsOf(input);
      const ran = yield* runCommand(task, request, {
        ...options,
        timeoutSeconds: options.timeoutSeconds ?? request.timeoutSeconds ?? undefined,
      });
      ({ task, survey } = ran);
      runs.push(ran.record);
      if (!input.json) yield* printNotes(outcomeLines(ran.record, ran.problem));
      if (ran.record.status === "interrupted") break;
    }
    const failed = runs.find(({ exitCode }) => exitCode !== 0);
    yield* exitWith(failed?.exitCode ?? 0);
    // The run is recorded and its code stands, whatever may be wrong with the profile.
    const coaching = Effect.map(gatherProof({ ...task, survey }), (proof) => coach(task, proof).next);
    const next = yield* Effect.orElseSucceed(coaching, () => "harness next");
    if (input.json) return yield* printJson({ task: task.id, ...many ? { runs } : runs[0], next: next ?? null });
    yield* printNotes([
      ...runs.length === 0 ? ["harness: no run is stale or failed"] : [],
      ...next === undefined ? [] : [`next: ${next}`],
    ]);
  },
);

const runOne = Effect.fnUntraced(function* (input: Input, request: Omit<RunRequest, "argv" | "shell" | "kind">) {
  if (input.argv.length === 0 || input.argv[0] === "") {
    return yield* new BadUsage({
      message: "There is no command to run",
      hint: "Put it last, after --, as in: -- npm test",
    });
  }
  const argv = input.shell ? [input.argv.join(" ")] : input.argv;
  const task = yield* taskToRunFor(input.task);
  if (!input.json && task.title === IMPLICIT_TASK && task.records.runs.length === 0) {
    yield* printNotes([`harness: no task was active, so this begins ${task.id}. To name another: --task`]);
  }
  yield* runAll(task, [{ ...request, argv, shell: input.shell, kind: input.kind ?? "other" }], input, false);
});

export const bindingFlags = {
  why: text("why", "What a pass proves"),
  check: text("check", "The profile's check that this is"),
  covers: repeated("covers", "A test that it runs: a file, or file::name"),
  junit: text("junit", "The JUnit report that it writes, from which each test's outcome is read"),
};

/** The command goes by two names. */
export const validateAs = (name: string) =>
  Command.make(
    name,
    {
      ...bindingFlags,
      phase: choice("phase", ["red", "green"], "Whether the test is to fail before a fix, or to pass after it"),
      finding: text("finding", "The finding that the test is for"),
      again: toggle("again", "Repeat the task's commands whose last run failed or is stale"),
      ...flags,
    },
    (input) =>
      Effect.gen(function* () {
        if (input.again) {
          if (input.argv.length > 0) {
            return yield* new BadUsage({ message: "--again takes no command", hint: "Leave out one or the other." });
          }
          const { task, requests } = yield* commandsToRepeat(input.task);
          return yield* runAll(task, requests, input, true);
        }
        if (!input.why?.trim()) {
          return yield* new BadUsage({
            message: "Say what the run proves, with --why",
            hint: 'harness validate --why "login retries" -- npm test',
          });
        }
        const { why, check = null, covers, junit, phase, finding } = input;
        yield* runOne(input, { mode: "validate", why, check, covers, junit, phase, finding });
      }).pipe(inProject(input, "anywhere")),
  ).pipe(
    describe(
      "Run a command, and record it as proof for or against the task",
      'harness validate --why "login retries" -- npm test',
      "harness validate --again",
    ),
  );

export const validate = validateAs("validate");

export const capture = Command.make(
  "capture",
  flags,
  (input) => runOne(input, { mode: "capture", why: "", check: null }).pipe(inProject(input, "anywhere")),
)
  .pipe(describe("Run a command, and record it without its counting as proof", "harness capture -- git log -3"));
