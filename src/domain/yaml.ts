// Reads YAML as plain values, with the quick parser. The slow one, `yaml`, serves only what needs positions.
import * as Result from "effect/Result";
import { CORE_SCHEMA, load, YAMLException } from "js-yaml";
import { isBounded, MAX_SETTINGS_LENGTH, OVER_SETTINGS } from "./project/limits.ts";

/** No real document has this many values, and aliases can make a small file stand for billions. */
const MOST_VALUES = 500_000;

/** A fault's line is 0 where it has none. */
export function readYamlValue(text: string): Result.Result<unknown, { line: number; message: string }> {
  if (text.length > MAX_SETTINGS_LENGTH) return Result.fail({ line: 0, message: OVER_SETTINGS });
  try {
    const value = load(text, { schema: CORE_SCHEMA });
    if (isBounded(value, MOST_VALUES)) return Result.succeed(value);
  } catch (error) {
    if (error instanceof YAMLException) {
      return Result.fail({ line: (error.mark?.line ?? -1) + 1, message: `This is not YAML: ${error.reason}` });
    }
    if (!(error instanceof RangeError)) throw error;
  }
  return Result.fail({ line: 0, message: "This is too large, or nested too deeply" });
}
