import * as Effect from "effect/Effect";
import { reading, Refused, Unreadable } from "../../domain/errors.ts";
import type { Desk } from "../../domain/lifecycle/edit.ts";
import { readOutline } from "../../domain/markdown/outline.ts";
import type { ModuleDesk } from "../../domain/modules/register.ts";
import { declaredModules } from "../../domain/modules/tables.ts";

/** The desk with the modules that its draft declares now: the manifest may have changed since the command began. */
export const withModules = Effect.fnUntraced(function* (desk: Desk) {
  const { project, project: { layout }, draft } = desk;
  if (project.mode === "local") {
    const message = "Modules need a project that is committed, and this folder has none";
    return yield* new Refused({ code: "no-project", message, hint: "harness init --capabilities module-parallel" });
  }
  const [yaml, v2] = layout.modulesIn === "manifest"
    ? yield* Effect.promise(() => Promise.all([import("yaml"), import("../../domain/project/manifest_v2.ts")]))
    : [];
  return yield* reading((): ModuleDesk => {
    const [line] = yaml ? [] : readOutline(draft.text(layout.moduleRegistry) ?? "").conflicts;
    if (line !== undefined) {
      const [reason, hint] = ["This is a conflict marker", "Finish the merge in this file."];
      throw new Unreadable({ code: "conflict-marker", file: layout.moduleRegistry, line, reason, hint });
    }
    const modules = v2?.readManifest(layout.manifest, draft.text(layout.manifest) ?? "").modules ?? [];
    const fresh = { ...desk, project: { ...project, modules } };
    return { ...fresh, yaml, modules: declaredModules(fresh) };
  });
});
