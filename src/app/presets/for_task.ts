// The part of making a task that a preset plays.
import * as Effect from "effect/Effect";
import { build } from "../../build.ts";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import type { NewTask } from "../../domain/lifecycle/create.ts";
import type { Desk } from "../../domain/lifecycle/edit.ts";
import { creationScripts, shapeTask } from "../../domain/presets/creation.ts";
import { evidenceFilesOf } from "../../domain/presets/evidence.ts";
import { furnishTask } from "../../domain/presets/furnish.ts";
import type { Usable } from "../../domain/presets/package.ts";
import { sessionAmong, type Values } from "../../domain/presets/values.ts";
import type { TaskLocation } from "../../domain/tasks/location.ts";
import { rereadTask } from "../../domain/tasks/read_task.ts";
import { Git } from "../../services/git.ts";
import { requireConsent } from "./consent.ts";
import { resolveInputs } from "./inputs.ts";
import { invoke, reportOf } from "./invoke.ts";
import { openPreset } from "./open.ts";

/** The evidence that comes from outside the preset, by type. */
const observe = Effect.fnUntraced(function* ({ preset }: Usable, inputs: Values) {
  const wanted = new Set(evidenceFilesOf(preset).map(({ type }) => type));
  const session = sessionAmong(inputs);
  return {
    ...session &&
      (yield* (yield* Effect.promise(() => import("../migration/evidence.ts"))).observeMigration(preset, session)),
    "harness-version": `${build.version}\n`,
    ...wanted.has("target-commit") && { "target-commit": `${(yield* (yield* Git).head).sha ?? "n/a"}\n` },
  };
});

const furnish = Effect.fnUntraced(
  function* (desk: Desk, location: TaskLocation, wanted: NewTask, from: Usable, inputs: Values) {
    const { draft, project } = desk;
    const drafted = reading(() => rereadTask(project.layout, draft, location));
    const furnishing = { from, inputs, task: yield* drafted, observed: yield* observe(from, inputs) };
    yield* deciding(() => furnishTask(desk, { ...furnishing, locale: wanted.locale ?? project.locale }));
    for (const [name, script] of creationScripts(from.preset)) {
      const invoked = yield* invoke(desk, { from, name, script, inputs, task: yield* drafted });
      if (!invoked.failed) continue;
      return yield* new Refused({
        code: "preset-check-failed",
        message: [`The ${name} script of preset ${from.preset.id} says ${invoked.status}`, ...reportOf(invoked)].join(
          "\n  ",
        ),
        hint: "No task was made. Fix the cause, and run the command again.",
      });
    }
  },
);

/** Everything that can be refused or asked before the lock is taken. Gives the task as the preset would have it. */
export const choosePreset = Effect.fnUntraced(function* (id: string, wanted: NewTask) {
  const from = yield* openPreset(id);
  const { preset } = from;
  const inputs = yield* resolveInputs(`Preset ${preset.id}`, preset.inputs, wanted.input ?? []);
  const task = yield* deciding(() => shapeTask(preset, wanted, inputs));
  if (creationScripts(preset).length > 0) yield* requireConsent(from, wanted.allowScripts ?? false);
  return { task, furnish: (desk: Desk, location: TaskLocation) => furnish(desk, location, task, from, inputs) };
});
