// `preset run` and `preset action`.
import * as Effect from "effect/Effect";
import { deciding, reading } from "../../domain/errors.ts";
import { creationInputs, judgeUse, type ScriptKind, scriptNamed } from "../../domain/presets/running.ts";
import { MIB } from "../../domain/presets/script.ts";
import { isLocal } from "../../domain/project/layout.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { recordable } from "../records/notes.ts";
import { refusalOfTombstone } from "../tasks/change_task.ts";
import { requireConsent } from "./consent.ts";
import { resolveInputs } from "./inputs.ts";
import { invoke } from "./invoke.ts";
import { openPreset } from "./open.ts";

export interface RunRequest extends WriteOptions {
  readonly id: string;
  readonly name: string;
  readonly task: string | undefined;
  /** An action's inputs, as `name=value`. */
  readonly input?: ReadonlyArray<string>;
  readonly allowScripts: boolean;
  readonly useCurrentPreset: boolean;
  readonly reason: string | undefined;
}

export const runPresetScript = Effect.fn("runPresetScript")(function* (kind: ScriptKind, request: RunRequest) {
  const from = yield* openPreset(request.id);
  const { name, script } = yield* deciding(() => scriptNamed(from.preset, kind, request.name));
  const actionInputs = "inputs" in script
    ? yield* resolveInputs(`Action ${name}`, script.inputs, request.input ?? [], MIB)
    : undefined;
  const reason = request.useCurrentPreset && request.reason ? yield* recordable("reason", request.reason) : "";
  yield* requireConsent(from, request.allowScripts);

  // The lock is held while the script runs, so what it was shown is still so when its work is published.
  const transaction = yield* (yield* Store).begin(request);
  const task = yield* (yield* Scanner).task(request.task);
  const drift = yield* deciding(() => refusalOfTombstone(task) ?? judgeUse(from, task, reason));
  const desk = yield* openDesk;
  const inputs = yield* reading(() => creationInputs(desk.draft, task));
  const invoked = yield* invoke(desk, { from, name, script, task, inputs, actionInputs, drift });

  const subject = `chore(harness): run preset ${kind === "action" ? "action " : ""}${from.preset.id} ${name}`;
  const message = drift.accepted ? `${subject}\n\nThe preset has changed since the task was made: ${reason}` : subject;
  const change = yield* reading(() => desk.draft.toChange(isLocal(task.folder) ? undefined : message));
  return { from, name, task, drift, invoked, outcome: yield* transaction.apply(change) };
}, Effect.scoped);

export type ScriptRun = Effect.Success<ReturnType<typeof runPresetScript>>;
