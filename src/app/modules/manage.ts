// The commands that write a module's declaration, files and steps.
import * as Effect from "effect/Effect";
import type { Problem } from "../../domain/checks/diagnostic.ts";
import { deciding, reading } from "../../domain/errors.ts";
import { checkDeclarations } from "../../domain/modules/check.ts";
import { findModule, type Module } from "../../domain/modules/module.ts";
import {
  type ModuleDesk,
  type ModuleWish,
  newModule,
  planModuleFiles,
  planRegister,
  planUnregister,
} from "../../domain/modules/register.ts";
import { planStep } from "../../domain/modules/set_step.ts";
import type { StepState } from "../../domain/modules/steps.ts";
import type { Locale } from "../../domain/project/project.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { draftCapability } from "../project/set_up.ts";
import { withModules } from "./desk.ts";

/** Locks, lets `plan` edit a draft or refuse, and commits under the subject that it answers with. */
const changeModules = Effect.fnUntraced(function* <A extends { readonly subject: string }, E, R>(
  options: WriteOptions,
  plan: (desk: ModuleDesk) => Effect.Effect<A, E, R>,
) {
  const transaction = yield* (yield* Store).begin(options);
  const desk = yield* withModules(yield* openDesk);
  const planned = yield* plan(desk);
  const change = yield* reading(() => desk.draft.toChange(`chore(harness): ${planned.subject}`));
  return { ...planned, outcome: yield* transaction.apply(change) };
}, Effect.scoped);

/** Registers a module in a draft, and declares the capability with the project's first. Answers with any warnings. */
export const draftModule = Effect.fnUntraced(function* (desk: ModuleDesk, module: Module, locale: Locale | undefined) {
  yield* draftCapability(desk.draft, "module-parallel");
  return yield* reading((): ReadonlyArray<Problem> => {
    planRegister(desk, module, locale);
    return checkDeclarations(desk.project.layout, desk.draft, [...desk.modules, module], [module]);
  });
});

export const registerModule = (key: string, wish: ModuleWish, locale: Locale | undefined, options: WriteOptions) =>
  changeModules(
    options,
    Effect.fnUntraced(function* (desk) {
      const module = yield* deciding(() => newModule(desk, key, wish, (name) => `--${name}`));
      return { module, warnings: yield* draftModule(desk, module, locale), subject: `register module ${module.key}` };
    }),
  );

/** Restores the missing files of one module, or of all. */
export const scaffoldModules = (key: string | undefined, locale: Locale | undefined, options: WriteOptions) =>
  changeModules(
    options,
    Effect.fnUntraced(function* (desk) {
      const modules = key === undefined ? desk.modules : [yield* deciding(() => findModule(desk.modules, key))];
      yield* reading(() => modules.forEach((module) => planModuleFiles(desk, module, locale)));
      return { modules, subject: `scaffold ${key === undefined ? "all modules" : `module ${modules[0]?.key}`}` };
    }),
  );

export const unregisterModule = (key: string, options: WriteOptions) =>
  changeModules(
    options,
    Effect.fnUntraced(function* (desk) {
      const module = yield* deciding(() => findModule(desk.modules, key));
      yield* deciding(() => planUnregister(desk, module));
      return { module, subject: `unregister module ${module.key}` };
    }),
  );

export const setModuleStep = (key: string, step: string, state: StepState, options: WriteOptions) =>
  changeModules(
    options,
    Effect.fnUntraced(function* (desk) {
      const module = yield* deciding(() => findModule(desk.modules, key));
      const set = yield* deciding(() => planStep(desk, module, step, state));
      return { ...set, module, subject: `update module ${module.key} step ${set.stepId}` };
    }),
  );
