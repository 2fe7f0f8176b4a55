// A preset, as its manifest declares it, with every default filled in.
import type { Budget } from "../tasks/files.ts";

export const MANIFEST_FILE = "preset.yaml";
/** Where presets are installed, below a project's root or a user's home. */
export const PRESETS_FOLDER = ".coding-agent-harness/presets";

export const INPUT_TYPES = ["text", "flag", "json-file"] as const;
export const ENTRYPOINT_NAMES = ["newTask", "plan", "scaffold", "check"] as const;
export const ENTRYPOINT_TYPES = ["template", "script", "check"] as const;
export const TEMPLATE_NAMES = [
  "taskPlanAppend",
  "executionStrategyAppend",
  "visualMapAppend",
  "findingsSeed",
  "reviewSeed",
  "prompt",
] as const;
export const EVIDENCE_TYPES = [
  "text",
  "json",
  "input-json",
  "preset-audit",
  "preset-manifest",
  "write-scope",
  "migration-verify",
  "migration-ledger",
  "dashboard-hash",
  "target-git-status",
  "target-commit",
  "harness-version",
  "generated-at",
] as const;
export const RESOURCE_GROUPS = ["references", "artifacts"] as const;

export type ResourceGroup = typeof RESOURCE_GROUPS[number];
export type Named<A> = Readonly<Record<string, A>>;
export type Literal = string | number | boolean | ReadonlyArray<string>;

export interface Input {
  readonly type: typeof INPUT_TYPES[number];
  readonly flag: string;
  readonly required: boolean;
  readonly default: Literal | null;
  readonly validateOperation: string;
  readonly rejectPlanOnly: boolean;
  readonly requireTarget: boolean;
  readonly targetFromSession: boolean;
}

/** The value at the dotted path `from`; with no such path, `value`; with neither, `default`. */
export interface ValueSource {
  readonly from: string;
  readonly value: Literal | null;
  readonly default: Literal | null;
}

export interface Runnable {
  /** A file of the package; empty for a template. */
  readonly command: string;
  readonly writes: ReadonlyArray<string>;
  readonly reads: ReadonlyArray<string>;
  readonly audit: boolean;
}

export interface Entrypoint extends Runnable {
  readonly type: typeof ENTRYPOINT_TYPES[number];
  readonly templates: Readonly<Partial<Record<typeof TEMPLATE_NAMES[number], string>>>;
}

export interface Action extends Runnable {
  readonly type: "script";
  readonly taskRequired: true;
  readonly inputs: Named<Input>;
}

export interface WriteScope {
  readonly name: string;
  readonly path: string;
  readonly access: string;
}

export interface Resource {
  /** Relative to the task. */
  readonly path: string;
  /** The package file that is copied as it is. Exactly one of this and `template` is not empty. */
  readonly source: string;
  readonly template: string;
  readonly index: Readonly<Record<"id" | "type" | "summary" | "usedBy" | "producedBy", string>>;
}

export interface EvidenceFile {
  /** Relative to the bundle. */
  readonly path: string;
  readonly type: typeof EVIDENCE_TYPES[number];
  /** A dotted path. */
  readonly value: string;
}

export interface Preset {
  readonly id: string;
  readonly version: number;
  readonly purpose: string;
  readonly compatibleBudgets: ReadonlyArray<Budget>;
  readonly localeSupport: ReadonlyArray<string>;
  readonly task: {
    readonly kind: string;
    readonly defaultTaskId: string;
    readonly defaultOutcome: string;
    readonly projectLevelOnly: boolean;
    readonly requiresFromSession: boolean;
    readonly migrationTargetLevel: string;
  };
  readonly inputs: Named<Input>;
  readonly templateValues: Named<ValueSource>;
  readonly metadata: Named<ValueSource & { readonly label: string }>;
  readonly entrypoints: Readonly<Partial<Record<typeof ENTRYPOINT_NAMES[number], Entrypoint>>>;
  readonly actions: Named<Action>;
  readonly writeScopes: ReadonlyArray<WriteScope>;
  readonly resources: Readonly<Record<ResourceGroup, Named<Resource>>>;
  readonly context: { readonly requiredReads: ReadonlyArray<string> };
  readonly evidence: { readonly bundleDir: string; readonly files: Named<EvidenceFile> };
  readonly audit: { readonly manifestRequired: true; readonly evidenceFiles: ReadonlyArray<string> };
  readonly review: { readonly required: boolean; readonly materialFindingPolicy: string };
  readonly workbench: { readonly panels: ReadonlyArray<string>; readonly migrationQueueSchema: string };
  readonly manifestSha256: string;
}

/** Something to say about a manifest. `line` is 0 when it concerns the whole preset. */
export interface Remark {
  readonly line: number;
  readonly message: string;
}

export const remarkText = ({ line, message }: Remark): string =>
  line > 0 ? `${MANIFEST_FILE}:${line}: ${message}` : message;

export const ID_SYNTAX = "1 to 80 of a-z, 0-9 and -, not starting with -";

/** A typed preset or action id in its usual form; `undefined` if it cannot be one. */
export function presetId(typed: string): string | undefined {
  const id = typed.trim().toLowerCase().replaceAll("_", "-");
  return /^[a-z0-9][a-z0-9-]{0,79}$/.test(id) ? id : undefined;
}

/** The package files that a preset runs, by the key that an audit records each one's hash under. */
export function scriptsOf({ entrypoints, actions }: Preset): Array<readonly [key: string, file: string]> {
  const keyed = (group: string, runnables: Named<Entrypoint | Action>) =>
    Object.entries(runnables).filter(([, { type }]) => type !== "template")
      .map(([name, { command }]) => [`${group}:${name}:${command}`, command] as const);
  return [...keyed("entrypoint", entrypoints), ...keyed("action", actions)];
}
