// The file that `HARNESS_PRESET_CONTEXT` names.
import type { Layout } from "../project/layout.ts";
import { joinPath } from "../project/paths.ts";
import type { Task } from "../tasks/task.ts";
import type { Usable } from "./package.ts";
import type { Runnable } from "./preset.ts";
import { pathTokens, shownFolder, taskTokens } from "./reach.ts";
import type { Values } from "./values.ts";

export interface Drift {
  readonly detected: boolean;
  readonly accepted: boolean;
  readonly recordedManifestSha256: string;
  readonly currentManifestSha256: string;
  readonly reason: string;
}

/** One script of a preset, to be run for one task. */
export interface Invocation {
  readonly from: Usable;
  readonly name: string;
  readonly script: Runnable;
  readonly task: Task;
  /** Those that the task was made with. */
  readonly inputs: Values;
  /** An action's own; `undefined` for an entrypoint. */
  readonly actionInputs?: Values | undefined;
  readonly drift?: Drift | undefined;
}

export const taskKernel = (task: Task) => ({
  taskId: task.id,
  taskPath: task.folder,
  state: task.state,
  lifecycleState: task.lifecycleState,
  materialsIssues: task.materialIssues.map(({ code, message }) => ({ code, message })),
});

type Stage = Readonly<Record<"targetRoot" | "outputRoot" | "materializationManifestPath" | "runtimeModule", string>>;

export function contextOf(invocation: Invocation, layout: Layout, values: Values, stage: Stage): object {
  const { from: { preset, source, scriptSha256s }, name, task, inputs, actionInputs, drift } = invocation;
  const { runtimeModule, ...folders } = stage;
  const paths = pathTokens(layout);
  const own = taskTokens(shownFolder(layout, task));
  return {
    ...actionInputs === undefined ? { schemaVersion: "preset-run-context/v1", entrypoint: name, inputs } : {
      schemaVersion: "preset-action-context/v1",
      action: { id: name, type: "script" },
      inputs: actionInputs,
      creationInputs: inputs,
      presetDrift: drift,
      taskKernel: taskKernel(task),
    },
    preset: { id: preset.id, version: preset.version, source, manifestSha256: preset.manifestSha256 },
    task: { id: task.id, ref: task.id, dir: own.dir, taskPlanPath: own.taskPlan, paths: own },
    ...folders,
    targetRootPolicy: "A copy of what the script may read. What it changes within its scopes is published.",
    paths,
    absolutePaths: Object.fromEntries(
      Object.entries(paths).map(([key, path]) => [key, joinPath(stage.targetRoot, path)]),
    ),
    runtime: { module: runtimeModule, coreModule: runtimeModule },
    values,
    audit: { manifestSha256: preset.manifestSha256, scriptSha256s, resolvedInputs: inputs },
  };
}
