import * as Schema from "effect/Schema";
import type { Unreadable } from "../errors.ts";
import type { Layout } from "./layout.ts";

export const LOCALES = ["en-US", "zh-CN"] as const;
export type Locale = typeof LOCALES[number];

/** What a project's manifest declares. */
export interface Declaration {
  readonly layout: Layout;
  /** `local` where nothing is committed: the folder has at most a local store. */
  readonly mode: "local" | "legacy-compat" | "declared-capability" | "v2-manifest";
  readonly locale: Locale;
  readonly capabilities: ReadonlyArray<{ readonly name: string; readonly state: string }>;
  readonly modules: ReadonlyArray<Readonly<Record<string, unknown>>>;
  /** Why the manifest could not be read, where the layout is known without it. */
  readonly unreadable?: Unreadable;
}

/** What the project asks of tasks with a risk level. */
export interface RiskPolicy {
  /** Patterns for the paths that make a task at least Q2, or Q3. */
  readonly q2: ReadonlyArray<string>;
  readonly q3: ReadonlyArray<string>;
  readonly build: boolean;
  readonly complexityReview: boolean;
  /** Commands that run every test, where a task should run the ones that bear on it. */
  readonly fullSuite: ReadonlyArray<string>;
}

export interface Settings {
  readonly risk: RiskPolicy;
  readonly commit: boolean;
  /** Who writes tasks' rows in the shared tables: each command, or only `governance rebuild`. */
  readonly tables: "commands" | "rebuild";
  /** Patterns, as in a .gitignore, for the files that a task may change without running anything. */
  readonly exempt: ReadonlyArray<string> | undefined;
  /** A program and its arguments that takes more secrets out of captured output. */
  readonly scanner: ReadonlyArray<string> | undefined;
  /** The folders of other repositories whose files are part of the product. None is within another. */
  readonly children: ReadonlyArray<string>;
}

/** Where a project is on this machine. */
export interface Site {
  /** Absolute, with links resolved. */
  readonly root: string;
  /** The absolute folder in which paths under `.harness-local` really are. It may be outside the project. */
  readonly localFolder: string;
}

export const DEFAULT_SETTINGS: Settings = {
  commit: true,
  tables: "commands",
  exempt: undefined,
  scanner: undefined,
  children: [],
  risk: { q2: [], q3: [], build: false, complexityReview: false, fullSuite: [] },
};

export interface Project extends Declaration, Site {
  /** The root's path within its repository. */
  readonly prefix: string;
  readonly name: string;
  /** The folder that the command was given or run in, relative to the root. */
  readonly workingFolder: string;
  /** Whether gaps in the format are warnings unless a check is asked to be strict. */
  readonly adopting: boolean;
  readonly settings: Settings;
}

export class NoProject extends Schema.TaggedError<NoProject>()("NoProject", { folder: Schema.String }) {
  readonly code = "no-project";
  override get message(): string {
    return `There is no harness project in ${this.folder} or above it`;
  }
  readonly hint = "Go to the project or name it with --target, or begin here with harness start or harness init";
}
