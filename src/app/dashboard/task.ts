import * as Effect from "effect/Effect";
import { documentsBelow } from "../../domain/dashboard/documents.ts";
import { gateOf, runsOf, taskFacts } from "../../domain/dashboard/task_view.ts";
import { refusalOfWork } from "../../domain/lifecycle/work.ts";
import type { Proof } from "../../domain/proof/proof.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Workspace } from "../../services/workspace.ts";
import { type Comparer, comparer, diffTask } from "../proof/diff.ts";
import { examineTask, planOf } from "../proof/gather.ts";
import { refusalOfTombstone } from "../tasks/change_task.ts";
import { approvalOf } from "../tasks/confirm.ts";
import { refusalOfReturn } from "../tasks/lifecycle.ts";
import { panelsOf } from "./presets.ts";

/** All that takes a look at the product. */
export const judge = Effect.fnUntraced(function* (task: OpenTask, proof: Proof, lines: Comparer | undefined) {
  const live = refusalOfTombstone(task) === undefined;
  return {
    ...gateOf(task, proof),
    plan: yield* planOf(task),
    runs: runsOf(task, proof),
    diff: yield* diffTask(task, proof, lines),
    /** What a confirmation would be of. Empty where none can be given. */
    seen: "",
    mayWork: live && refusalOfWork(task) === undefined,
    mayReturn: live && refusalOfReturn(task) === undefined,
  };
});
export type Judged = Effect.Success<ReturnType<typeof judge>>;

export interface TaskView extends ReturnType<typeof taskFacts> {
  readonly panels: Effect.Success<ReturnType<typeof panelsOf>>;
  /** A snapshot judges only the tasks that have records. */
  readonly judged: Judged | null;
}

export const viewTask = Effect.fn("viewTask")(function* (reference: string) {
  const { task, proof } = yield* examineTask(reference);
  const { reader } = yield* Workspace;
  const files = documentsBelow(reader, task.folder, new Set());
  const view: TaskView = {
    ...taskFacts(task, task.records, files),
    panels: yield* panelsOf(task),
    judged: { ...yield* judge(task, proof, comparer(reader)), seen: (yield* approvalOf(task, proof)).content },
  };
  return view;
});
