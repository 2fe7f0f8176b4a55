import { token } from "../markdown/inline.ts";
import { stateOf } from "./state.ts";
import type { Listing } from "./summary.ts";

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
  /** This one takes the other tasks and work trees into account, so a `Board` judges it. */
  readonly ready?: boolean | undefined;
  readonly includeArchived?: boolean | undefined;
}

export function matchesFilter(task: Listing, filter: TaskFilter): boolean {
  const among = (wanted: string | undefined, ...values: ReadonlyArray<string>): boolean =>
    wanted === undefined || values.some((value) => token(value) === token(wanted));
  const wantsTombstones = filter.includeArchived || token(filter.queue ?? "") === "soft-deleted-superseded";
  return (!task.tombstoned || wantsTombstones) &&
    among(filter.state && (stateOf(filter.state) ?? filter.state), task.state) &&
    among(filter.module, task.module ?? "none") &&
    among(filter.queue, ...task.queues) &&
    among(filter.preset, task.preset) &&
    among(filter.review, task.reviewStatus) &&
    among(filter.lesson, ...task.lessons) &&
    (!filter.missingMaterials || task.queues.includes("missing-materials")) &&
    (filter.search === undefined ||
      [task.id, task.key, task.title, task.folder, task.inferredModule].join("\n").toLowerCase()
        .includes(filter.search.toLowerCase()));
}
