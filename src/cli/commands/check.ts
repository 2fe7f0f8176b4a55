import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { checkProject } from "../../app/project/inspect.ts";
import { type Profile, PROFILES } from "../../domain/checks/project.ts";
import type { Checked } from "../../domain/ci/report.ts";
import { BadUsage, type Failure } from "../../domain/errors.ts";
import { verdictOf } from "../../domain/reports/status_record.ts";
import { checkLines, FEW } from "../../present/diagnostics.ts";
import { describe } from "../describe.ts";
import { choice, reads, strict, text, toggle } from "../flags.ts";
import { inProject, onBranch, type ProjectInput } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";

const FORMATS = ["text", "github", "sarif", "markdown"] as const;

function inspect(
  input: ProjectInput & { readonly since: string | undefined; readonly strict: boolean },
  profile: Profile,
): Effect.Effect<Checked, Failure> {
  const { since, strict } = input;
  if (since === undefined) return checkProject({ profile, strict }).pipe(inProject(input));
  return Effect.flatMap(
    Effect.promise(() => import("../../app/ci/check_branch.ts")),
    ({ checkBranch }) => checkBranch({ profile, strict }).pipe(onBranch(input, since)),
  );
}

const reports = Effect.promise(() => import("../print/report.ts"));

export const check = Command.make(
  "check",
  {
    profile: choice("profile", PROFILES, "What is being checked (default: the first)"),
    strict,
    since: text("since", "Also demand proof for what HEAD would merge into this branch or commit, by its rules"),
    format: choice("format", FORMATS, "How to report (default: the first)"),
    all: toggle("all", `Show every warning, not ${FEW} of each kind`),
    ...reads,
  },
  Effect.fnUntraced(function* (input) {
    const [profile, format] = [input.profile ?? "target-project", input.format ?? "text"];
    if (input.json && format !== "text") {
      return yield* new BadUsage({ message: `--json and --format ${format} are two formats`, hint: "Give one." });
    }
    const inspection = yield* Effect.tapError(
      inspect(input, profile),
      (error) =>
        format === "text" ? Effect.void : Effect.flatMap(reports, ({ printNoReport }) => printNoReport(format, error)),
    );
    const { tasks, failures, warnings, strict, branch } = inspection;
    if (format !== "text") yield* (yield* reports).printReport(format, inspection);
    else if (!input.json) yield* printLines(checkLines(inspection, profile, input.all));
    else {
      const touched = branch && { branch: { ...branch, tasks: branch.tasks.map(({ handoff: _, ...task }) => task) } };
      const status = verdictOf(inspection);
      yield* printJson({ status, profile, strict, tasks: tasks.length, failures, warnings, ...touched });
    }
    if (failures.length > 0) yield* exitWith(1);
  }),
).pipe(
  describe(
    "Find what is wrong in the project, with the place and the fix",
    "harness check",
    "harness check --strict --json",
    "harness check --since origin/main --format github",
  ),
);
