// The parts of a manifest that say what a preset takes in, runs and may write.
import {
  type Action,
  type Entrypoint,
  ENTRYPOINT_NAMES,
  ENTRYPOINT_TYPES,
  ID_SYNTAX,
  type Input,
  INPUT_TYPES,
  presetId,
  TEMPLATE_NAMES,
  type WriteScope,
} from "./preset.ts";
import { isUnderPlanning, isWholeTasksRoot, namesTask, readScope } from "./scopes.ts";
import type { Setting } from "./setting.ts";

export function readInput(input: Setting): Input {
  return {
    type: input.get("type").oneOf(INPUT_TYPES),
    flag: input.get("flag").text(),
    required: input.get("required").boolean(),
    default: input.get("default").literal(),
    validateOperation: input.get("validateOperation").text(),
    rejectPlanOnly: input.get("rejectPlanOnly").boolean(),
    requireTarget: input.get("requireTarget").boolean(),
    targetFromSession: input.get("targetFromSession").boolean(),
  };
}

export const readWriteScope = (scope: Setting, name: string): WriteScope => ({
  name,
  path: readScope((scope.isMapping ? scope.get("path") : scope).required(), true),
  access: scope.isMapping ? scope.get("access").text("write") : "write",
});

function expectName(setting: Setting, name: string, names: ReadonlyArray<string>): void {
  if (!names.includes(name)) setting.fail(`is unknown; use one of ${names.join(", ")}`);
}

export function readEntrypoint(entry: Setting, name: string, scopes: ReadonlyArray<WriteScope>): Entrypoint {
  expectName(entry, name, ENTRYPOINT_NAMES);
  const type = entry.get("type").required().oneOf(ENTRYPOINT_TYPES);
  const command = entry.get("command");
  const writes = entry.get("writes").required().items().map((item) => {
    const scope = readScope(item, false);
    if (!scopes.some(({ path }) => path === scope)) item.fail(`has "${scope}", which is no path of writeScopes`);
    if (name === "newTask" && !isUnderPlanning(scope)) {
      item.fail(`has "${scope}", which is outside the planning, tasks and modules folders`);
    }
    return scope;
  });
  return {
    type,
    command: (type === "template" ? command : command.required()).packageFile(),
    templates: entry.get("templates").each((template, name) => {
      expectName(template, name, TEMPLATE_NAMES);
      return template.required().packageFile();
    }),
    writes,
    reads: entry.get("reads").texts(),
    audit: entry.get("audit").boolean(),
  };
}

export function readAction(action: Setting, id: string): Action {
  if (presetId(id) !== id) action.fail(`must be named with ${ID_SYNTAX}`);
  const command = action.get("command").required().packageFile();
  if (command !== "" && !command.endsWith(".mjs")) action.get("command").fail("must be an .mjs file");
  return {
    type: action.get("type").required().oneOf(["script"]),
    taskRequired: action.get("taskRequired").mustBeTrue(),
    command,
    inputs: action.get("inputs").each((setting) => {
      const input = readInput(setting);
      if (!input.flag.startsWith("--")) setting.get("flag").fail("must start with --");
      return input;
    }),
    writes: action.get("writes").required().items().map((item) => {
      const scope = readScope(item, true);
      if (isWholeTasksRoot(scope)) item.fail(`has "${scope}", which covers every task; use {{task.paths.dir}}/**`);
      else if (!namesTask(scope)) {
        item.warn(`has "${scope}", which is not tied to the task by a {{task.paths.…}} token`);
      }
      return scope;
    }),
    reads: action.get("reads").items().map((item) => readScope(item, true)),
    audit: action.get("audit").boolean(),
  };
}
