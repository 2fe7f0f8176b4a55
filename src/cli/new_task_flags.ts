// What `new-task` and `start` both take.
import * as Flag from "effect/cli/Flag";
import { BUDGETS } from "../domain/tasks/files.ts";
import { choice, locale, repeated, text, toggle } from "./flags.ts";
import { moduleFlags } from "./module_flags.ts";

export const presetScriptFlags = {
  input: Flag.String("input").pipe(
    Flag.withDescription("An input of the preset, as name=value. Its own flag does the same"),
    Flag.atLeast(0),
  ),
  allowScripts: toggle("allow-scripts", "Let the preset's scripts run, this once"),
};

export const dependsOn = repeated("depends-on", "A task that must be finished before this one is ready");

export const newTaskFlags = (defaultBudget: string) => ({
  title: text("title", "One line that says what the task is (default: its name)"),
  plan: text("plan", "What will change, and why"),
  budget: choice("budget", BUDGETS, `How much review it gets (default: ${defaultBudget})`),
  dependsOn,
  locale,
  longRunning: toggle("long-running", "Add a contract for unattended work"),
  local: toggle("local", "Keep it on this machine, and commit nothing"),
  module: text("module", "The key of the module that it belongs to"),
  registerModule: toggle("register-module", "Register that module first, if it is new"),
  moduleWish: moduleFlags("module-"),
  preset: text("preset", "The preset to make it with; see harness preset list"),
  ...presetScriptFlags,
});
