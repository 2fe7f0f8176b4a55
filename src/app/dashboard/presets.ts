import * as Effect from "effect/Effect";
import { ifReadable } from "../../domain/errors.ts";
import { isReal } from "../../domain/project/real_path.ts";
import { confine, isWithin, withoutTarget } from "../../domain/project/paths.ts";
import { listedRecord } from "../../domain/reports/preset_record.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { Presets } from "../../services/presets.ts";
import { Workspace } from "../../services/workspace.ts";

/** Every preset on every shelf. The first of an id is the one in effect. */
export const viewPresets = Effect.gen(function* () {
  const library = yield* (yield* Presets).library;
  const shelved = [];
  const taken = new Set<string>();
  for (const source of ["project", "user", "builtin"] as const) {
    for (const id of yield* library.idsOn(source)) {
      const opened = yield* Effect.result(library.open(id, source));
      const found = opened._tag === "Failure"
        ? { id, source, valid: false as const, warnings: [], failures: [{ line: 0, message: opened.failure.message }] }
        : opened.success?.found;
      if (found === undefined) continue;
      shelved.push({
        ...listedRecord(found, library.folderOf(source, id)),
        effective: !taken.has(id),
        preset: found.valid ? found.preset : null,
      });
      taken.add(id);
    }
  }
  return shelved;
});
export type PresetView = Effect.Success<typeof viewPresets>[number];

/** The panels that a task's preset declares. Each shows the JSON file of its name in the task's evidence bundle. */
export const panelsOf = Effect.fnUntraced(function* (task: Task) {
  const { preset, evidenceBundle } = task.facts.plan;
  if (task.facts.bundle === null) return [];
  const { reader } = yield* Workspace;
  const found = (yield* (yield* Presets).find([preset])).get(preset);
  return (found?.valid ? found.preset.workbench.panels : []).map((name) => {
    const path = confine(`${withoutTarget(evidenceBundle)}/${name}.json`) ?? "";
    const read = () => isWithin(path, task.folder) && isReal(reader, path, "file", task.folder) && reader.text(path);
    return { name, json: ifReadable(read) || null };
  });
});
