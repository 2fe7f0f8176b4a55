import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { reportOf } from "../../app/presets/invoke.ts";
import { runPresetScript, type ScriptRun } from "../../app/presets/run.ts";
import { digest } from "../../domain/digest.ts";
import { taskKernel } from "../../domain/presets/context.ts";
import type { ScriptKind } from "../../domain/presets/running.ts";
import { describe } from "../describe.ts";
import { argument, text, toggle, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { presetScriptFlags } from "../new_task_flags.ts";
import { exitWith, printJson, printLines, printNotes } from "../output.ts";
import { changeRecords, commitLine, commitRecord, isDryRun } from "../print/change.ts";

function recordOf(kind: ScriptKind, { from, name, task, drift, invoked, outcome }: ScriptRun) {
  const paths = outcome.files.map(({ path }) => path);
  return {
    preset: from.preset.id,
    [kind]: name,
    taskId: task.id,
    status: invoked.status,
    materialized: invoked.failed ? [] : invoked.writes.map(({ source, destination, type, bytes }) => ({
      source,
      destination,
      type,
      sha256: digest(bytes),
    })),
    ...invoked.failed && { report: reportOf(invoked).join("\n") },
    governance: {
      commit: commitRecord(outcome, true),
      transaction: {
        operation: kind === "action" ? "preset-action" : "preset-run",
        dryRun: isDryRun(outcome),
        allowedPaths: paths,
        writes: paths,
        generatedSurfaces: [],
        success: !invoked.failed,
      },
    },
    presetDrift: drift,
    ...kind === "action" &&
      { source: from.source, manifestSha256: from.preset.manifestSha256, taskKernel: taskKernel(task) },
  };
}

const present = (kind: ScriptKind, json: boolean) =>
  Effect.fnUntraced(function* (done: ScriptRun) {
    const { from, name, invoked, outcome } = done;
    const headline = `${from.preset.id} ${name}: ${invoked.status}`;
    if (invoked.failed) yield* exitWith(1);
    if (json) return yield* printJson(recordOf(kind, done));
    if (invoked.failed) {
      const report = reportOf(invoked).map((line) => `  ${line}`);
      return yield* printNotes([
        `error: ${headline}`,
        ...report,
        "hint: Nothing was changed. Fix the cause, and run it again.",
      ]);
    }
    yield* printLines([
      headline,
      ...changeRecords(outcome).map(({ action, destination }) => `${action} ${destination}`),
      ...outcome.files.length === 0 ? [] : [commitLine(outcome)],
    ]);
  });

const id = argument("id", "The preset that the task was made with");
const flags = {
  task: text("task", "The task (default: the active one)"),
  allowScripts: presetScriptFlags.allowScripts,
  useCurrentPreset: toggle("use-current-preset", "Run it although it has changed since the task was made"),
  reason: text("reason", "Why that is all right"),
  ...writes,
};

export const run = Command.make(
  "run",
  { id, name: argument("entrypoint", "plan, scaffold or check"), ...flags },
  (input) =>
    runPresetScript("entrypoint", input).pipe(inProject(input), Effect.flatMap(present("entrypoint", input.json))),
).pipe(
  describe("Run a step of a preset in the sandbox", "harness preset run release-closeout plan --task release-1-2"),
);

export const action = Command.make(
  "action",
  { id, name: argument("action", "One of the preset's actions"), input: presetScriptFlags.input, ...flags },
  (input) => runPresetScript("action", input).pipe(inProject(input), Effect.flatMap(present("action", input.json))),
).pipe(
  describe("Run an action of a preset in the sandbox, with its own flags", "harness preset action bug-fix report"),
);
