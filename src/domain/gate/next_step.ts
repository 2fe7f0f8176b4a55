import { commandFor } from "../tasks/location.ts";
import { submitCommand } from "../tasks/materials.ts";
import type { Task } from "../tasks/task.ts";
import { evaluateGate } from "./gate.ts";

/** The next step on the way to completing a task; `undefined` once there is none. */
export function nextStep(task: Task): string | undefined {
  if (task.lifecycleState === "closed" || task.facts.plan.tombstone !== null) return undefined;
  if (!["in_progress", "review", "done"].includes(task.state)) return commandFor(task, "task-start");
  const toSubmit = task.state === "in_progress" && task.budget !== "simple";
  const [blocker] = evaluateGate(task, toSubmit ? "submit" : "complete");
  if (blocker === undefined) return toSubmit ? submitCommand(task) : commandFor(task, "task-complete");
  return blocker.fix.includes("harness ") ? blocker.fix : `${blocker.file}: ${blocker.message}. ${blocker.fix}`;
}
