import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { dismissEvidence, listEvidence, showEvidence } from "../../app/proof/evidence.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { dismissedStep, evidenceLines, runLine } from "../../present/runs.ts";
import { describe } from "../describe.ts";
import { argument, choice, onActiveTask, required } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";
import { presentStep } from "../print/step.ts";
import { RUN_KINDS } from "../../domain/records/kinds.ts";
import { bindingFlags, validateAs } from "./validate.ts";

const id = argument("run", "The run's id, or the start of it");

const list = Command.make(
  "list",
  onActiveTask,
  Effect.fnUntraced(function* (input) {
    const runs = yield* listEvidence(input.task).pipe(inProject(input));
    yield* input.json ? printJson({ runs }) : printLines(runs.map(runLine));
  }),
).pipe(describe("List the task's runs, and what each counts for now"));

const show = Command.make(
  "show",
  { id, ...onActiveTask },
  Effect.fnUntraced(function* (input) {
    const run = yield* showEvidence(input.task, input.id).pipe(inProject(input));
    yield* input.json ? printJson(run) : printLines(evidenceLines(run));
  }),
).pipe(describe("Show one run, and the end of its output"));

const dismiss = Command.make(
  "dismiss",
  { id, reason: required("reason", "Why it should not count"), ...onActiveTask },
  Effect.fnUntraced(function* (input) {
    const { task, record } = yield* dismissEvidence(input.task, input.id, input.reason).pipe(inProject(input));
    const { headline, next } = dismissedStep(task, record.run);
    yield* presentStep(input.json, headline, { task: task.id, record }, next);
  }),
).pipe(describe("Stop a run from counting. A dismissed failure shows wherever the task does"));

const attach = Command.make(
  "attach",
  {
    file: required("result-file", "CI's account of the run, as JSON"),
    kind: choice("kind", RUN_KINDS, "What kind of run it was"),
    ...bindingFlags,
    ...onActiveTask,
  },
  Effect.fnUntraced(function* (input) {
    const { attachEvidence } = yield* Effect.promise(() => import("../../app/contracts/attach.ts"));
    const { task, record } = yield* attachEvidence(input.task, input.file, {
      ...input,
      kind: input.kind ?? "other",
      check: input.check ?? null,
    }).pipe(inProject(input));
    yield* presentStep(input.json, `Recorded as ${record.id}.`, { task: task.id, record }, commandFor(task, "next"));
  }),
).pipe(describe("Import a passing run that CI made on the code as it is now"));

export const evidence = Command.make("evidence").pipe(
  Command.withSubcommands([list, show, dismiss, validateAs("run"), attach]),
  describe(
    "List, show, dismiss or import the task's runs",
    "harness evidence list",
    'harness evidence dismiss 3f9a --reason "mistyped"',
  ),
);
