import * as Effect from "effect/Effect";
import { type Candidate, loadPreset, locatePreset, locatePresets, type Shelf } from "../domain/presets/discovery.ts";
import { needsYaml } from "../domain/presets/manifest.ts";
import { PRESETS_FOLDER } from "../domain/presets/preset.ts";
import type { Presets } from "../services/presets.ts";
import { diskReader } from "./disk.ts";

const userHome = (): string | undefined => Deno.env.get("HOME") || Deno.env.get("USERPROFILE") || undefined;

/** The YAML parser is slow to load, and most manifests can do without it. */
const yamlFor = (candidates: ReadonlyArray<Candidate>) =>
  candidates.some(({ manifest }) => typeof manifest === "string" && needsYaml(manifest))
    ? Effect.promise(() => import("yaml"))
    : Effect.succeed(undefined);

export function makePresets(projectRoot: string, home: string | undefined = userHome()): Presets["Service"] {
  const shelves: Array<Shelf> = [{ source: "project", reader: diskReader(`${projectRoot}/${PRESETS_FOLDER}`) }];
  if (home !== undefined) shelves.push({ source: "user", reader: diskReader(`${home}/${PRESETS_FOLDER}`) });
  return {
    find: Effect.fnUntraced(function* (ids) {
      const located = [...new Set(ids)].flatMap((id) => {
        const candidate = locatePreset(shelves, id);
        return candidate === undefined ? [] : [{ id, candidate }];
      });
      const yaml = yield* yamlFor(located.map(({ candidate }) => candidate));
      return new Map(located.map(({ id, candidate }) => [id, loadPreset(candidate, yaml)]));
    }),
    list: Effect.gen(function* () {
      const candidates = locatePresets(shelves);
      const yaml = yield* yamlFor(candidates);
      return candidates.map((candidate) => loadPreset(candidate, yaml));
    }),
  };
}
