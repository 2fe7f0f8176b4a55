import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Problem } from "../domain/checks/diagnostic.ts";
import type { CheckedTask } from "../domain/checks/tasks.ts";

export class Validator extends Context.Service<Validator, {
  /** Gathers the tasks' problems, and judges their presets. */
  readonly tasks: (tasks: ReadonlyArray<CheckedTask>) => Effect.Effect<ReadonlyArray<Problem>>;
  /** Judges the project's context documents and global tables. */
  readonly documents: (strict: boolean) => Effect.Effect<ReadonlyArray<Problem>>;
}>()("harness/Validator") {}
