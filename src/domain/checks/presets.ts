// A task answers to the snapshot that it recorded. What has become of its preset since then is only ever a warning.
import { plain } from "../markdown/inline.ts";
import { readOutline } from "../markdown/outline.ts";
import { type Column, gridsWith } from "../markdown/tables.ts";
import {
  AUDIT_FILE,
  cutoverGaps,
  LESSON_PRESET,
  MIGRATION_PRESET,
  namedBundle,
  type PresetUse,
  SESSION_FILE,
} from "../presets/bundle.ts";
import type { Found } from "../presets/discovery.ts";
import { driftOf, isNamesake } from "../presets/drift.ts";
import { type Preset, presetId, remarkText, RESOURCE_GROUPS } from "../presets/preset.ts";
import { joinPath, targetPath, withoutTarget } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import type { Problem } from "./diagnostic.ts";
import { orUnreadable } from "./unreadable.ts";

const FULL_CUTOVER = "migration-full-cutover";
const MIGRATION_LEVELS = ["migration-baseline", "migration-current-cutover", FULL_CUTOVER, "migration-deferred"];

const FIXES = {
  "preset-missing": "Install or repair the preset if you still use it. Its tasks are judged by what they recorded.",
  "preset-drift-warning":
    "Nothing, unless the task should follow the changed preset. It is judged by what it recorded.",
  "preset-bundle-missing": "Restore the bundle from Git, or point the plan's `Evidence Bundle:` line at its folder.",
  "preset-audit-missing": `Restore the bundle's ${AUDIT_FILE} from Git.`,
  "preset-audit-invalid": `Restore the bundle's ${AUDIT_FILE} from Git.`,
  "preset-audit-mismatch": "Set the plan's `Task Preset:` and `Preset Version:` back to what the audit recorded.",
  "preset-resource-missing": "Restore the file from Git, or copy it from the preset.",
  "preset-resource-unindexed": "Add a row with that ID and Path to the index.",
  "preset-required-read-missing": "Add a row with that Reference and Path under the plan's `## Preset Required Reads`.",
  "preset-budget-too-low": "Raise the plan's `Selected budget:`, and add the files that this budget needs.",
  "migration-level-invalid": `Use one of ${MIGRATION_LEVELS.join(", ")}. The achieved level may also be pending.`,
  "migration-session-missing": `Restore the bundle's ${SESSION_FILE} from Git.`,
  "migration-cutover-unproven": "Lower `Migration Achieved Level:`, or finish the migration and record its session.",
};

type Code = keyof typeof FIXES;

/** A problem in `file`, or else on the line of the plan that names the preset. */
function problem(use: PresetUse, code: Code, message: string, file?: string): Problem {
  const level = code === "preset-missing" || code === "preset-drift-warning" ? "warning" : "failure";
  return {
    code,
    level,
    file: file ?? use.planFile,
    line: file === undefined ? use.line : 0,
    message,
    fix: FIXES[code],
  };
}

function checkBundle(use: PresetUse): Array<Problem> {
  const { path, audit } = use.bundle;
  if (path === null) {
    const named = namedBundle(use.evidenceBundle);
    const message = use.evidenceBundle === ""
      ? `preset ${use.preset} needs an evidence bundle, and the plan names none`
      : `evidence bundle ${named === "" ? "is not a folder inside the project" : `${named} is missing`}`;
    return [problem(use, "preset-bundle-missing", message)];
  }
  const file = joinPath(path, AUDIT_FILE);
  if (audit === "absent") return [problem(use, "preset-audit-missing", "the preset audit is missing", file)];
  if (audit === "invalid") return [problem(use, "preset-audit-invalid", "the preset audit is not a JSON object", file)];

  const problems: Array<Problem> = [];
  if (audit.manifestSha256 === "") {
    problems.push(problem(use, "preset-audit-invalid", "the preset audit has no manifestSha256", file));
  }
  if (presetId(audit.preset) !== presetId(use.preset) || audit.version !== use.version) {
    const recorded = `${audit.preset || "?"}@${audit.version || "?"}`;
    const message = `the plan names preset ${use.preset}@${use.version || "?"}, but its audit records ${recorded}`;
    problems.push(problem(use, "preset-audit-mismatch", message));
  }
  return problems;
}

const PATH: Column = ["path", "路径"];

