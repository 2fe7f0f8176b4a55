import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { checkExport, exportPackage } from "../../app/handoff/export.ts";
import { BadUsage } from "../../domain/errors.ts";
import { oneLine } from "../../domain/markdown/inline.ts";
import { describe } from "../describe.ts";
import { choice, common, task, text, toggle } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";
import { presentStep } from "../print/step.ts";
import { presentHandoff } from "./handoff.ts";

export const exportCommand = Command.make(
  "export",
  {
    format: choice("format", ["handoff", "handoff-dir"], "One page, or a folder (default: handoff-dir)"),
    output: text("output", "Where to write it (default: .ai/hk/<task>/ for a folder, standard output for a page)"),
    check: toggle("check", "Only say whether the folder is fresh, and exit 1 if not"),
    task,
    ...common,
  },
  (typed) => {
    const input = taskAndProject(typed);
    return Effect.gen(function* () {
      if (input.format === "handoff") {
        if (!input.check) return yield* presentHandoff(input, "markdown", input.output);
        return yield* new BadUsage({ message: "--check is for a folder", hint: "Use --format handoff-dir." });
      }
      if (input.check) {
        const { record, next } = yield* checkExport(input.task, input.output);
        const headline = [record.path, record.status, record.reason].filter(Boolean).join(": ");
        yield* presentStep(input.json, oneLine(headline), record, next);
        return yield* exitWith(record.status === "fresh" ? 0 : 1);
      }
      const made = yield* exportPackage(input.task, input.output);
      yield* input.json ? printJson(made) : printLines([
        `${
          made.written ? `Exported to ${made.path}` : `${made.path} is fresh already`
        }. The task is ${made.readiness}.`,
        ...made.leftOut.map((name) =>
          `warning: ${
            oneLine(name)
          } is listed but not copied: its published copy has changed, or this folder is among the product's files`
        ),
      ]);
    }).pipe(inProject(input));
  },
).pipe(describe(
  "Write the handoff as a folder that can be committed, or check that one is fresh",
  "harness export",
  "harness export --check",
  "harness export --format handoff-dir --output docs/handoffs/login",
));
