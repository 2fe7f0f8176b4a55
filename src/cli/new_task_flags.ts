// What `new-task` and `start` both take.
import { BUDGETS } from "../domain/tasks/files.ts";
import { choice, locale, text, toggle } from "./flags.ts";

export const newTaskFlags = (defaultBudget: string) => ({
  title: text("title", "One line that says what the task is (default: its name)"),
  plan: text("plan", "What will change, and why"),
  budget: choice("budget", BUDGETS, `How much review it gets (default: ${defaultBudget})`),
  locale,
  longRunning: toggle("long-running", "Add a contract for unattended work"),
  local: toggle("local", "Keep it on this machine, and commit nothing"),
});
