import { token } from "../markdown/inline.ts";
import { classify } from "./classification.ts";
import { stateOf } from "./state.ts";
import type { Task } from "./task.ts";

/** All that are given must hold. Values are compared without regard to case, `-` and `_`. */
export interface TaskFilter {
  readonly state?: string | undefined;
  readonly module?: string | undefined;
  readonly queue?: string | undefined;
  readonly preset?: string | undefined;
  readonly review?: string | undefined;
  readonly lesson?: string | undefined;
  readonly search?: string | undefined;
  readonly missingMaterials?: boolean | undefined;
  readonly includeArchived?: boolean | undefined;
}

export function matchesFilter(task: Task, filter: TaskFilter): boolean {
  const among = (wanted: string | undefined, ...values: ReadonlyArray<string>): boolean =>
    wanted === undefined || values.some((value) => token(value) === token(wanted));
  const { lessons, plan } = task.facts;
  const wantsTombstones = filter.includeArchived || token(filter.queue ?? "") === "soft-deleted-superseded";
  return (plan.tombstone === null || wantsTombstones) &&
    among(filter.state && (stateOf(filter.state) ?? filter.state), task.state) &&
    among(filter.module, task.module ?? "none") &&
    among(filter.queue, ...task.queues) &&
    among(filter.preset, plan.preset) &&
    among(filter.review, task.reviewStatus) &&
    among(filter.lesson, lessons.status, lessons.reviewDecision, lessons.promotionState) &&
    (!filter.missingMaterials || task.queues.includes("missing-materials")) &&
    (filter.search === undefined ||
      [task.id, task.key, task.title, task.folder, classify(task).inferredModule].join("\n").toLowerCase()
        .includes(filter.search.toLowerCase()));
}
