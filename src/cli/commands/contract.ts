import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { amendContract, initContract, showContract } from "../../app/contracts/contract.ts";
import { adoptPaths, showScope } from "../../app/contracts/scope.ts";
import { deciding } from "../../domain/errors.ts";
import { contractRefusal } from "../../domain/gate/gate.ts";
import { stageOf } from "../../domain/gate/release.ts";
import { oneLine } from "../../domain/markdown/inline.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { commandFor, commandOnActive } from "../../domain/tasks/location.ts";
import { pathIn } from "../../domain/tasks/task.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { argument, onActiveTask, required } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines, printNotes } from "../output.ts";
import { presentStep } from "../print/step.ts";

const warn = (json: boolean, warnings: ReadonlyArray<string>): Effect.Effect<void> =>
  json ? Effect.void : printNotes(warnings.map((warning) => `warning: ${oneLine(warning)}`));

const init = Command.make(
  "init",
  onActiveTask,
  Effect.fnUntraced(function* (input) {
    const { task } = yield* initContract(input.task, { dryRun: false }).pipe(inProject(input));
    const file = pathIn(task, FILE.contract);
    yield* presentStep(
      input.json,
      `The contract is in ${file}`,
      { task: task.id, contract: file },
      commandOnActive(task, "contract check"),
    );
  }),
).pipe(describe("Write contract.yaml, or the parts of it that are missing"));

const show = Command.make(
  "show",
  onActiveTask,
  Effect.fnUntraced(function* (input) {
    const { task, proof, risk, trace } = yield* showContract(input.task).pipe(inProject(input));
    const stage = stageOf(task, proof);
    yield* input.json
      ? printJson({ task: task.id, risk, stage, contract: proof.risk?.contract ?? null, trace })
      : printLines([
        `${task.id}: ${risk.level}, ${stage}`,
        ...proof.risk?.contract ? [] : ["warning: the contract cannot be read. See: harness contract check"],
        ...trace.flatMap(({ id, weight, verified, statement, tests }) => [
          `${id} (${weight}, ${verified ? "verified" : "not verified"}): ${oneLine(statement)}`,
          ...tests.map(({ test, outcome, run }) => `  ${test}: ${outcome}${run ? ` in ${run}` : ""}`),
        ]),
      ]);
  }),
).pipe(describe("Show each requirement, its tests and the runs that prove them"));

const check = Command.make(
  "check",
  onActiveTask,
  Effect.fnUntraced(function* (input) {
    const { task, proof, trace } = yield* showContract(input.task).pipe(inProject(input));
    yield* deciding(() => contractRefusal(task, proof, "accept the contract of"));
    const next = commandFor(task, task.state === "planned" ? "task-start" : "next");
    const warnings = [
      ...proof.risk?.unwritten.map(({ message, fix }) => `${message}. ${fix}`) ?? [],
      ...proof.risk?.doubts ?? [],
    ];
    yield* warn(input.json, warnings);
    yield* presentStep(input.json, `The contract is sound: ${counted(trace.length, "item")}.`, {
      task: task.id,
      items: trace.length,
      warnings,
    }, next);
  }),
).pipe(describe("Say all that is wrong with the contract"));

const amend = Command.make(
  "amend",
  { reason: required("reason", "Why it had to change"), ...onActiveTask },
  Effect.fnUntraced(function* (input) {
    const { task } = yield* amendContract(input.task, input.reason, { dryRun: false }).pipe(inProject(input));
    yield* presentStep(
      input.json,
      "Recorded the change. It shows wherever the task does.",
      { task: task.id },
      commandFor(task, "next"),
    );
  }),
).pipe(describe("Record why the contract changed after work began"));

export const contract = Command.make("contract").pipe(
  Command.withSubcommands([init, show, check, amend]),
  describe(
    "Work with the task's requirements, invariants and their tests",
    "harness contract check",
    'harness contract amend --reason "REQ-2 was dropped"',
  ),
);

const showPaths = Command.make(
  "show",
  onActiveTask,
  Effect.fnUntraced(function* (input) {
    const scope = yield* showScope(input.task).pipe(inProject(input));
    yield* warn(input.json, scope.warnings);
    yield* input.json ? printJson(scope) : printLines([
      ...scope.declared.map((path) => `declared\t${path}`),
      ...scope.owned.map((path) => `owned\t${path}`),
      ...scope.protected.map((path) => `${scope.touched.includes(path) ? "user's, changed since" : "user's"}\t${path}`),
    ]);
  }),
).pipe(describe("List the task's own paths, and those that were dirty before it began"));

const adopt = Command.make(
  "adopt",
  { paths: argument("path", "A file or folder").pipe(Argument.atLeast(1)), ...onActiveTask },
  Effect.fnUntraced(function* (input) {
    const { task, record } = yield* adoptPaths(input.task, input.paths).pipe(inProject(input));
    yield* presentStep(input.json, `Adopted ${counted(Object.keys(record.paths).length, "path")}.`, {
      task: task.id,
      record,
    }, commandFor(task, "next"));
  }),
).pipe(describe("Make files that were dirty before the task began a part of it"));

export const scope = Command.make("scope").pipe(
  Command.withSubcommands([showPaths, adopt]),
  describe("Tell the task's paths from the user's", "harness scope show", "harness scope adopt src/login.ts"),
);
