// .harness/harness.toml, in which everything is optional.
import type * as Toml from "smol-toml";
import { Unreadable } from "../errors.ts";
import { suggest } from "../suggest.ts";
import { SETTINGS_FILE } from "./layout.ts";
import type { Settings } from "./project.ts";

export const DEFAULT_SETTINGS: Settings = { commit: true, exempt: undefined, scanner: undefined };

/** Throws `Unreadable`, also for a mistyped key, which would otherwise be a setting that silently does nothing. */
export function readSettings(text: string, toml: Pick<typeof Toml, "parse" | "TomlError">): Settings {
  const refuse = (line: number, reason: string, hint: string): Unreadable =>
    new Unreadable({ file: SETTINGS_FILE, line, reason, hint });
  const lineOf = (key: string): number => text.split("\n").findIndex((line) => line.split("#")[0]?.includes(key)) + 1;
  let values: Readonly<Record<string, unknown>>;
  try {
    values = toml.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    if (!(error instanceof toml.TomlError)) throw error;
    throw refuse(error.line, error.message.split("\n", 1)[0] ?? "", "Correct the TOML.");
  }
  // The last two are read with the other sources of profiles.
  const known = [...Object.keys(DEFAULT_SETTINGS), "profile", "profiles"];
  for (const key of Object.keys(values).filter((key) => !known.includes(key))) {
    const [near] = suggest(key.toLowerCase(), known, String);
    throw refuse(
      lineOf(key),
      `"${key}" is no setting`,
      near ? `Did you mean ${near}?` : `The settings are: ${known.join(", ")}`,
    );
  }
  const { commit = true } = values;
  if (typeof commit !== "boolean") {
    throw refuse(lineOf("commit"), "commit is not true or false", "Write it without quotes.");
  }
  const list = (key: string): Array<string> | undefined => {
    const value = values[key];
    if (value === undefined || (Array.isArray(value) && value.every((item) => typeof item === "string"))) return value;
    throw refuse(lineOf(key), `${key} is not a list of strings`, `Write it as ${key} = ["one", "two"].`);
  };
  return { commit, exempt: list("exempt"), scanner: list("scanner") };
}
