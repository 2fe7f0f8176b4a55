import * as Effect from "effect/Effect";
import { BadUsage, deciding } from "../../domain/errors.ts";
import type { Desk } from "../../domain/lifecycle/edit.ts";
import type { Rewiring } from "../../domain/teams/depend.ts";
import type { WriteOptions } from "../desk.ts";
import { changeTask } from "../tasks/change_task.ts";

/** Writes dependencies into a draft. Most tasks have none, and do not pay for loading the rules. */
export const draftDependencies = Effect.fnUntraced(function* (desk: Desk, all: ReadonlyArray<Rewiring>) {
  const wanted = all.filter(({ add, drop = [] }) => add.length + drop.length > 0);
  if (wanted.length === 0) return;
  const { planDependencies } = yield* Effect.promise(() => import("../../domain/teams/depend.ts"));
  yield* deciding(() => planDependencies(desk, wanted));
});

/** Adds to a task's dependencies, and drops from them. */
export const changeDependencies = Effect.fn("changeDependencies")(
  function* (reference: string | undefined, { add, drop = [] }: Omit<Rewiring, "task">, options: WriteOptions) {
    if (add.length + drop.length === 0) {
      return yield* new BadUsage({ message: "Nothing to change", hint: "Give --depends-on or --drop." });
    }
    return yield* changeTask(
      reference,
      options,
      (desk) => draftDependencies(desk, [{ task: desk.task, add, drop }]),
      ({ id }) => `chore(harness): update dependencies of ${id}`,
    );
  },
);
