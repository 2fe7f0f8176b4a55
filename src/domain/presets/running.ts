// Whether a preset's script may be run for a task that exists.
import { Refused } from "../errors.ts";
import { oneLine } from "../markdown/inline.ts";
import { objectOf } from "../objects.ts";
import { joinPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { presetUseOf, type Task } from "../tasks/task.ts";
import { AUDIT_FILE, readRecord } from "./bundle.ts";
import type { Drift } from "./context.ts";
import { driftOf } from "./drift.ts";
import type { Usable } from "./package.ts";
import { type Action, type Entrypoint, type Preset, presetId } from "./preset.ts";
import type { Values } from "./values.ts";

export type ScriptKind = "entrypoint" | "action";

export function scriptNamed(
  preset: Preset,
  kind: ScriptKind,
  typed: string,
): { name: string; script: Entrypoint | Action } | Refused {
  const scripts = Object.entries<Entrypoint | Action>(kind === "action" ? preset.actions : preset.entrypoints)
    .filter(([name, { type }]) => type !== "template" && name !== "newTask");
  const [name, script] = scripts.find(([name]) => name === presetId(typed)) ?? [];
  if (name !== undefined && script !== undefined) return { name, script };
  return new Refused({
    code: "preset-script-not-found",
    message: `Preset ${preset.id} has no ${kind} "${oneLine(typed)}" to run`,
    hint: scripts.length > 0
      ? `It has: ${scripts.map(([name]) => name).join(", ")}.`
      : `See what it has with: harness preset inspect ${preset.id}`,
  });
}

/** A preset that has changed since the task was made is used only with a `reason`. */
export function judgeUse(from: Usable, task: Task, reason: string): Drift | Refused {
  const { id, manifestSha256 } = from.preset;
  const use = presetUseOf(task);
  if (use === undefined || presetId(use.preset) !== id) {
    return new Refused({
      code: "preset-not-of-task",
      message: `${task.id} was not made with preset ${id}`,
      hint: `Name another task with --task, or make one: harness new-task NAME --preset ${id}`,
    });
  }
  const changes = driftOf(use, from);
  const detected = changes.length > 0;
  if (detected && reason === "") {
    return new Refused({
      code: "preset-drift",
      message: `Preset ${id} has changed since ${task.id} was made: ${changes.join("; ")}`,
      hint: 'To run it as it is now, add --use-current-preset --reason "why".',
    });
  }
  const { audit } = use.bundle;
  return {
    detected,
    accepted: detected,
    recordedManifestSha256: typeof audit === "object" ? audit.manifestSha256 : "",
    currentManifestSha256: manifestSha256,
    reason: detected ? reason : "",
  };
}

/** The inputs that a task was made with, from its audit. */
export function creationInputs(reader: Reader, task: Task): Values {
  const bundle = task.facts.bundle?.path;
  const inputs = bundle && readRecord(reader, joinPath(bundle, AUDIT_FILE), (audit) => objectOf(audit.resolvedInputs));
  return objectOf(inputs);
}
