import type { Proof } from "../proof/proof.ts";
import { unansweredRequest } from "../proof/request.ts";
import { oneLine } from "../markdown/inline.ts";
import { stepTowardsProof } from "../risk/findings.ts";
import { isContracted } from "../risk/levels.ts";
import { commandFor } from "../tasks/location.ts";
import { confirmCommand, submitCommand } from "../tasks/materials.ts";
import { stateConflict } from "../tasks/progress.ts";
import { phaseCommand } from "../tasks/remedies.ts";
import type { OpenTask } from "../tasks/task.ts";
import { named } from "../text.ts";
import type { Blocker } from "./blocker.ts";
import { contractRefusal, evaluateGate } from "./gate.ts";
import { coverCommand, validateCommand } from "./runs.ts";
import { placeOf } from "../checks/diagnostic.ts";

export interface Coaching {
  /** What stands in the way of the next gate on the path to completing the task. */
  readonly blockers: ReadonlyArray<Blocker>;
  /** `undefined` once there is nothing left to do. */
  readonly next: string | undefined;
}

export const isFinal = (task: OpenTask): boolean =>
  task.lifecycleState === "closed" || task.facts.plan.tombstone !== null;

/** A plain run proves nothing for a task with a risk level. */
function firstRun(task: OpenTask): string {
  const level = task.facts.risk?.level;
  if (level === undefined) return validateCommand(task);
  return isContracted(level) ? coverCommand(task) : phaseCommand(task, "red");
}

/** The next step as far as the task's own files tell, for a command that has not looked at the product. */
export function likelyNextStep(task: OpenTask): string | undefined {
  const [conflict] = stateConflict(task.facts.progress, task.folder);
  if (conflict !== undefined) return conflict.fix;
  if (isFinal(task)) return undefined;
  if (task.state === "blocked") return `${commandFor(task, "task-start")}  # once what blocks it is settled`;
  if (!["in_progress", "review", "done"].includes(task.state)) {
    const after = task.facts.record?.started ? "" : oneLine(named(task.facts.plan.dependsOn));
    return commandFor(task, "task-start") + (after && `  # not before the end of ${after}`);
  }
  if (task.state === "in_progress") {
    return task.records.runs.length === 0 ? firstRun(task) : commandFor(task, "next");
  }
  if (task.queueReasons.length > 0) return commandFor(task, "next");
  return task.confirmed || task.budget === "simple" ? commandFor(task, "task-complete") : confirmCommand(task);
}

function stepFor({ code, file, line, message, fix }: Blocker): string {
  // Run as it stands, this step would only fail again.
  if (code === "run-failed" && fix.endsWith("--again")) {
    return `${fix}  # once the cause is fixed. To dismiss a wrong command, see: harness status`;
  }
  return /^(?:harness|printf|git) /.test(fix) ? fix : `# ${placeOf({ file, line })}: ${message}. ${fix}`;
}

export function coach(task: OpenTask, proof: Proof): Coaching {
  if (task.facts.progress.state.rivals) {
    const blockers = evaluateGate(task, proof, "complete").filter(({ code }) => code === "state-conflict");
    return { blockers, next: likelyNextStep(task) };
  }
  const unsound = task.state === "planned" ? contractRefusal(task, proof, "start", true)?.blockers : undefined;
  if (unsound?.[0] !== undefined) return { blockers: unsound, next: stepFor(unsound[0]) };
  if (isFinal(task) || !["in_progress", "review", "done"].includes(task.state)) {
    return { blockers: [], next: likelyNextStep(task) };
  }
  const toSubmit = task.state === "in_progress" && task.budget !== "simple";
  const blockers = evaluateGate(task, proof, toSubmit ? "submit" : "complete");
  const request = task.state === "in_progress" ? unansweredRequest(task.records, proof) : undefined;
  if (request !== undefined) {
    return { blockers, next: `# Make the requested changes (${oneLine(request)}), or answer: ${submitCommand(task)}` };
  }
  const proving = contractRefusal(task, proof, "prove") ? undefined : stepTowardsProof(task, proof);
  if (proving !== undefined) return { blockers, next: proving };
  const [first] = blockers;
  const untouched = task.state === "in_progress" && task.marked && task.completion === 0 &&
    task.records.runs.length === 0 &&
    proof.survey !== undefined && Object.keys(proof.survey.changed).length === 0;
  if (untouched && task.facts.risk === null && blockers.every(({ code }) => code === "phase-incomplete")) {
    return { blockers, next: validateCommand(task) };
  }
  if (first === undefined) {
    return { blockers, next: toSubmit ? submitCommand(task) : commandFor(task, "task-complete") };
  }
  return { blockers, next: stepFor(first) };
}
