import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { addReview, promptForReview } from "../../app/proof/reviews.ts";
import { requestChanges } from "../../app/tasks/lifecycle.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { reviewStep } from "../../present/records.ts";
import { describe } from "../describe.ts";
import { onActiveTask, optionalArgument, repeated, required, task, text, writes } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";
import { presentTask } from "../print/change.ts";
import { presentStep } from "../print/step.ts";
import { type Assessment, ASSESSMENTS } from "../../domain/risk/levels.ts";

const prompt = Command.make(
  "prompt",
  { name: optionalArgument("name", "One of the profile's reviews"), ...onActiveTask },
  Effect.fnUntraced(function* (input) {
    const asked = yield* promptForReview(input.task, input.name).pipe(inProject(input));
    yield* input.json ? printJson(asked) : printLines([asked.prompt]);
  }),
).pipe(describe("Print a prompt to give to a reviewer with a fresh context"));

const add = Command.make(
  "add",
  {
    backend: required("backend", "What did the review, such as codex or subagent"),
    reviewer: required("reviewer", "Who or which context did"),
    summary: required("summary", "What it found"),
    disposition: text("disposition", "accepted (the default), or anything else, which does not count"),
    name: text("review", "The profile's review that this is"),
    paths: repeated("path", "A changed path that it covered (default: all)"),
    ...onActiveTask,
  },
  Effect.fnUntraced(function* (input) {
    const { task, record, proof } = yield* addReview(input.task, {
      ...input,
      disposition: input.disposition,
    })
      .pipe(inProject(input));
    const { headline, next } = reviewStep(task, record, proof);
    yield* presentStep(input.json, headline, { task: task.id, record }, next);
  }),
).pipe(describe("Record an independent review of the files as they are now"));

const sendBack = Command.make(
  "request-changes",
  { task, reason: required("reason", "What must change"), ...writes },
  (typed) => {
    const input = taskAndProject(typed);
    return requestChanges(input.task, input.reason, input).pipe(
      inProject(input),
      Effect.flatMap(presentTask("request-changes", input.json)),
    );
  },
).pipe(describe("Send a submitted task back to work"));

const assessment = (kind: Assessment) =>
  Command.make(
    kind,
    { file: text("file", "The review, as YAML or JSON. Without this, a blank one is printed"), ...onActiveTask },
    Effect.fnUntraced(function* (input) {
      const { assess, blankAssessment } = yield* Effect.promise(() => import("../../app/contracts/assess.ts"));
      if (input.file === undefined) {
        const blank = yield* blankAssessment(input.task, kind).pipe(inProject(input));
        return yield* input.json ? printJson({ blank }) : printLines([blank]);
      }
      const { task, published } = yield* assess(input.task, kind, input.file, { dryRun: false }).pipe(inProject(input));
      const facts = Object.entries(published).filter(([, items]) => items.length > 0).map(([name, items]) =>
        `${name} ${items.join(", ")}`
      );
      yield* presentStep(input.json, `Recorded the ${kind} review${facts.length > 0 ? `: ${facts.join("; ")}` : ""}.`, {
        task: task.id,
        ...published,
      }, commandFor(task, "next"));
    }),
  ).pipe(describe(`Record a ${kind} review, and its findings`));

export const review = Command.make("review").pipe(
  Command.withSubcommands([prompt, add, sendBack, ...ASSESSMENTS.map(assessment)]),
  describe(
    "Ask for or record an independent review, or send a task back",
    "harness review prompt",
    'harness review add --backend codex --reviewer fresh-context --summary "No findings"',
    'harness review request-changes fix-login --reason "It retries for ever"',
  ),
);
