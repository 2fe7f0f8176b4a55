// The files of a new task's evidence bundle.
import { Refused } from "../errors.ts";
import { asText, objectOf } from "../objects.ts";
import { AUDIT_FILE } from "./bundle.ts";
import { manifestPathOf, type Usable } from "./package.ts";
import { type EvidenceFile, type Preset, PRESETS_FOLDER } from "./preset.ts";
import { sessionAmong, valueAt, type Values } from "./values.ts";

export type EvidenceType = EvidenceFile["type"];

export interface Evidence {
  readonly from: Usable;
  readonly inputs: Values;
  readonly values: Values;
  readonly taskId: string;
  readonly generatedAt: string;
  /** The preset's `writeScopes` with their tokens filled in, and every file that the task is made with. */
  readonly scopes: ReadonlyArray<string>;
  readonly written: ReadonlyArray<string>;
  /** The content of the types that come from outside the preset, such as the project's commit. */
  readonly observed: Readonly<Partial<Record<EvidenceType, string>>>;
}

export const jsonText = (value: unknown): string => `${JSON.stringify(value ?? null, null, 2)}\n`;

const AUDITED = new Map<string, EvidenceType>([
  ["preset-manifest.json", "preset-manifest"],
  ["write-scope.json", "write-scope"],
]);

/** What a bundle holds, each path once. It always has the audit, which `check` judges the task by. */
export function evidenceFilesOf({ evidence, audit }: Preset): Array<EvidenceFile> {
  const named = (path: string): EvidenceFile => ({ path, type: AUDITED.get(path) ?? "preset-audit", value: "" });
  const files = [...audit.evidenceFiles.map(named), ...Object.values(evidence.files), named(AUDIT_FILE)];
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

/** The same on every machine. */
function portableManifestPath(from: Usable): string {
  const shelf = `${from.source === "user" ? "~/" : ""}${PRESETS_FOLDER}`;
  return manifestPathOf(from.source === "builtin" ? from : { folder: `${shelf}/${from.preset.id}` });
}

const auditOf = ({ from, inputs, taskId, generatedAt, scopes, written }: Evidence) => ({
  preset: from.preset.id,
  version: from.preset.version,
  manifestPath: portableManifestPath(from),
  manifestSha256: from.preset.manifestSha256,
  packageSha256: from.sha256,
  scriptSha256s: from.scriptSha256s,
  entrypoints: { newTask: from.preset.entrypoints.newTask },
  writeScopes: scopes,
  resolvedInputs: inputs,
  taskId,
  targetRoot: ".",
  generatedAt,
  presetWriteScopes: scopes,
  commandWriteScopes: written,
});

function snapshotOf(from: Usable): object {
  const { purpose: _, localeSupport: _locales, review: _review, workbench: _workbench, ...declared } = from.preset;
  return { ...declared, manifestPath: portableManifestPath(from) };
}

export function contentOf({ type, value, path }: EvidenceFile, evidence: Evidence): string | Refused {
  const { from, inputs, values } = evidence;
  const { id, writeScopes, entrypoints } = from.preset;
  switch (type) {
    case "text": {
      // A value that is no path can only have been meant as the text itself.
      const found = /^(inputs|values)\./.test(value) ? valueAt({ inputs, values }, value) : value;
      if (found !== undefined) return `${asText(found).trim()}\n`;
      const message = `Preset ${id} fills ${path} from ${value}, and there is no such value`;
      return new Refused({
        code: "preset-invalid",
        message,
        hint: `Correct evidence.files in ${manifestPathOf(from)}.`,
      });
    }
    case "json":
      return jsonText(valueAt({ inputs, values }, value));
    case "input-json":
      return jsonText(valueAt({ inputs }, value));
    case "preset-audit":
      return jsonText(auditOf(evidence));
    case "preset-manifest":
      return jsonText(snapshotOf(from));
    case "write-scope":
      return jsonText({ preset: id, scopes: writeScopes, entrypointScopes: entrypoints.newTask?.writes ?? [] });
    case "target-git-status":
      return jsonText(objectOf(sessionAmong(inputs)?.git).after);
    case "generated-at":
      return `${evidence.generatedAt}\n`;
    default:
      return evidence.observed[type] ?? new Refused({
        code: "preset-evidence-unavailable",
        message: `Preset ${id} wants evidence of type ${type}, and there is none for this task`,
        hint: `Remove ${path} from evidence.files in ${manifestPathOf(from)}.`,
      });
  }
}
