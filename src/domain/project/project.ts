import * as Schema from "effect/Schema";
import type { Unreadable } from "../errors.ts";
import type { Layout } from "./layout.ts";

export const LOCALES = ["en-US", "zh-CN"] as const;
export type Locale = typeof LOCALES[number];

/** What a project's manifest declares. */
export interface Declaration {
  readonly layout: Layout;
  readonly mode: "legacy-compat" | "declared-capability" | "v2-manifest";
  readonly locale: Locale;
  readonly capabilities: ReadonlyArray<{ readonly name: string; readonly state: string }>;
  readonly modules: ReadonlyArray<Readonly<Record<string, unknown>>>;
  /** Why the manifest could not be read, where the layout is known without it. */
  readonly unreadable?: Unreadable;
}

export interface Settings {
  readonly commit: boolean;
}

export interface Project extends Declaration {
  /** Absolute, with links resolved. */
  readonly root: string;
  readonly name: string;
  /** Whether it was named by its `docs` folder. */
  readonly docsOnly: boolean;
  /** Whether gaps in the format are warnings unless a check is asked to be strict. */
  readonly adopting: boolean;
  readonly settings: Settings;
}

export class NoProject extends Schema.TaggedError<NoProject>()("NoProject", { folder: Schema.String }) {
  readonly code = "no-project";
  override get message(): string {
    return `There is no harness project in ${this.folder} or above it`;
  }
  readonly hint = "Go to the project or name it with --target, or start one here: harness init";
}
