import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Problem } from "../domain/checks/diagnostic.ts";
import type { GitFailed, Refused, Unreadable } from "../domain/errors.ts";
import type { Layout } from "../domain/project/layout.ts";
import type { Reader } from "../domain/project/reader.ts";
import type { TaskAmbiguous, TaskNotFound } from "../domain/tasks/resolve.ts";
import type { OpenTask, Task } from "../domain/tasks/task.ts";
import type { NoActiveTask } from "../domain/tasks/active.ts";
import type { TaskSummary } from "../domain/tasks/summary.ts";

export interface Scan<T = Task> {
  /** In the order of their folders. */
  readonly tasks: ReadonlyArray<T>;
  /** What is wrong among the task folders and belongs to no one task. */
  readonly problems: ReadonlyArray<Problem>;
}

export interface ScanOptions {
  /** Whether the tasks' full records are wanted. Without it the facts are abridged, and the scan is quicker. */
  readonly full: boolean;
  /** Which folders to look into. By default, all. */
  readonly only?: (folder: string) => boolean;
}

export type ScanError = GitFailed | Refused | Unreadable;

/** The one way to read tasks. */
export class Scanner extends Context.Service<Scanner, {
  /** Every task. One that cannot be read is there too, and says so. */
  readonly all: (options: ScanOptions) => Effect.Effect<Scan, ScanError>;
  /** Every task, summed up. This is the quickest, and all that a check or a list needs. */
  readonly summaries: Effect.Effect<Scan<TaskSummary>, ScanError>;
  /** Every task as a draft would leave it, in the layout that the project would then have. The facts are abridged. */
  readonly drafted: (layout: Layout, draft: Reader) => Effect.Effect<Scan, ScanError>;
  /** One task, by default the active one, from its files and never from the cache. It reads no other task. */
  readonly task: (
    reference: string | undefined,
  ) => Effect.Effect<OpenTask, ScanError | TaskNotFound | TaskAmbiguous | NoActiveTask>;
}>()("harness/Scanner") {}
