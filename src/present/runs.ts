import type * as Effect from "effect/Effect";
import type { showEvidence } from "../app/proof/evidence.ts";
import type { PlannedRuns } from "../app/proof/run_in_turn.ts";
import { oneLine } from "../domain/markdown/inline.ts";
import { mayHideFailure } from "../domain/proof/command_line.ts";
import type { Run } from "../domain/records/schemas.ts";
import { commandFor } from "../domain/tasks/location.ts";
import type { OpenTask } from "../domain/tasks/task.ts";
import { named, withLf } from "../domain/text.ts";
import type { Step } from "./words.ts";

export const plannedLines = ({ task, begun, requests }: PlannedRuns): Array<string> => [
  ...begun ? [`harness: no task was active, so this begins ${task.id}. To name another: --task`] : [],
  ...requests.length === 0 ? ["harness: no run is stale or failed"] : [],
];

export function outcomeLines(run: Run, problem: string | undefined): Array<string> {
  const { id, status, exitCode, command, edited } = run;
  return [
    `harness: ${command.slice(0, 120)} ${status.replace("-", " ")}${
      status === "passed" ? "" : ` (exit ${exitCode})`
    }, recorded as ${id}`,
    ...problem === undefined ? [] : [`${status === "not-started" ? "error" : "warning"}: ${problem}`],
    ...status === "not-started" && run.argv.length === 1 && /\s/.test(run.argv[0] ?? "")
      ? ["hint: To give the shell a whole line, add --shell"]
      : [],
    ...edited.length > 0 ? [`warning: it changed ${named(edited)}, so it proves nothing yet`] : [],
    ...run.mode === "validate" && status === "passed" && mayHideFailure(run)
      ? ["warning: a pipe passes even if the command before it failed, so run that command alone"]
      : [],
  ];
}

export const runLine = (run: Pick<Run, "id" | "status" | "command"> & { readonly standing: string }): string =>
  [run.id, run.status, run.standing, oneLine(run.command)].join("\t");

export const evidenceLines = (run: Effect.Success<ReturnType<typeof showEvidence>>): Array<string> => [
  `${run.id}: ${run.command}`,
  `${run.status} (exit ${run.exitCode}), ${run.standing}, at ${run.startedAt}, in ${run.cwd}, ${run.durationMs} ms`,
  ...run.why ? [`why: ${run.why}`] : [],
  `transcript: ${run.transcriptFile ?? "none on this machine"}`,
  ...run.output ? ["", withLf(run.output).trimEnd()] : [],
];

export const dismissedStep = (task: OpenTask, run: string): Step => ({
  headline: `Dismissed ${run}.`,
  next: commandFor(task, "next"),
});
