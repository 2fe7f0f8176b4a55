import type { Task } from "./task.ts";

/** Why a task may not be archived; empty if it may. */
export function archiveBlockReason(task: Task): string {
  const { tombstone } = task.facts.plan;
  if (tombstone?.state === "archived") return "it is archived already";
  if (tombstone?.state === "superseded") return "it is superseded";
  if (task.blockingFindings.length > 0) return "it has a blocking finding";
  if (task.state === "blocked" || task.queues.includes("blocked")) return "it is blocked";
  if (task.confirmed || (task.budget === "simple" && task.lifecycleState === "closed")) return "";
  return task.budget === "simple" ? "it is not finished" : "no person has confirmed it";
}
