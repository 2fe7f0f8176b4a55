import { digest } from "../digest.ts";
import { readAction, readEntrypoint, readInput, readWriteScope } from "./entrypoints.ts";
import { readAudit, readEvidence, readRequiredReads, readResources } from "./outputs.ts";
import { BUDGETS } from "../tasks/files.ts";
import { MAX_SETTINGS_LENGTH, OVER_SETTINGS } from "../project/limits.ts";
import { withLf } from "../text.ts";
import { ID_SYNTAX, type Preset, presetId, type Remark, type ValueSource } from "./preset.ts";
import { type NamedFile, type Notes, Setting } from "./setting.ts";
import { type Node, readDialect, readYaml, type Yaml } from "./syntax.ts";

export interface Manifest {
  /** `undefined` if there is any failure. */
  readonly preset: Preset | undefined;
  readonly failures: ReadonlyArray<Remark>;
  readonly warnings: ReadonlyArray<Remark>;
  /** The package files that it names. Whether they exist is for the caller to find out. */
  readonly files: ReadonlyArray<NamedFile>;
}

function readValueSource(source: Setting): ValueSource {
  if (!source.isMapping) return { from: "", value: source.literal(), default: null };
  return {
    from: source.get("from").text(),
    value: source.get("value").literal(),
    default: source.get("default").literal(),
  };
}

function readId(setting: Setting, folderName: string): string {
  const typed = setting.text(folderName);
  const id = presetId(typed);
  if (id === undefined) setting.fail(`must be ${ID_SYNTAX}, not "${typed}"`);
  if (id === "none") setting.fail(`cannot be "none", which means no preset`);
  return id ?? typed;
}

function readVersion(setting: Setting): number {
  const text = setting.required().text("0");
  if (!/^\d{1,15}$/.test(text)) setting.fail(`must be a whole number, not "${text}"`);
  return Number(text);
}

function readPreset(root: Setting, folderName: string, manifestSha256: string): Preset {
  const task = root.get("task");
  const review = root.get("review");
  const workbench = root.get("workbench");
  const writeScopes = Object.values(root.get("writeScopes").required().each(readWriteScope));
  const references = readResources(root.get("resources"), "references");
  return {
    id: readId(root.get("id"), folderName),
    version: readVersion(root.get("version")),
    purpose: root.get("purpose").text(),
    compatibleBudgets: root.get("compatibleBudgets").required().items().map((budget) => budget.oneOf(BUDGETS)),
    localeSupport: root.get("localeSupport").texts(),
    task: {
      kind: task.get("kind").text("general"),
      defaultTaskId: task.get("defaultTaskId").text(),
      defaultOutcome: task.get("defaultOutcome").text(),
      projectLevelOnly: task.get("projectLevelOnly").boolean(),
      requiresFromSession: task.get("requiresFromSession").boolean(),
      migrationTargetLevel: task.get("migrationTargetLevel").text("migration-baseline"),
    },
    inputs: root.get("inputs").each((setting) => {
      const input = readInput(setting);
      if (input.flag === "") setting.warn("has no flag, so nothing can set it");
      return input;
    }),
    templateValues: root.get("templateValues").each(readValueSource),
    metadata: root.get("metadata").each((entry, name) => ({
      label: entry.isMapping ? entry.get("label").text(name) : name,
      ...readValueSource(entry),
    })),
    entrypoints: root.get("entrypoints").each((entry, name) => readEntrypoint(entry, name, writeScopes)),
    actions: root.get("actions").each(readAction),
    writeScopes,
    resources: { references, artifacts: readResources(root.get("resources"), "artifacts") },
    context: { requiredReads: readRequiredReads(root.get("context").get("requiredReads"), references) },
    evidence: readEvidence(root.get("evidence")),
    audit: readAudit(root.get("audit")),
    review: {
      required: review.get("required").boolean(),
      materialFindingPolicy: review.get("materialFindingPolicy").text(),
    },
    workbench: {
      panels: workbench.get("panels").texts(),
      migrationQueueSchema: workbench.get("migrationQueueSchema").text(),
    },
    manifestSha256,
  };
}

/** By line, and each once: a key that is read twice fails twice. */
export const inOrder = (remarks: ReadonlyArray<Remark>): Array<Remark> =>
  [...new Map(remarks.map((remark) => [`${remark.line} ${remark.message}`, remark])).values()]
    .sort((a, b) => a.line - b.line);

/** Whether `readManifest` needs the YAML parser for this text. */
export const needsYaml = (text: string): boolean => text.length <= MAX_SETTINGS_LENGTH && readDialect(text).likeYaml;

/** Reads and validates a `preset.yaml`. `folderName` is the id of one that states none. */
export function readManifest(text: string, folderName: string, yaml?: Yaml): Manifest {
  if (text.length > MAX_SETTINGS_LENGTH) {
    return { preset: undefined, failures: [{ line: 0, message: OVER_SETTINGS }], warnings: [], files: [] };
  }
  const validate = (root: Node): Manifest => {
    const notes: Notes = { failures: [], warnings: [], files: [] };
    const preset = readPreset(new Setting(notes, "", 0, root), folderName, digest(withLf(text)));
    const failures = inOrder(notes.failures);
    const warnings = inOrder(notes.warnings);
    return { preset: failures.length === 0 ? preset : undefined, failures, warnings, files: notes.files };
  };
  const { root, likeYaml } = readDialect(text);
  const asDialect = root === undefined ? undefined : validate(root);
  if (asDialect !== undefined && !likeYaml) return asDialect;
  if (yaml === undefined) throw new TypeError("This manifest needs the YAML parser; ask needsYaml first.");

  const parsed = readYaml(text, yaml);
  if (Array.isArray(parsed)) return asDialect ?? { preset: undefined, failures: parsed, warnings: [], files: [] };
  const asYaml = validate(parsed);
  return asYaml.preset === undefined && asDialect?.preset !== undefined ? asDialect : asYaml;
}
