// What a list and a check need of a task: plain JSON, and a small part of its facts.
import { type CheckedTask, checkedTask } from "../checks/tasks.ts";
import { classify } from "./classification.ts";
import type { Flaw } from "./files.ts";
import { pathIn, type Task } from "./task.ts";
import { type Ordered, orderedOf } from "../teams/ordered.ts";

type Listed = "id" | "key" | "title" | "folder" | "module" | "state" | "completion" | "queues" | "reviewStatus";

/** What a task is found by, and what its line in a list shows. */
export interface Listing extends Pick<Task, Listed>, Ordered {
  readonly tombstoned: boolean;
  readonly preset: string;
  /** The status, the decision and the promotion state of its lessons. */
  readonly lessons: ReadonlyArray<string>;
  readonly inferredModule: string;
  readonly caveats: ReadonlyArray<string>;
  /** Their files are relative to the project. */
  readonly unreadable: ReadonlyArray<Flaw>;
}

export interface TaskSummary extends Listing, CheckedTask {}

export function listingOf(task: Task): Listing {
  const { id, key, title, folder, module, state, completion, queues, reviewStatus } = task;
  const { plan, lessons, record, unreadable } = task.facts;
  const { links, fate } = orderedOf(task);
  return {
    id,
    key,
    title,
    folder,
    module,
    state,
    completion,
    queues,
    reviewStatus,
    links,
    fate,
    tombstoned: plan.tombstone !== null,
    preset: plan.preset,
    lessons: [lessons.status, lessons.reviewDecision, lessons.promotionState],
    inferredModule: classify(task).inferredModule,
    caveats: record?.caveats ?? [],
    unreadable: unreadable.map((flaw) => ({ ...flaw, file: pathIn(task, flaw.file) })),
  };
}

export const summaryOf = (task: Task): TaskSummary => Object.assign(listingOf(task), checkedTask(task));
