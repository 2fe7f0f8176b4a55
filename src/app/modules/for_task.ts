// The part of making a task that its module plays.
import * as Effect from "effect/Effect";
import { deciding, reading } from "../../domain/errors.ts";
import type { NewTask } from "../../domain/lifecycle/create.ts";
import type { Desk } from "../../domain/lifecycle/edit.ts";
import { bareModule, findModule, moduleNamed } from "../../domain/modules/module.ts";
import { newModule, planModuleFiles, validKey } from "../../domain/modules/register.ts";
import { withModules } from "./desk.ts";
import { draftModule } from "./manage.ts";

const REGISTER = "To make it: --register-module --module-title <title> --module-prefix <CODE> --module-scope <path>";
const NO_WISH = { scope: [], shared: [], dependsOn: [] };

/** Sees to it that a task's module is registered and has its files, and answers with its key. */
export const moduleForTask = Effect.fnUntraced(function* (blank: Desk, typed: string, wanted: NewTask) {
  const desk = yield* withModules(blank);
  const { layout } = desk.project;
  const isNew = moduleNamed(desk.modules, typed) === undefined;
  // Where the registry declares them, a module's first task registers it, with no scope.
  if (isNew && (wanted.registerModule || layout.modulesIn === "moduleRegistry")) {
    const module = wanted.registerModule
      ? yield* deciding(() => newModule(desk, typed, wanted.moduleWish ?? NO_WISH, (name) => `--module-${name}`))
      : bareModule(layout, yield* deciding(() => validKey(typed)));
    yield* draftModule(desk, module, wanted.locale);
    return module.key;
  }
  const module = yield* deciding(() => findModule(desk.modules, typed, REGISTER));
  yield* reading(() => planModuleFiles(desk, module, wanted.locale));
  return module.key;
});
