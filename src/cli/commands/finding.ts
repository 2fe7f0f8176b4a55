import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { FOR_REAL } from "../../app/desk.ts";
import { addFinding, listFindings, moveFinding } from "../../app/findings/findings.ts";
import type { TaskChanged } from "../../app/tasks/change_task.ts";
import { token } from "../../domain/markdown/inline.ts";
import { SEVERITIES } from "../../domain/records/kinds.ts";
import { SEVERITY_BY_NAME } from "../../domain/tasks/findings.ts";
import type { Move } from "../../domain/risk/findings.ts";
import { findingLine, findingStep } from "../../present/records.ts";
import { describe } from "../describe.ts";
import { argument, choice, onActiveTask, required, text } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";
import { presentStep } from "../print/step.ts";

const id = argument("id", "The finding, such as FND-001");

const present =
  (json: boolean, move: Move | "add") => ({ task, finding }: TaskChanged & { readonly finding: string }) => {
    const { headline, next, open } = findingStep(task, finding, move);
    return presentStep(json, headline, { task: task.id, finding, open }, next);
  };

const add = Command.make(
  "add",
  {
    summary: argument("text", "What goes wrong, and when"),
    severity: choice(
      "severity",
      SEVERITIES,
      "Also critical, major or minor. P3 does not block (default: P1)",
      (typed) =>
        SEVERITIES.find((one) =>
          one === (Object.entries(SEVERITY_BY_NAME).find(([name]) => name === token(typed))?.[1] ?? typed.toUpperCase())
        ),
    ),
    breaks: text("breaks", "The requirement or invariant that it breaks"),
    ...onActiveTask,
  },
  (input) =>
    addFinding(input.task, { ...input, target: input.breaks }, FOR_REAL)
      .pipe(inProject(input), Effect.flatMap(present(input.json, "add"))),
).pipe(describe("Add a finding to the task's review"));

const list = Command.make(
  "list",
  onActiveTask,
  Effect.fnUntraced(function* (input) {
    const findings = yield* listFindings(input.task).pipe(inProject(input));
    yield* input.json ? printJson({ findings }) : printLines(findings.map(findingLine));
  }),
).pipe(describe("List the findings"));

const show = Command.make(
  "show",
  { id, ...onActiveTask },
  Effect.fnUntraced(function* (input) {
    for (const one of yield* listFindings(input.task, input.id).pipe(inProject(input))) {
      yield* input.json ? printJson(one) : printLines([
        `${one.id} (${one.severity}, ${one.status}): ${one.summary}`,
        ...one.steps.map(({ at, step, test, run, note }) =>
          `  ${[at, step, test, run && `(run ${run})`, note].filter(Boolean).join(" ")}`
        ),
      ]);
    }
  }),
).pipe(describe("Show a finding and its steps"));

const step = (move: Move, description: string) =>
  Command.make(
    move,
    {
      id,
      evidence: text("evidence", "The run to use (default: the last that fits)"),
      note: text("attempt", "What was tried"),
      ...onActiveTask,
    },
    (input) =>
      moveFinding(input.task, input.id, move, input, FOR_REAL).pipe(
        inProject(input),
        Effect.flatMap(present(input.json, move)),
      ),
  )
    .pipe(describe(description));

const reject = Command.make(
  "reject",
  { id, note: required("reason", "What was tried, and why it is no fault"), ...onActiveTask },
  (input) =>
    moveFinding(input.task, input.id, "reject", input, FOR_REAL).pipe(
      inProject(input),
      Effect.flatMap(present(input.json, "reject")),
    ),
)
  .pipe(describe("Close a finding that is no fault. That shows wherever the task does"));

export const finding = Command.make("finding").pipe(
  Command.withSubcommands([
    add,
    list,
    show,
    step("reproduce", "Confirm a finding with a RED run"),
    step("fix", "Record that the same test now passes"),
    step("verify", "Close a fixed finding, once the contract's tests pass too"),
    reject,
    step("resume-review", "Hand a fixed finding back to the reviewer"),
  ]),
  describe(
    "Add a finding, and close it with proof",
    'harness finding add "It retries for ever" --severity P1',
    "harness finding reproduce FND-001",
  ),
);
