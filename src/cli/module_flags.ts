// What describes a module, on `module register` and, behind `module-`, on the commands that make a task.
import { MODULE_STATUSES } from "../domain/modules/module.ts";
import { choice, repeated, text } from "./flags.ts";

export const moduleFlags = (prefix: string) => ({
  title: text(`${prefix}title`, "The module's name for people"),
  prefix: text(`${prefix}prefix`, "The module's short code, such as AUTH"),
  scope: repeated(`${prefix}scope`, "A path or glob that the module owns"),
  shared: repeated(`${prefix}shared`, "A path or glob that it may change though others do too"),
  dependsOn: repeated(`${prefix}depends-on`, "The key of a module that it needs"),
  branch: text(`${prefix}branch`, "Its branch or worktree (default: codex/KEY)"),
  owner: text(`${prefix}owner`, "Who answers for it (default: coordinator)"),
  status: choice(`${prefix}status`, MODULE_STATUSES, "Its status until a step begins"),
  currentStep: text(`${prefix}current-step`, "The step that it is at"),
});
