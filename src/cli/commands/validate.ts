// `validate` and `capture`. The command's output is theirs; what harness has to say goes to stderr.
import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { type RunOptions } from "../../app/proof/run_command.ts";
import { DEFAULT_LOG_BYTES, planRuns, runInTurn, type RunWish } from "../../app/proof/run_in_turn.ts";
import { RUN_KINDS } from "../../domain/records/kinds.ts";
import { outcomeLines, plannedLines } from "../../present/runs.ts";
import { nextLines } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { argument, choice, onActiveTask, optional, repeated, text, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { exitWith, printJson, printNotes } from "../output.ts";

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

/** Ends with the first code that is not 0. */
const runAll = Effect.fnUntraced(function* (input: Input, wish: Omit<RunWish, keyof Input>) {
  const planned = yield* planRuns(input.task, { ...input, ...wish });
  if (!input.json) yield* printNotes(plannedLines(planned));
  const { task, runs, next } = yield* runInTurn(
    planned,
    optionsOf(input),
    (run, problem) => input.json ? Effect.void : printNotes(outcomeLines(run, problem)),
  );
  yield* exitWith(runs.find(({ exitCode }) => exitCode !== 0)?.exitCode ?? 0);
  yield* input.json
    ? printJson({ task: task.id, ...wish.again ? { runs } : runs[0], next: next ?? null })
    : printNotes(nextLines(next));
});

export const bindingFlags = {
  why: text("why", "What a pass proves"),
  check: text("check", "The profile's check that this is"),
  covers: repeated("covers", "A test that it runs: a file, file::name, or a requirement's id"),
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
    (input) => runAll(input, { ...input, mode: "validate" }).pipe(inProject(input, "anywhere")),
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
  (input) => runAll(input, { mode: "capture" }).pipe(inProject(input, "anywhere")),
)
  .pipe(describe("Run a command, and record it without its counting as proof", "harness capture -- git log -3"));
