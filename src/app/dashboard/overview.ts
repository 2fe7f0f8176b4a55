import * as Effect from "effect/Effect";
import { overviewOf, taskRow } from "../../domain/dashboard/overview.ts";
import type { Inspection } from "../../domain/reports/status_record.ts";
import { Git } from "../../services/git.ts";
import { Scanner } from "../../services/scanner.ts";
import { currentTime } from "../desk.ts";
import { listModules } from "../modules/survey.ts";
import { inspectProject } from "../project/inspect.ts";

/** The very check that `harness check` makes. */
export const inspectAsCheck = (full: boolean) => inspectProject({ profile: "target-project", strict: false, full });

export const describeProject = Effect.fnUntraced(function* (inspection: Inspection) {
  // A registry that cannot be read leaves the rest of the project in view.
  const { modules } = yield* Effect.orElseSucceed(listModules(), () => ({ modules: [] }));
  return { ...overviewOf(inspection, modules), head: yield* (yield* Git).head, at: (yield* currentTime).toISOString() };
});

export const viewOverview = Effect.flatMap(inspectAsCheck(false), describeProject);
export type Overview = Effect.Success<typeof viewOverview>;

/** One row of the overview, for which no other task is read. */
export const viewRow = (reference: string) =>
  Effect.map(Effect.flatMap(Scanner, ({ task }) => task(reference)), taskRow);
