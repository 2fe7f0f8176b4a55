import { type Freshness, freshnessOf, type Proof, standingRuns } from "../proof/proof.ts";
import { eventsOf } from "../records/records.ts";
import type { Run } from "../records/schemas.ts";
import { closingOf } from "../records/summary.ts";
import type { OpenTask } from "../tasks/task.ts";

/** What a run counts for now. `closing` is a run that the task was closed on. */
export type RunStanding = Freshness | "closing" | "superseded" | "dismissed" | "capture-only" | "red";

export type EvidenceRecord = Run & { readonly standing: RunStanding; readonly dismissedBecause: string | null };

/** Every run of a task, the oldest first. */
export function evidenceRecords(
  { records, facts }: OpenTask,
  proof: Proof,
  excused?: ReadonlyArray<string>,
): Array<EvidenceRecord> {
  const reasons = new Map(eventsOf(records, "dismissed").map(({ run, reason }) => [run, reason]));
  const standing = new Set(standingRuns(records));
  const closing = closingOf({ records, facts });
  const standingOf = (run: Run): RunStanding => {
    if (run.mode === "capture") return "capture-only";
    if (reasons.has(run.id)) return "dismissed";
    if (run.phase === "red") return "red";
    if (closing === undefined) return standing.has(run) ? freshnessOf(run, proof, excused) : "superseded";
    if (!closing.evidence.includes(run.id)) return "superseded";
    // A skip lets a task close on a run that was stale by then.
    return run.before !== run.after ? "edited-the-tree" : run.after === closing.fingerprint ? "closing" : "stale";
  };
  return records.runs.map((run) => ({
    ...run,
    standing: standingOf(run),
    dismissedBecause: reasons.get(run.id) ?? null,
  }));
}
