import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { classifyTask } from "../../app/contracts/contract.ts";
import { verifyExisting } from "../../app/contracts/verify_existing.ts";
import { BadUsage } from "../../domain/errors.ts";
import { CONCLUSIONS, DIMENSION_NAMES, DIMENSIONS, LEVELS } from "../../domain/risk/levels.ts";
import { FILE } from "../../domain/tasks/files.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { pathIn } from "../../domain/tasks/task.ts";
import { classifiedStep } from "../../present/records.ts";
import { describe } from "../describe.ts";
import { choice, onActiveTask, required, text, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { presentStep } from "../print/step.ts";

const rating = (name: keyof typeof DIMENSIONS, what: string) =>
  choice(name, DIMENSIONS[name], `The risk ${what} (default: the lowest)`);

export const classify = Command.make(
  "classify",
  {
    level: choice("level", ["Q0", ...LEVELS], "The risk level"),
    scope: rating("scope", "from how much it touches"),
    contract: rating("contract", "to interfaces that others rely on"),
    data: rating("data", "to stored data"),
    authorization: rating("authorization", "to who may do what"),
    security: rating("security", "to security"),
    concurrency: rating("concurrency", "from things happening at once"),
    deployment: rating("deployment", "to rolling out"),
    reason: text("reason", "Why, for the log"),
    ...onActiveTask,
  },
  Effect.fnUntraced(function* (input) {
    const { level } = input;
    if (level === undefined) {
      return yield* new BadUsage({ message: "Missing required flag: --level", hint: "Give Q1, Q2 or Q3." });
    }
    if (level === "Q0") {
      return yield* new BadUsage({
        message: "Q0 is a question, and needs no task",
        hint: "Just answer it. For a change, give Q1, Q2 or Q3.",
      });
    }
    const ratings = Object.fromEntries(DIMENSION_NAMES.map((name) => [name, input[name]]));
    const { task } = yield* classifyTask(input.task, level, ratings, input.reason, { dryRun: false }).pipe(
      inProject(input),
    );
    const record = {
      task: task.id,
      risk: task.facts.risk,
      budget: task.budget,
      state: task.state,
      contract: pathIn(task, FILE.contract),
    };
    const { headline, next } = classifiedStep(task, level);
    yield* presentStep(input.json, headline, record, next);
  }),
).pipe(
  describe(
    "Give the task a risk level, which says what proof it needs",
    "harness classify --level Q1",
    "harness classify --level Q3 --security high",
  ),
);

export const verifyExistingCommand = Command.make(
  "verify-existing",
  {
    reference: required("reference", "The branch or commit that has it already"),
    reason: required("reason", "How you know"),
    conclusion: choice("conclusion", CONCLUSIONS, "What you found"),
    introducedBy: text("introduced-by", "The commit that brought it in"),
    untraceable: text("untraceable-reason", "Why no such commit can be named"),
    acceptDiff: toggle("accept-diff", "Go on although the task's files differ from the reference"),
    ...onActiveTask,
  },
  Effect.fnUntraced(function* (input) {
    const { conclusion } = input;
    if (conclusion === undefined) {
      return yield* new BadUsage({
        message: "Missing required flag: --conclusion",
        hint: `Give ${CONCLUSIONS.join(" or ")}.`,
      });
    }
    const { task, record } = yield* verifyExisting(input.task, { ...input, conclusion }).pipe(inProject(input));
    yield* presentStep(
      input.json,
      `Recorded that ${record.reference} has it already.`,
      { task: task.id, record },
      commandFor(task, "next"),
    );
  }),
).pipe(describe(
  "Say that there is nothing to fix, in place of a RED run",
  'harness verify-existing --reference main --conclusion already_satisfied --introduced-by 3f9a1c2 --reason "The test passes"',
));
