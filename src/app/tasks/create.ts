import * as Effect from "effect/Effect";
import { BadUsage, deciding, reading } from "../../domain/errors.ts";
import { misuseOfModule, type NewTask, planNewTask } from "../../domain/lifecycle/create.ts";
import type { Desk } from "../../domain/lifecycle/edit.ts";
import { token } from "../../domain/markdown/inline.ts";
import { Git } from "../../services/git.ts";
import { Store } from "../../services/store.ts";
import { openDesk, type WriteOptions } from "../desk.ts";
import { committableIfAny, recordable } from "../records/notes.ts";
import { type TaskChanged, wrapUp } from "./change_task.ts";
import { draftDependencies } from "../teams/depend.ts";

/** A task as its preset would have it, if it has one. This may ask a person, so it comes before the lock. */
export const orderTask = Effect.fnUntraced(function* (wanted: NewTask) {
  const { module, preset = module === undefined ? "none" : "module", input = [] } = wanted;
  yield* deciding(() => misuseOfModule(wanted));
  if (token(preset) !== "none") {
    const { choosePreset } = yield* Effect.promise(() => import("../presets/for_task.ts"));
    return yield* choosePreset(preset, wanted);
  }
  if (input.length === 0) return { task: { ...wanted, preset: undefined }, furnish: undefined };
  return yield* new BadUsage({ message: "--input is for a preset", hint: "Name one with --preset." });
});

type Order = Effect.Success<ReturnType<typeof orderTask>>;

/** Writes a new task's files into a draft. `plan` is the wanted one as it was recorded. */
export const draftNewTask = Effect.fnUntraced(function* (desk: Desk, { task: ordered, furnish }: Order) {
  const wanted = ordered.module === undefined ? ordered : {
    ...ordered,
    module: yield* (yield* Effect.promise(() => import("../modules/for_task.ts"))).moduleForTask(
      desk,
      ordered.module,
      ordered,
    ),
  };
  const creator = yield* (yield* Git).identity;
  const plan = wanted.plan === undefined ? undefined : yield* recordable("plan", wanted.plan);
  const title = yield* committableIfAny(wanted.title);
  const location = yield* deciding(() =>
    planNewTask(desk, { ...wanted, title, plan }, creator && `${creator.name} <${creator.email}>`)
  );
  if (furnish !== undefined) yield* furnish(desk, location);
  yield* draftDependencies(desk, [{ task: location, add: wanted.dependsOn ?? [] }]);
  return { location, plan };
});

export const createTask = Effect.fn("createTask")(function* (wanted: NewTask, options: WriteOptions) {
  const order = yield* orderTask(wanted);
  const transaction = yield* (yield* Store).begin({ ...options, ...wanted.local && { commits: false } });
  const desk = yield* openDesk;
  const { location } = yield* draftNewTask(desk, order);
  const { task, change } = yield* reading(() =>
    wrapUp(desk, location, ({ id }) => `chore(harness): register task ${id}`)
  );
  return { task, outcome: yield* transaction.apply(change) } satisfies TaskChanged;
}, Effect.scoped);
