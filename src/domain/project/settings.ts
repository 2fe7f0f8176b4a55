// .harness/harness.toml, in which everything is optional.
import { TomlTable } from "../toml_table.ts";
import { SETTINGS_FILE } from "./layout.ts";
import { confine, isGitsOwn, isWithin } from "./paths.ts";
import type { Settings } from "./project.ts";

function childrenIn(top: TomlTable): Array<string> {
  const children: Array<string> = [];
  for (const typed of top.list("children")) {
    const path = confine(typed);
    if (!path || isGitsOwn(path)) {
      const hint = 'Keep the repository below the project, and give its path from there, as in "services/api".';
      throw top.error("children", `${JSON.stringify(typed)} is not a folder inside the project`, hint);
    }
    const other = children.find((child) => isWithin(path, child) || isWithin(child, path));
    if (other !== undefined) throw top.error("children", `${other} and ${path} overlap`, "List the outer one, once.");
    children.push(path);
  }
  return children;
}

/** Throws `Unreadable`, also for a mistyped key, which would otherwise be a setting that silently does nothing. */
export function readSettings(text: string): Settings {
  // The last two are read with the other sources of profiles.
  const top = TomlTable.parse(SETTINGS_FILE, text).only([
    "commit",
    "tables",
    "exempt",
    "scanner",
    "children",
    "risk",
    "profile",
    "profiles",
  ]);
  const risk = top.table("risk")?.only(["q2", "q3", "build", "complexity_review", "full_suite"]);
  return {
    commit: top.oneOf("commit", [false, true]) ?? true,
    tables: top.oneOf("tables", ["rebuild", "commands"] as const) ?? "commands",
    exempt: top.has("exempt") ? top.list("exempt") : undefined,
    scanner: top.has("scanner") ? top.list("scanner") : undefined,
    children: childrenIn(top),
    risk: {
      q2: risk?.list("q2") ?? [],
      q3: risk?.list("q3") ?? [],
      build: risk?.oneOf("build", [true, false]) ?? false,
      complexityReview: risk?.oneOf("complexity_review", [true, false]) ?? false,
      fullSuite: risk?.list("full_suite") ?? [],
    },
  };
}
