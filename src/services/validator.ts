import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Problem } from "../domain/checks/diagnostic.ts";
import type { Task } from "../domain/tasks/task.ts";

export class Validator extends Context.Service<Validator, {
  /** Judges the tasks, and the project's context documents and global tables. */
  readonly check: (tasks: ReadonlyArray<Task>, strict: boolean) => Effect.Effect<ReadonlyArray<Problem>>;
}>()("harness/Validator") {}
