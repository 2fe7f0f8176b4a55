// The little that ordering and claiming need to know of a task. It is part of the task's cached summary.
import { isOver } from "../tasks/materials.ts";
import type { Task } from "../tasks/task.ts";
import { type Linked, linksOf } from "./graph.ts";

export interface Ordered extends Linked {
  /** `dropped` is deleted or superseded before it was finished. */
  readonly fate: "open" | "finished" | "dropped";
}

export function orderedOf(task: Task): Ordered {
  const { id, folder, module, facts: { plan } } = task;
  // Only finished work is archived.
  const finished = isOver(task) || plan.tombstone?.state === "archived";
  return {
    id,
    folder,
    module,
    links: linksOf(plan),
    fate: finished ? "finished" : plan.tombstone ? "dropped" : "open",
  };
}

export const isOpen = ({ fate }: Ordered): boolean => fate === "open";
