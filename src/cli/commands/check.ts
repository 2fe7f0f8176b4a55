import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { inspectProject } from "../../app/project/inspect.ts";
import { PROFILES } from "../../domain/checks/project.ts";
import { verdictOf } from "../../domain/reports/status_record.ts";
import { describe } from "../describe.ts";
import { choice, reads, strict, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { counted, exitWith, printJson, printLines } from "../output.ts";
import { FEW, grouped } from "../present_diagnostics.ts";

export const check = Command.make(
  "check",
  {
    profile: choice("profile", PROFILES, "What is being checked (default: the first)"),
    strict,
    all: toggle("all", `Show every warning, not ${FEW} of each kind`),
    ...reads,
  },
  Effect.fnUntraced(function* (input) {
    const profile = input.profile ?? "target-project";
    const inspection = yield* inspectProject({ profile, strict: input.strict, full: false }).pipe(inProject(input));
    const { project, tasks, failures, warnings, strict } = inspection;
    const counts = [
      counted(tasks.length, "task"),
      counted(failures.length, "failure"),
      counted(warnings.length, "warning"),
    ];
    yield* input.json
      ? printJson({ status: verdictOf(inspection), profile, strict, tasks: tasks.length, failures, warnings })
      : printLines([
        ...grouped("Warning", warnings, input.all ? Infinity : FEW),
        ...grouped("Failure", failures, Infinity),
        `Harness check ${failures.length > 0 ? "failed" : "passed"} (${profile}): ${project.root} (${
          counts.join(", ")
        })`,
      ]);
    if (failures.length > 0) yield* exitWith(1);
  }),
).pipe(
  describe(
    "Find what is wrong in the project, with the place and the fix",
    "harness check",
    "harness check --strict --json",
  ),
);
