import { type Freshness, freshnessOf, type Proof, standingRuns } from "../proof/proof.ts";
import { eventsOf } from "../records/records.ts";
import type { Run } from "../records/schemas.ts";
import type { OpenTask } from "../tasks/task.ts";

/** What a run counts for now. `closing` is a run that the task was closed on. */
export type RunStanding = Freshness | "closing" | "superseded" | "dismissed" | "capture-only";

export type EvidenceRecord = Run & { readonly standing: RunStanding; readonly dismissedBecause: string | null };

/** Every run of a task, the oldest first. */
export function evidenceRecords({ records, facts }: OpenTask, proof: Proof): Array<EvidenceRecord> {
  const reasons = new Map(eventsOf(records, "dismissed").map(({ run, reason }) => [run, reason]));
  const standing = new Set(standingRuns(records));
  const closing = facts.record?.closedAt ? eventsOf(records, "closed").at(-1)?.evidence : undefined;
  const standingOf = (run: Run): RunStanding => {
    if (run.mode === "capture") return "capture-only";
    if (reasons.has(run.id)) return "dismissed";
    if (closing !== undefined) return closing.includes(run.id) ? "closing" : "superseded";
    return standing.has(run) ? freshnessOf(run, proof) : "superseded";
  };
  return records.runs.map((run) => ({
    ...run,
    standing: standingOf(run),
    dismissedBecause: reasons.get(run.id) ?? null,
  }));
}
