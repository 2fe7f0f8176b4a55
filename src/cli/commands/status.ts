import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { currentTime } from "../../app/desk.ts";
import { inspectProject } from "../../app/project/inspect.ts";
import { type Inspection, statusRecord, verdictOf } from "../../domain/reports/status_record.ts";
import { describe } from "../describe.ts";
import { reads, strict } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";

function statusLines(inspection: Inspection): Array<string> {
  const { project, tasks, capabilities, failures, warnings } = inspection;
  const queues = Map.groupBy(tasks.flatMap(({ queues }) => queues), String);
  return [
    `${project.name}: ${verdictOf(inspection)} (${failures.length} failures, ${warnings.length} warnings)`,
    `mode: ${project.mode}`,
    `capabilities: ${capabilities.map(({ name, state }) => `${name}:${state}`).join(", ")}`,
    `tasks: ${tasks.length}`,
    ...queues.size > 0 ? [`queues: ${[...queues].map(([queue, { length }]) => `${length} ${queue}`).join(", ")}`] : [],
    ...failures.length > 0 ? ["next: harness check"] : [],
  ];
}

export const status = Command.make(
  "status",
  { strict, ...reads },
  Effect.fnUntraced(function* (input) {
    const inspection = yield* inspectProject({ profile: "target-project", strict: input.strict, full: input.json })
      .pipe(
        inProject(input),
      );
    yield* input.json ? printJson(statusRecord(inspection, yield* currentTime)) : printLines(statusLines(inspection));
    if (inspection.failures.length > 0) yield* exitWith(1);
  }),
).pipe(
  describe("Sum up the project; with --json, every fact about every task", "harness status", "harness status --json"),
);
