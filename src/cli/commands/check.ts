import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { inspectProject } from "../../app/project/inspect.ts";
import { type Diagnostic, placeOf } from "../../domain/checks/diagnostic.ts";
import { PROFILES } from "../../domain/checks/project.ts";
import { verdictOf } from "../../domain/reports/status_record.ts";
import { describe } from "../describe.ts";
import { choice, reads, strict, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { counted, exitWith, printJson, printLines } from "../output.ts";

/** How many of one kind of warning are shown unless all are asked for. */
const FEW = 5;

/** One block for each code. A fix that all of a block share is said once. */
function grouped(label: string, diagnostics: ReadonlyArray<Diagnostic>, most: number): Array<string> {
  return [...Map.groupBy(diagnostics, ({ code, adoption }) => `${adoption ? "adoption-needed: " : ""}${code}`)]
    .flatMap(([code, group]) => {
      const shown = group.slice(0, most);
      return [
        `${label}: ${code}${group.length > 1 ? ` (${group.length})` : ""}`,
        ...shown.flatMap((diagnostic, index) => [
          `  ${placeOf(diagnostic)}: ${diagnostic.message}`,
          ...index === most - 1 && group.length > most
            ? [`  and ${group.length - most} more (see them with --all)`]
            : [],
          ...shown[index + 1]?.fix === diagnostic.fix ? [] : [`  fix: ${diagnostic.fix}`],
        ]),
      ];
    });
}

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
