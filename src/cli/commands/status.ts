import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { currentTime } from "../../app/desk.ts";
import { checkProject, inspectProject } from "../../app/project/inspect.ts";
import { type Inspection, statusRecord, verdictOf } from "../../domain/reports/status_record.ts";
import { activeLines, activeRecord } from "../../present/standing.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { reads, strict } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";
import { examineActiveTask } from "../../app/proof/gather.ts";
import { type Listing, listingOf } from "../../domain/tasks/summary.ts";
import { openBoard } from "../../app/teams/board.ts";
import { claimedLines, claimRecords } from "../../present/teams.ts";

function statusLines(inspection: Inspection<Listing>): Array<string> {
  const { project, tasks, capabilities, failures, warnings } = inspection;
  const queues = Map.groupBy(tasks.flatMap(({ queues }) => queues), String);
  const counts = `${counted(failures.length, "failure")}, ${counted(warnings.length, "warning")}`;
  const where = failures.length + warnings.length > 0 ? ". See: harness check" : "";
  return [
    `${project.name}: ${verdictOf(inspection)} (${counts})${where}`,
    `mode: ${project.mode}`,
    `capabilities: ${capabilities.map(({ name, state }) => `${name}:${state}`).join(", ")}`,
    `tasks: ${tasks.length}`,
    ...queues.size > 0 ? [`queues: ${[...queues].map(([queue, { length }]) => `${length} ${queue}`).join(", ")}`] : [],
  ];
}

export const status = Command.make(
  "status",
  { strict, ...reads },
  Effect.fnUntraced(function* (input) {
    const options = { profile: "target-project", strict: input.strict } as const;
    const withActive = <T, E, R>(inspecting: Effect.Effect<Inspection<T>, E, R>, listed: (task: T) => Listing) =>
      Effect.gen(function* () {
        const [inspection, examined] = [yield* inspecting, yield* examineActiveTask];
        const claims = claimRecords(yield* openBoard(inspection.tasks.map(listed)));
        return [inspection, examined && activeRecord(examined.task, examined.proof), claims] as const;
      }).pipe(inProject(input));
    if (input.json) {
      const [inspection, active, claims] = yield* withActive(inspectProject({ ...options, full: true }), listingOf);
      yield* printJson({ ...statusRecord(inspection, yield* currentTime), active: active ?? null, claims });
      return yield* exitWith(Math.sign(inspection.failures.length));
    }
    const [inspection, active, claims] = yield* withActive(checkProject(options), (task) => task);
    yield* printLines([...statusLines(inspection), ...claimedLines(claims), ...active ? activeLines(active) : []]);
    yield* exitWith(Math.sign(inspection.failures.length));
  }),
).pipe(
  describe(
    "Sum up the project and coach the active task; with --json, every fact about every task",
    "harness status",
    "harness status --json",
  ),
);
