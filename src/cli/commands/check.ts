import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { checkProject } from "../../app/project/inspect.ts";
import { PROFILES } from "../../domain/checks/project.ts";
import { verdictOf } from "../../domain/reports/status_record.ts";
import { checkLines, FEW } from "../../present/diagnostics.ts";
import { describe } from "../describe.ts";
import { choice, reads, strict, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";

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
    const inspection = yield* checkProject({ profile, strict: input.strict }).pipe(inProject(input));
    const { tasks, failures, warnings, strict } = inspection;
    yield* input.json
      ? printJson({ status: verdictOf(inspection), profile, strict, tasks: tasks.length, failures, warnings })
      : printLines(checkLines(inspection, profile, input.all));
    if (failures.length > 0) yield* exitWith(1);
  }),
).pipe(
  describe(
    "Find what is wrong in the project, with the place and the fix",
    "harness check",
    "harness check --strict --json",
  ),
);
