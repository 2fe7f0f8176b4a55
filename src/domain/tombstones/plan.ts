// Putting a task away, bringing it back, and removing it. None of these changes its state or closes it.
import type { Refused } from "../errors.ts";
import { record, type TaskDesk } from "../lifecycle/edit.ts";
import { escapeText } from "../markdown/inline.ts";
import { appendBlock, formatFields, insertAfter } from "../markdown/splice.ts";
import { findSection } from "../markdown/sections.ts";
import { isLocal } from "../project/layout.ts";
import { deactivate } from "../tasks/active.ts";
import { FILE } from "../tasks/files.ts";
import type { TaskLocation } from "../tasks/location.ts";
import type { Tombstone } from "../tasks/plan.ts";
import { type OpenTask, pathIn, type Task } from "../tasks/task.ts";
import { timestampOf } from "../time.ts";
import { removeTombstone, setSuperseded, supersededIn } from "./marks.ts";
import { homeOf, moveTask, restingPlaceOf } from "./places.ts";
import { dropClaim } from "../teams/claims.ts";

export interface Burial {
  readonly state: Tombstone["state"];
  /** For the log. */
  readonly action: string;
  readonly reason: string;
  readonly operator?: string | undefined;
  readonly supersededBy?: string | undefined;
  readonly release?: string | undefined;
  /** More rows, as plain text. */
  readonly fields?: ReadonlyArray<readonly [string, string]>;
}

function logStep({ draft, task, now }: TaskDesk, action: string, reason: string): void {
  const entry = `- ${timestampOf(now)} ${escapeText(`${action}: ${reason}`)}`;
  const titles = ["tombstone log"];
  draft.edit(pathIn(task, FILE.progress), (outline) => {
    const last = findSection(outline, titles)?.lines.find((_, at, lines) => !lines[at + 1]?.text.startsWith("- "));
    return [last ? insertAfter(last, entry) : appendBlock(outline, `## Tombstone Log\n\n${entry}`)];
  }, () => "# Progress\n");
}

/** Answers with the task at its new place. */
export function planBurial(desk: TaskDesk, burial: Burial): OpenTask | Refused {
  const { draft, task, now, project: { layout } } = desk;
  const { state, reason, supersededBy } = burial;
  const [home, place] = [homeOf(layout, task), restingPlaceOf(layout, task, state, burial.release)];
  const rows = Object.entries({
    "State": state,
    ...supersededBy && { "Superseded By": supersededBy },
    "Reason": reason,
    "Operator": burial.operator?.trim() || "coordinator",
    "Timestamp": timestampOf(now),
    "Reopen Eligible": "yes",
    "Archive Eligible": state === "archived" ? "yes" : "no",
    ...place.archived && { "Original Path": home.folder, "Storage Path": place.folder },
  });
  const table = formatFields(Object.fromEntries([...rows, ...burial.fields ?? []].map((row) => row.map(escapeText))));
  draft.edit(pathIn(task, FILE.plan), removeTombstone);
  draft.edit(pathIn(task, FILE.plan), (outline) => [appendBlock(outline, `## Task Tombstone\n\n${table}`)]);
  logStep(desk, burial.action, reason);
  deactivate(draft, task);
  dropClaim(draft, task);
  return moveTask(desk, task, place) ?? { ...task, ...place };
}

/** The rows that say who archived a task, and on whose confirmation. */
export function archiveRows({ task, now }: TaskDesk, archivedBy: string): Array<readonly [string, string]> {
  const claim = task.confirmed ? task.confirmation?.claim.values : undefined;
  return Object.entries({
    "Archived By": archivedBy,
    "Archived At": timestampOf(now),
    ...claim && {
      "Review Confirmed By": claim.reviewer ?? "",
      "Review Confirmed At": claim.confirmedAt ?? "",
      "Review Confirmation ID": claim.confirmationId ?? "",
      "Review Commit SHA": claim.reviewCommitSha ?? "",
    },
  });
}

export function planReturn(desk: TaskDesk, reason: string): OpenTask | Refused {
  const { draft, task, project: { layout } } = desk;
  const home = homeOf(layout, task);
  draft.edit(pathIn(task, FILE.plan), removeTombstone);
  logStep(desk, "task-reopen", reason);
  if (task.archived && task.facts.record?.started) record(desk, { type: "moved" });
  return moveTask(desk, task, home) ?? { ...task, ...home };
}

/** Says in the successor's plan that it replaces the task, or no longer does. A committed plan names no local task. */
export function linkSuccessor({ draft, task }: TaskDesk, successor: TaskLocation, linked: boolean): void {
  if (isLocal(task.folder) && !isLocal(successor.folder)) return;
  draft.edit(pathIn(successor, FILE.plan), (outline) => {
    const ids = supersededIn(outline);
    if (ids.includes(task.id) === linked) return [];
    return setSuperseded(outline, linked ? [...ids, task.id] : ids.filter((id) => id !== task.id));
  });
}

export const isBuriedAs = ({ facts: { plan: { tombstone } } }: Task, { state, supersededBy = "" }: Burial): boolean =>
  tombstone?.state === state && tombstone.supersededBy === supersededBy;
