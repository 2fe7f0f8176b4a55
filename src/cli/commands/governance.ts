import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { rebuildTables } from "../../app/governance/rebuild.ts";
import { baseName, isWithin } from "../../domain/project/paths.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { reads, toggle, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printNotes } from "../output.ts";
import { commitRecord, presentChange } from "../print/change.ts";

const OTHER_SURFACES: Readonly<Record<string, string>> = {
  "Feature-SSoT.md": "legacy-feature-ssot",
  "Private-Feature-SSoT.md": "legacy-private-feature-ssot",
};

const rebuild = Command.make(
  "rebuild",
  {
    apply: toggle("apply", "Write the tables. Without it, only say which would change"),
    archive: toggle("archive", "First copy each file that changes, and retire the old feature tables"),
    noCache: reads.noCache,
    ...writes,
  },
  Effect.fnUntraced(function* (input) {
    const { archive, json } = input;
    const dryRun = input.dryRun || !input.apply;
    const { layout, tasks, surfaces, archiveDir, outcome } = yield* rebuildTables(archive, { dryRun })
      .pipe(inProject(input));
    const changes = outcome.files.filter(({ path }) => !isWithin(path, layout.tableArchive)).map((
      { path, action },
    ) => ({
      surface: OTHER_SURFACES[baseName(path)],
      destination: path,
      ...surfaces.find(({ destination }) => destination === path),
      action: (dryRun ? "would-" : "") +
        (layout.featureTables.includes(path) ? "archive-legacy-governance-table" : "rebuild-governance-index"),
      archive: archive && action !== "create",
    }));
    yield* printNotes(
      surfaces.filter(({ surface, generatedRows }) => surface === "task-index-json" && generatedRows < tasks).map((
        { destination },
      ) => `warning: ${destination} would be too large, and is left out. Print it with: harness task-index --json`),
    );
    yield* presentChange({
      json,
      outcome,
      headline: `${counted(tasks, "task")}: ${counted(changes.length, "file")} changed`,
      next: dryRun && changes.length > 0
        ? `harness governance rebuild --apply${archive ? " --archive" : ""}`
        : undefined,
      record: (whole) => ({
        dryRun,
        archive,
        applied: !dryRun,
        archiveDir: archiveDir ?? "",
        changes: whole ? changes : changes.map(({ surface, destination }) => ({ surface, destination })),
        ...!dryRun && { commit: commitRecord(outcome, whole) },
      }),
    });
  }),
).pipe(describe("Rebuild the ledger and the indexes from the tasks", "harness governance rebuild --apply"));

export const governance = Command.make("governance").pipe(
  Command.withSubcommands([rebuild]),
  describe("Keep the project's generated tables true", "harness governance rebuild --apply"),
);
