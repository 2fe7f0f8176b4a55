// From what was typed to the values of a preset's inputs.
import * as Predicate from "effect/Predicate";
import { asText } from "../objects.ts";
import { BadUsage, Refused } from "../errors.ts";
import { oneLine } from "../markdown/inline.ts";
import type { Input, Named } from "./preset.ts";
import { type Values } from "./values.ts";

const MAX_TEXT = 4096;

export const flagOf = (name: string, { flag }: Input): string => flag || `--input ${name}=…`;

export const badInput = (message: string, hint: string): Refused =>
  new Refused({ code: "preset-input-invalid", message, hint });

/** The text of each input, from `name=value` pairs or else from its default. An input that has neither is left out. */
export function typedInputs(
  owner: string,
  declared: Named<Input>,
  pairs: ReadonlyArray<string>,
): Map<string, string> | BadUsage | Refused {
  const typed = new Map(pairs.map((pair) => [pair.split("=", 1)[0] ?? "", /=(.*)$/s.exec(pair)?.[1] ?? ""]));
  const unknown = [...typed.keys()].find((name) => !Object.hasOwn(declared, name));
  if (unknown !== undefined) {
    const hint = `Its inputs are: ${Object.keys(declared).join(", ") || "none"}.`;
    return new BadUsage({ message: `${owner} has no input "${oneLine(unknown)}"`, hint });
  }
  const texts = new Map<string, string>();
  for (const [name, input] of Object.entries(declared)) {
    const text = typed.get(name)?.trim() || asText(input.default);
    const flag = flagOf(name, input);
    if (text === "" && input.required) {
      const hint = `Add ${flag}${input.type === "flag" || input.flag === "" ? "" : " and its value"}.`;
      return new Refused({ code: "preset-input-missing", message: `${owner} needs ${flag}`, hint });
    }
    if (text.length > MAX_TEXT) return badInput(`${flag} is over ${MAX_TEXT} characters long`, "Shorten it.");
    if (input.type === "flag" && !["", "true", "false"].includes(text)) {
      return badInput(`${flag} takes no value`, "Give it alone, or leave it out.");
    }
    if (text !== "") texts.set(name, text);
  }
  return texts;
}

/** Why the JSON file of an input cannot be used, if there is a reason. */
export function refusalOfJson(input: Input, file: string, json: Values): Refused | undefined {
  if (input.validateOperation !== "" && json.operation !== input.validateOperation) {
    const message = `${file} is no record of ${input.validateOperation}`;
    return badInput(message, `Give the file whose "operation" is "${input.validateOperation}".`);
  }
  if (input.rejectPlanOnly && json.planOnly === true) {
    return badInput(`${file} records only a plan`, "Give the record of a run that was carried out.");
  }
}

const REDACTED = "LOCAL_PATH_REDACTED";
const LOCAL_PATH =
  /(?<![\w./:-])(?:file:\/\/\/?|\/(?:Users|home|root|tmp|var|private|mnt|opt|Volumes)\/|[a-z]:[\\/](?![\\/]))[^\s"'`|)]*/gi;

/** A value that can be committed: paths in the project are made relative, and others of this machine are left out. */
export function withoutLocalPaths(value: unknown, root: string): unknown {
  if (typeof value === "string") {
    const project = new RegExp(`(?<![\\w./-])${RegExp.escape(root)}(/|(?![\\w.-]))`, "g");
    return value.replace(project, (_, slash) => slash ? "" : ".").replace(LOCAL_PATH, REDACTED);
  }
  if (Array.isArray(value)) return value.map((item) => withoutLocalPaths(item, root));
  if (!Predicate.isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutLocalPaths(item, root)]));
}
