// What a preset asks of a task that is to be made with it.
import { Refused } from "../errors.ts";
import type { NewTask } from "../lifecycle/create.ts";
import { BUDGETS } from "../tasks/files.ts";
import { runnablesOf } from "./consent.ts";
import type { Preset, Runnable } from "./preset.ts";
import type { Values } from "./values.ts";

/** The scripts that run as a task is made, in order. A `check` waits if there are steps that must come before it. */
export function creationScripts(preset: Preset): Array<readonly [string, Runnable]> {
  const scripts = new Map(runnablesOf({ ...preset, actions: {} }));
  const names = scripts.has("plan") || scripts.has("scaffold") ? ["newTask"] : ["newTask", "check"];
  return names.flatMap((name) => [...scripts].filter(([own]) => own === name));
}

export function shapeTask(preset: Preset, wanted: NewTask, inputs: Values): NewTask | Refused {
  const { id, task, compatibleBudgets } = preset;
  const budgets = BUDGETS.filter((budget) => compatibleBudgets.includes(budget));
  const budget = wanted.anyBudget && budgets[0] || wanted.budget;
  if (!budgets.includes(budget)) {
    const message = `Preset ${id} is not for the ${budget} budget`;
    return new Refused({ code: "preset-budget", message, hint: `Add --budget ${budgets.join(" or ")}.` });
  }
  if (task.projectLevelOnly && wanted.module !== undefined) {
    const message = `Preset ${id} is for the whole project`;
    return new Refused({ code: "preset-project-level", message, hint: "Leave out --module." });
  }
  const hasSession = Object.entries(preset.inputs).some(([name, { flag }]) =>
    flag === "--from-session" && inputs[name]
  );
  if (task.requiresFromSession && !hasSession) {
    const message = `Preset ${id} needs --from-session`;
    return new Refused({ code: "preset-input-missing", message, hint: "Add it, with the path of a session.json." });
  }
  return {
    ...wanted,
    preset: id,
    budget,
    title: wanted.title ?? (wanted.id === undefined && task.defaultTaskId || undefined),
    goal: task.defaultOutcome,
  };
}
