// Two more views of the gate: whether the work is good, and whether it may go out.
import type { Proof } from "../proof/proof.ts";
import { closingOf } from "../records/summary.ts";
import { ASSESSMENTS, isContracted } from "../risk/levels.ts";
import { scopeOf } from "../risk/scope.ts";
import { openFindings } from "../tasks/materials.ts";
import { isUnbegun } from "../tasks/state.ts";
import { type OpenTask, pathIn } from "../tasks/task.ts";
import { named } from "../text.ts";
import type { Blocker } from "./blocker.ts";
import { evaluateGate } from "./gate.ts";
import { restsOnSkip } from "./readiness.ts";

export interface Release {
  readonly quality: "PASS" | "BLOCKED";
  readonly readiness: "READY" | "DRAFT_ONLY" | "NOT_READY";
  readonly blockers: ReadonlyArray<Blocker>;
  /** Why it is only a draft. */
  readonly reasons: ReadonlyArray<string>;
}

export function releaseOf(task: OpenTask, proof: Proof): Release {
  const closing = closingOf(task);
  const blockers = closing === undefined
    ? evaluateGate(task, proof, "complete").filter(({ code }) => !code.startsWith("confirmation-"))
    : [...task.facts.unreadable, ...openFindings(task)].map((flaw) => ({ ...flaw, file: pathIn(task, flaw.file) }));
  const own = new Set(closing ? Object.keys(closing.paths) : scopeOf(task, proof).owned);
  const uncommitted = proof.survey?.snapshot.dirty.filter((path) => own.has(path)) ?? [];
  const reasons = [
    ...restsOnSkip(task, proof) ? ["a check was skipped"] : [],
    ...uncommitted.length > 0 ? [`not committed: ${named(uncommitted)}`] : [],
    ...task.budget !== "simple" && !task.confirmed ? ["no person has confirmed it"] : [],
  ];
  if (blockers.length > 0) return { quality: "BLOCKED", readiness: "NOT_READY", blockers, reasons };
  return { quality: "PASS", readiness: reasons.length > 0 ? "DRAFT_ONLY" : "READY", blockers, reasons };
}

/** Where a task with a risk level has got to. It is derived, and stored nowhere. */
export function stageOf(task: OpenTask, proof: Proof, blockers?: ReadonlyArray<Blocker>): string | undefined {
  const { risk, record } = task.facts;
  if (risk === null) return undefined;
  if (record?.closedAt) return "DONE";
  if (task.state === "blocked") return "BLOCKED";
  if (isUnbegun(task.state)) {
    if (!isContracted(risk.level) || proof.risk?.contract?.requirements?.length === 0) return "CLASSIFIED";
    return proof.risk?.faults.length ? "SPECIFYING" : "PLANNED";
  }
  const steps = task.blockingFindings.map(({ provenTo }) => provenTo);
  if (steps.includes("proposed")) return "REPRODUCING";
  if (["confirmed", "fixed", ...ASSESSMENTS].some((step) => steps.includes(step))) return "FIXING";
  const codes = (blockers ?? releaseOf(task, proof).blockers).map(({ code }) => code);
  if (codes.length === 0) return "CONVERGED";
  if (
    !task.records.runs.some(({ phase }) => phase !== "red") ||
    codes.some((code) => /^(?:contract|test|observability|risk)-|^run-failed$/.test(code))
  ) {
    return "IMPLEMENTING";
  }
  if (codes.some((code) => /^(?:run|red|green|build|profile-check)-|-unverified$/.test(code))) return "VERIFYING";
  return codes.some((code) => /review-(?:missing|stale|failed)$|finding/.test(code)) ? "REVIEWING" : "GATING";
}
