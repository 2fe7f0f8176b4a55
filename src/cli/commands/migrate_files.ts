// The migrations that move or add files.
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { migrateAuditIndex } from "../../app/migration/audit_index.ts";
import { migrateStructure as moveToV2 } from "../../app/migration/structure.ts";
import { migrateTask as addTaskFiles } from "../../app/migration/task.ts";
import { layoutV1 } from "../../domain/project/layout.ts";
import { targetPath } from "../../domain/project/paths.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { common, task, toggle, writes } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { exitWith, printJson, printLines, showProgress } from "../output.ts";
import { changeRecords, commitLine, commitRecord, presentTask } from "../print/change.ts";

const planOrApply = {
  plan: toggle("plan", "Only say what would change. This is the default, and it beats --apply"),
  apply: toggle("apply", "Make the change, as one commit"),
};

export const migrateStructure = Command.make(
  "migrate-structure",
  { ...planOrApply, force: toggle("force", "Merge into folders that exist already. No file is replaced"), ...common },
  Effect.fnUntraced(function* (input) {
    const apply = input.apply && !input.plan;
    const { project, layout, migration } = yield* moveToV2({ ...input, apply }, showProgress).pipe(inProject(input));
    const { places = [], rewritten = [], tasks, declared, obstacle, outcome } = migration ?? {};
    const moves = places.map(({ from, to }) => (
      { action: from === layoutV1.manifest ? "archive-legacy-registry" : "move", source: from, destination: to }
    ));
    const actions = [...moves, {
      action: migration ? "create-v2-manifest" : "already-v2",
      source: "",
      destination: layout.manifest,
    }];
    const applied = apply && outcome !== undefined;
    if (input.json) {
      return yield* printJson({
        operation: "migrate-structure",
        target: project.root,
        mode: project.layout.name === "v1" ? "legacy-source" : "v2-present",
        manifest: layout.manifest,
        capabilities: declared ?? { locale: project.locale, names: project.capabilities.map(({ name }) => name) },
        actions,
        summary: {
          actions: actions.length,
          moves: moves.length,
          tasks,
          rewritten: rewritten.length,
          willArchiveLegacyDocs: false,
          canApply: migration !== undefined && obstacle === undefined,
          ...applied && { applied: actions.length },
        },
        ...obstacle && { blocker: { code: obstacle.code, message: obstacle.message, hint: obstacle.hint } },
        ...applied && { applied, actionsApplied: actions, commit: commitRecord(outcome, false) },
      });
    }
    const counts = `${counted(tasks ?? 0, "task")}, and paths rewritten in ${counted(rewritten.length, "file")}`;
    yield* printLines(
      migration === undefined
        ? ["This project has layout v2 already."]
        : applied
        ? [`Moved to layout v2, with ${counts}.`, commitLine(outcome), "next: harness migrate-task-audit-index"]
        : [
          ...places.map(({ from, to }) => `${from} -> ${to}`),
          ...obstacle ? [`Failure: ${obstacle.message}`, `hint: ${obstacle.hint}`] : [
            `Would move to layout v2, with ${counts}.`,
            `next: harness migrate-structure --apply${input.force ? " --force" : ""}`,
          ],
        ],
    );
  }),
).pipe(
  describe("Move a project from layout v1 to v2", "harness migrate-structure", "harness migrate-structure --apply"),
);

const about = ({ id, folder }: Task) => ({ taskId: id, path: targetPath(folder) });

export const migrateTaskAuditIndex = Command.make(
  "migrate-task-audit-index",
  { ...planOrApply, ...common },
  Effect.fnUntraced(function* (input) {
    const migrating = migrateAuditIndex(input.apply && !input.plan, showProgress);
    const { project, tasks, actions, failures, outcome } = yield* migrating.pipe(inProject(input));
    const result = failures.length > 0 ? "blocked" : outcome ? "applied" : "planned";
    const legacyAuditBlocks = actions.flatMap(({ legacyBlocks }) => legacyBlocks).length;
    const counts = `${actions.length} of ${counted(tasks, "task")}, with ${counted(legacyAuditBlocks, "older block")}`;
    yield* input.json
      ? printJson({
        operation: "migrate-task-audit-index",
        target: project.root,
        result,
        summary: { tasks, actions: actions.length, failures: failures.length, legacyAuditBlocks },
        actions: actions.map(({ task, ...action }) => ({ ...about(task), ...action })),
        failures: failures.map(({ task, failure }) => ({ ...about(task), failure })),
        ...outcome && { commit: commitRecord(outcome, false) },
      })
      : printLines(
        failures.length > 0
          ? [
            ...failures.map(({ task, failure }) => `Failure: ${task.folder}: ${failure}`),
            "hint: Nothing was changed. Repair these, or delete a confirmation that never took place.",
          ]
          : outcome
          ? [`Wrote the audit table of ${counts}.`, commitLine(outcome)]
          : [
            `Would write the audit table of ${counts}.`,
            ...actions.length > 0 ? ["next: harness migrate-task-audit-index --apply"] : [],
          ],
      );
    if (failures.length > 0) yield* exitWith(1);
  }),
).pipe(
  describe("Move older provenance and confirmations into each INDEX.md", "harness migrate-task-audit-index --apply"),
);

export const migrateTask = Command.make("migrate-task", { task, ...writes }, (typed) => {
  const input = taskAndProject(typed);
  return addTaskFiles(input.task, input).pipe(
    inProject(input),
    Effect.flatMap(presentTask("migrate-task", input.json, ({ outcome }) => ({ changes: changeRecords(outcome) }))),
  );
}).pipe(describe("Give an older task the files that it lacks", "harness migrate-task fix-login"));
