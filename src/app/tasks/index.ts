import * as Effect from "effect/Effect";
import { checkDuplicateKeys } from "../../domain/checks/tasks.ts";
import { digestLater } from "../../domain/digest.ts";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { indexRecord, sourceTextOf } from "../../domain/reports/index_record.ts";
import type { Task } from "../../domain/tasks/task.ts";
import type { ScanOptions } from "../../services/scanner.ts";
import { Workspace } from "../../services/workspace.ts";
import { currentTime } from "../desk.ts";
import { listTasks } from "./list.ts";

export function refusalOfDuplicates(tasks: ReadonlyArray<Task>): Refused | undefined {
  const [duplicate] = checkDuplicateKeys(tasks);
  return duplicate &&
    new Refused({ code: duplicate.code, message: `${duplicate.file}: ${duplicate.message}`, hint: duplicate.fix });
}

/** Every task, provided that their keys can index them. */
export const indexableTasks = Effect.fn("indexableTasks")(function* (options: ScanOptions) {
  const { tasks } = yield* listTasks({ includeArchived: true }, options);
  return yield* deciding(() => refusalOfDuplicates(tasks) ?? tasks);
});

export const indexTasks = Effect.fn("indexTasks")(function* (tasks: ReadonlyArray<Task>) {
  const { project, reader } = yield* Workspace;
  // One task is hashed while the next is read.
  const hashOf = Effect.fnUntraced(function* (task: Task) {
    const text = yield* reading(() => sourceTextOf(task, reader));
    return [task.key, yield* Effect.promise(() => digestLater(text))] as const;
  });
  const hashes = yield* Effect.forEach(tasks, hashOf, { concurrency: 8 });
  return indexRecord(project.layout, tasks, Object.fromEntries(hashes), yield* currentTime);
});
