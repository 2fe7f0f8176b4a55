import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { HANDOFF_FORMATS, type HandoffFormat, pageOf, readHandoff, writeHandoff } from "../../app/handoff/handoff.ts";
import { lastRuns } from "../../domain/handoff/markdown.ts";
import { summaryLines } from "../../present/standing.ts";
import { describe } from "../describe.ts";
import { choice, common, task, text } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";

/** Prints a handoff or, given a path, writes it there and says so. */
export const presentHandoff = Effect.fnUntraced(function* (
  { task, json }: { readonly task: string | undefined; readonly json: boolean },
  format: HandoffFormat | undefined,
  path: string | undefined,
) {
  if (path !== undefined) {
    const written = yield* writeHandoff(task, path, format);
    return yield* json ? printJson(written) : printLines([`Wrote ${written.path}. The task is ${written.readiness}.`]);
  }
  const { handoff } = yield* readHandoff(task);
  if (format === "json" || (json && format === undefined)) return yield* printJson(handoff);
  const markdown = pageOf(handoff, format ?? "markdown");
  yield* json ? printJson({ ...handoff, markdown }) : printLines([markdown.trimEnd()]);
});

export const handoff = Command.make(
  "handoff",
  {
    format: choice("format", HANDOFF_FORMATS, "What to make (default: markdown)"),
    write: text("write", "A .md or .json file to write it to. Only an earlier handoff is overwritten"),
    task,
    ...common,
  },
  (typed) => {
    const input = taskAndProject(typed);
    return presentHandoff(input, input.format, input.write).pipe(inProject(input));
  },
).pipe(describe(
  "Tell the next person what was done, what was proved and what is open",
  "harness handoff",
  "harness handoff --format pr --write PR.md",
));

export const summary = Command.make(
  "summary",
  { task, ...common },
  Effect.fnUntraced(function* (typed) {
    const input = taskAndProject(typed);
    const { handoff } = yield* readHandoff(input.task).pipe(inProject(input));
    const { readiness, plan, decisions, reviews, skips, artifacts, sync } = handoff;
    const evidence = lastRuns(handoff);
    yield* input.json
      ? printJson({ task: handoff.task, readiness, plan, decisions, evidence, reviews, skips, artifacts, sync })
      : printLines(summaryLines(handoff));
  }),
).pipe(describe("Say in a few lines how the task stands", "harness summary"));
