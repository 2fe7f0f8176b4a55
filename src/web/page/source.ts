// Where the page gets its data: from the workbench's server, or from the snapshot that it is part of.
import type { Overview } from "../../app/dashboard/overview.ts";
import type { PresetView } from "../../app/dashboard/presets.ts";
import type { TaskView } from "../../app/dashboard/task.ts";
import type { Hit } from "../../domain/search/search.ts";
import type { Refusal } from "../protocol.ts";
import { embeddedBoot, snapshotSource } from "./source_snapshot.ts";
import { workbenchSource } from "./source_workbench.ts";

/** `null` stands for something that this source does not have. */
export interface Source {
  readonly live: boolean;
  readonly overview: () => Promise<Overview>;
  readonly presets: () => Promise<ReadonlyArray<PresetView>>;
  readonly task: (id: string) => Promise<TaskView>;
  readonly document: (path: string) => Promise<string | null>;
  readonly transcript: (task: string, run: string) => Promise<string | null>;
  readonly fileUrl: (path: string) => Promise<string | null>;
  readonly search: (query: string) => Promise<Readonly<Record<string, Hit>>>;
}

const boot = embeddedBoot();
export const source: Source = boot === undefined ? workbenchSource : snapshotSource(boot);

export const asRefusal = (error: unknown): Refusal =>
  error instanceof Error ? { code: "unreachable", error: error.message, recovery: "" } : error as Refusal;
