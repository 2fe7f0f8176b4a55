// .harness/harness.toml, in which everything is optional.
import { TomlTable } from "../profiles/toml_table.ts";
import { SETTINGS_FILE } from "./layout.ts";
import type { Settings } from "./project.ts";

/** Throws `Unreadable`, also for a mistyped key, which would otherwise be a setting that silently does nothing. */
export function readSettings(text: string): Settings {
  // The last two are read with the other sources of profiles.
  const top = TomlTable.parse(SETTINGS_FILE, text).only(["commit", "tables", "exempt", "scanner", "risk", "profile", "profiles"]);
  const risk = top.table("risk")?.only(["q2", "q3", "build", "complexity_review", "full_suite"]);
  return {
    commit: top.oneOf("commit", [false, true]) ?? true,
    tables: top.oneOf("tables", ["rebuild", "commands"] as const) ?? "commands",
    exempt: top.has("exempt") ? top.list("exempt") : undefined,
    scanner: top.has("scanner") ? top.list("scanner") : undefined,
    risk: {
      q2: risk?.list("q2") ?? [],
      q3: risk?.list("q3") ?? [],
      build: risk?.oneOf("build", [true, false]) ?? false,
      complexityReview: risk?.oneOf("complexity_review", [true, false]) ?? false,
      fullSuite: risk?.list("full_suite") ?? [],
    },
  };
}
