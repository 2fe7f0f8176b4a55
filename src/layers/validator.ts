import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { checkContextDocs } from "../domain/checks/context_docs.ts";
import { checkGovernanceTables } from "../domain/checks/governance_tables.ts";
import { checkPresetUse } from "../domain/checks/presets.ts";
import { checkDuplicateKeys } from "../domain/checks/tasks.ts";
import { checkDependencies } from "../domain/teams/waiting.ts";
import { Presets } from "../services/presets.ts";
import { Validator } from "../services/validator.ts";
import { Workspace } from "../services/workspace.ts";
import type { CacheFor } from "./cache/cache.ts";

export const validatorLayer = (cacheFor: CacheFor) =>
  Layer.effect(
    Validator,
    Effect.gen(function* () {
      const { project, reader } = yield* Workspace;
      const { layout } = project;
      const presets = yield* Presets;
      return {
        tasks: Effect.fnUntraced(function* (tasks) {
          const uses = tasks.flatMap(({ presetUse }) => presetUse ?? []);
          const installed = yield* presets.find(uses.map(({ preset }) => preset));
          return [
            ...tasks.flatMap(({ problems }) => problems),
            ...checkDuplicateKeys(tasks),
            ...checkDependencies(tasks),
            ...uses.flatMap((use) => checkPresetUse(use, installed.get(use.preset), reader)),
          ];
        }),
        documents: (strict) =>
          Effect.sync(() => {
            const cache = cacheFor(project, "documents");
            const paths = JSON.stringify(layout);
            const problems = [
              ...cache.memo(`context ${paths}`, (files) => checkContextDocs(layout, files)),
              ...cache.memo(`tables ${strict} ${paths}`, (files) => checkGovernanceTables(layout, files, strict)),
            ];
            cache.save();
            return problems;
          }),
      };
    }),
  );
