import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { migrationPlan } from "../../domain/migration/plan.ts";
import type { Inspection } from "../../domain/reports/status_record.ts";
import { Workspace } from "../../services/workspace.ts";
import { inspectProject } from "../project/inspect.ts";

/** Without `strict`, the project is judged as it will be once it is adopting the format. */
export const inspectForMigration = (options: { readonly strict: boolean; readonly full: boolean }) =>
  inspectProject({ ...options, profile: "target-project", lenient: true });

export const planFrom = (inspection: Inspection, limit: number) =>
  Effect.flatMap(Workspace, ({ reader }) => reading(() => migrationPlan(inspection, reader, limit)));

export const planMigration = (limit: number) =>
  Effect.flatMap(inspectForMigration({ strict: false, full: false }), (inspection) => planFrom(inspection, limit));