function checkResources(use: PresetUse, preset: Preset, reader: Reader): Array<Problem> {
  const bundle = namedBundle(use.evidenceBundle);
  // The rows of a task that has moved still name the folder that it was made in, as its bundle's path does.
  const folders = [use.folder, bundle.slice(0, Math.max(bundle.lastIndexOf(`/${preset.evidence.bundleDir}/`), 0))];
  const isListed = (file: string, idColumn: Column, id: string, path: string): boolean =>
    gridsWith(readOutline(reader.text(file) ?? "").tables, idColumn, PATH).flatMap((grid) => grid.rows()).some((row) =>
      plain(row.get(idColumn)) === plain(id) &&
      folders.some((folder) => withoutTarget(plain(row.get(PATH))) === plain(`${folder}/${path}`))
    );

  return RESOURCE_GROUPS.flatMap((group) =>
    Object.values(preset.resources[group]).flatMap(({ path, index: { id } }) => {
      const problems: Array<Problem> = [];
      const file = joinPath(use.folder, path);
      const index = joinPath(use.folder, group, "INDEX.md");
      const row = `${id} with path ${targetPath(file)}`;
      if (reader.kind(file) !== "file") {
        problems.push(
          problem(use, "preset-resource-missing", `resource ${id} of preset ${preset.id} is missing`, file),
        );
      }
      if (!isListed(index, ["id"], id, path)) {
        problems.push(problem(use, "preset-resource-unindexed", `the index has no row for ${row}`, index));
      }
      const isRequiredRead = group === "references" && preset.context.requiredReads.includes(id);
      if (isRequiredRead && !isListed(use.planFile, ["reference"], id, path)) {
        problems.push(problem(use, "preset-required-read-missing", `the plan lacks the required read ${row}`));
      }
      return problems;
    })
  );
}

function checkAgainstInstalled(use: PresetUse, found: Found | undefined, reader: Reader): Array<Problem> {
  if (found === undefined) return [problem(use, "preset-missing", `preset ${use.preset} is not installed`)];
  if (!found.valid) {
    const [cause] = found.failures.map(remarkText);
    return [problem(use, "preset-missing", `${found.source} preset ${use.preset} is invalid: ${cause}`)];
  }
  const drift = driftOf(use, found);
  const resources = isNamesake(use, found) ? [] : orUnreadable(() => checkResources(use, found.preset, reader));
  if (drift.length === 0) return resources;
  // The task may never have been given what the preset declares now.
  return [
    problem(use, "preset-drift-warning", `preset ${use.preset} has changed since: ${drift.join("; ")}`),
    ...resources.map((gap) =>
      gap.code === "unreadable-file"
        ? gap
        : { ...problem(use, "preset-drift-warning", gap.message), file: gap.file, line: gap.line }
    ),
  ];
}

function checkMigration(use: PresetUse): Array<Problem> {
  const problems: Array<Problem> = [];
  const add = (code: Code, message: string, file?: string) => problems.push(problem(use, code, message, file));
  const { targetLevel, achievedLevel, bundle: { path, session } } = use;
  if (use.budget !== "complex") add("preset-budget-too-low", `preset ${use.preset} needs the complex budget`);
  if (!MIGRATION_LEVELS.includes(targetLevel)) {
    add("migration-level-invalid", `"${targetLevel}" is not a migration target level`);
  }
  if (!MIGRATION_LEVELS.includes(achievedLevel) && achievedLevel !== "pending") {
    add("migration-level-invalid", `"${achievedLevel}" is not a migration achieved level`);
  }
  if (typeof session === "object") {
    const gaps = achievedLevel === FULL_CUTOVER ? cutoverGaps(session) : [];
    if (gaps.length > 0) add("migration-cutover-unproven", `a full cutover is claimed, but ${gaps.join(", ")}`);
  } else if (path !== null) {
    const message = `the migration session is ${session === "absent" ? "missing" : "not a JSON object"}`;
    add("migration-session-missing", message, joinPath(path, SESSION_FILE));
  }
  return problems;
}

/** Checks a task that names a preset. The reader is used only if that preset declares resources. */
export function checkPresetUse(use: PresetUse, found: Found | undefined, reader: Reader): Array<Problem> {
  if (use.preset === "" || use.preset === "none") return [];
  const problems = checkAgainstInstalled(use, found, reader);
  if (use.preset !== LESSON_PRESET) problems.push(...checkBundle(use));
  else if (use.budget === "simple") {
    problems.push(problem(use, "preset-budget-too-low", `preset ${use.preset} needs the standard or complex budget`));
  }
  if (use.preset === MIGRATION_PRESET) problems.push(...checkMigration(use));
  return problems;
}
