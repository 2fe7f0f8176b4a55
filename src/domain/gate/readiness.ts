import { excludedPaths } from "../proof/checkpoint.ts";
import { type Proof, standingSkips } from "../proof/proof.ts";
import { SKIPPABLE } from "../records/kinds.ts";
import { eventsOf } from "../records/records.ts";
import { closingOf } from "../records/summary.ts";
import type { OpenTask } from "../tasks/task.ts";
import type { Blocker } from "./blocker.ts";
import { evaluateGate } from "./gate.ts";

export interface Readiness {
  readonly ready: boolean;
  readonly status: "ready" | "ready-with-dangerous-skips" | "not-ready";
  readonly blockers: ReadonlyArray<Blocker>;
  readonly caveats: ReadonlyArray<string>;
}

/** Whether a skip stands, or stood when the task was closed. */
export function restsOnSkip({ records, facts }: OpenTask, proof: Proof): boolean {
  const closedOn = closingOf({ records, facts })?.fingerprint;
  return closedOn === undefined
    ? SKIPPABLE.some((check) => standingSkips(records, check, proof, excludedPaths(records, proof)).length > 0)
    : eventsOf(records, "skip").some(({ fingerprint }) => fingerprint === closedOn);
}

/** The gate's answer for a handoff. */
export function readinessOf(task: OpenTask, proof: Proof): Readiness {
  const blockers = evaluateGate(task, proof, "hand off");
  const status = blockers.length > 0 ? "not-ready" : restsOnSkip(task, proof) ? "ready-with-dangerous-skips" : "ready";
  return { ready: blockers.length === 0, status, blockers, caveats: task.facts.record?.caveats ?? [] };
}
