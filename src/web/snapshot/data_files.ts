import type { PresetView } from "../../app/dashboard/presets.ts";
import type { Snapshot } from "../../app/dashboard/snapshot.ts";
import { adoptionRecord, graphRecord, moduleRecords } from "../../domain/dashboard/exports.ts";
import { statusRecord } from "../../domain/reports/status_record.ts";

function catalogOf(presets: ReadonlyArray<PresetView>) {
  const on = (shelf: string): number => presets.filter(({ source }) => source === shelf).length;
  return {
    summary: { total: presets.length, project: on("project"), user: on("user"), builtin: on("builtin") },
    presets: presets.map(({ preset, valid, ...listed }) => ({
      key: `${listed.source}:${listed.id}`,
      ...listed,
      manifestSha256: preset?.manifestSha256 ?? "",
      taskKind: preset?.task.kind ?? "",
      inputCount: Object.keys(preset?.inputs ?? {}).length,
      referenceCount: Object.keys(preset?.resources.references ?? {}).length,
      artifactCount: Object.keys(preset?.resources.artifacts ?? {}).length,
      writeScopeCount: preset?.writeScopes.length ?? 0,
      evidenceFileCount: Object.keys(preset?.evidence.files ?? {}).length,
      requiredReadCount: preset?.context.requiredReads.length ?? 0,
      checkStatus: valid ? "pass" : "fail",
    })),
  };
}

/** The files of data/ that need no document, by name. */
export const dataFiles = ({ inspection, overview, presets }: Snapshot) => ({
  status: statusRecord(inspection, new Date(overview.at)),
  graph: graphRecord(inspection.tasks, overview.modules),
  adoption: adoptionRecord(inspection),
  presetCatalog: catalogOf(presets),
  ...moduleRecords(inspection.tasks, overview.modules),
});
