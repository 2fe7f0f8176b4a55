import * as Effect from "effect/Effect";
import { asText } from "../../domain/objects.ts";
import { deciding } from "../../domain/errors.ts";
import { badInput, refusalOfJson, typedInputs, withoutLocalPaths } from "../../domain/presets/inputs.ts";
import type { Input, Named } from "../../domain/presets/preset.ts";
import { type Values } from "../../domain/presets/values.ts";
import { baseName, isWithin } from "../../domain/project/paths.ts";
import { Capture } from "../../services/capture.ts";
import { Workspace } from "../../services/workspace.ts";
import { openLibrary } from "./open.ts";

const readJsonInput = Effect.fnUntraced(function* (input: Input, file: string, root: string, maxBytes?: number) {
  const library = yield* openLibrary;
  const json = yield* library.readJson(file, maxBytes);
  yield* deciding(() => refusalOfJson(input, file, json));
  const target = asText(json.target);
  const folder = target === "" ? undefined : yield* library.realFolder(target);
  if (input.requireTarget && folder === undefined) {
    return yield* badInput(`The target of ${file} is no folder: "${target}"`, "Make the file again on this machine.");
  }
  if (input.targetFromSession && folder !== undefined && !isWithin(folder, root)) {
    return yield* badInput(`${file} is about ${folder}, and not this project`, "Leave out the target.");
  }
  const path = asText(json.sourcePath);
  return { ...json, sourcePath: isWithin(path, root) ? path : baseName(path) };
});

/** The values of `owner`'s inputs, from `name=value` pairs. They are committed, so they hold no path of this machine. */
export const resolveInputs = Effect.fnUntraced(
  function* (owner: string, declared: Named<Input>, pairs: ReadonlyArray<string>, maxFileBytes?: number) {
    const { root } = (yield* Workspace).project;
    const texts = yield* deciding(() => typedInputs(owner, declared, pairs));
    const values: Array<[string, unknown]> = [];
    for (const [name, input] of Object.entries(declared)) {
      const text = texts.get(name);
      const value = input.type === "flag"
        ? text === "true"
        : input.type === "text"
        ? text === undefined ? "" : yield* (yield* Capture).redactText(text)
        : text === undefined
        ? null
        : yield* readJsonInput(input, text, root, maxFileBytes);
      values.push([name, withoutLocalPaths(value, root)]);
    }
    return Object.fromEntries(values) satisfies Values;
  },
);
