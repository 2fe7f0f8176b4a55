import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { currentTime } from "../../app/desk.ts";
import { inspectProject } from "../../app/project/inspect.ts";
import { type Inspection, statusRecord, verdictOf } from "../../domain/reports/status_record.ts";
import { describe } from "../describe.ts";
import { reads, strict } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { counted, exitWith, printJson, printLines } from "../output.ts";
import { examineActiveTask } from "../../app/proof/gather.ts";
import { blockerLines } from "../../domain/gate/blocker.ts";
import { coach } from "../../domain/gate/next_step.ts";
import { readinessOf } from "../../domain/gate/readiness.ts";
import type { Proof } from "../../domain/proof/proof.ts";
import { standingRequest } from "../../domain/proof/request.ts";
import { oneLine } from "../../domain/markdown/inline.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { stageOf } from "../../domain/gate/release.ts";

function statusLines(inspection: Inspection): Array<string> {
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

function activeRecord(task: OpenTask, proof: Proof) {
  const { id, lifecycleState } = task;
  return {
    id,
    level: task.facts.risk?.level ?? null,
    stage: stageOf(task, proof) ?? null,
    lifecycleState,
    requestedChanges: standingRequest(task.records)?.reason ?? null,
    changedPaths: Object.keys(proof.survey?.changed ?? {}),
    ...coach(task, proof),
    handoff: readinessOf(task, proof),
  };
}

const activeLines = (
  { id, level, stage, lifecycleState, requestedChanges, blockers, handoff, next }: ReturnType<typeof activeRecord>,
): Array<string> => [
  `active: ${id} (${level ? `${level}, ${stage}` : lifecycleState})`,
  ...handoff.caveats.map((caveat) => `warning: ${caveat}`),
  ...requestedChanges === null ? [] : [`requested: ${oneLine(requestedChanges)}`],
  ...blockerLines(blockers),
  `handoff: ${handoff.status}${
    handoff.ready ? "" : ` (${[...new Set(handoff.blockers.map(({ code }) => code))].join(", ")})`
  }`,
  ...next === undefined ? [] : [`next: ${next}`],
];

export const status = Command.make(
  "status",
  { strict, ...reads },
  Effect.fnUntraced(function* (input) {
    const [inspection, examined] = yield* Effect.all([
      inspectProject({ profile: "target-project", strict: input.strict, full: input.json }),
      examineActiveTask,
    ]).pipe(inProject(input));
    const active = examined && activeRecord(examined.task, examined.proof);
    yield* input.json
      ? printJson({ ...statusRecord(inspection, yield* currentTime), active: active ?? null })
      : printLines([
        ...statusLines(inspection),
        ...active ? activeLines(active) : [],
      ]);
    if (inspection.failures.length > 0) yield* exitWith(1);
  }),
).pipe(
  describe(
    "Sum up the project and coach the active task; with --json, every fact about every task",
    "harness status",
    "harness status --json",
  ),
);
