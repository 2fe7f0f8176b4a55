import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { reading } from "../../domain/errors.ts";
import { type AuditAction, planAuditIndex } from "../../domain/migration/audit_index.ts";
import { type Loss, lossesOf } from "../../domain/migration/preserved.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { refusalOfDamage } from "../tasks/change_task.ts";
import { type Progress, requireCleanTree, requireCommittedStore } from "./guards.ts";

/** Brings every task's audit into its INDEX.md, or that of none. */
export const migrateAuditIndex = Effect.fn("migrateAuditIndex")(function* (apply: boolean, progress: Progress) {
  const { project, reader } = yield* Workspace;
  const scanner = yield* Scanner;
  yield* requireCommittedStore;
  const transaction = yield* (yield* Store).begin({ dryRun: !apply });
  if (apply) yield* requireCleanTree();

  yield* progress("Reading the tasks");
  const { tasks } = yield* scanner.all({ full: false });
  const draft = new Draft(reader);
  const planned = yield* reading(() =>
    tasks.flatMap((task): AuditAction | Loss | [] => {
      const damage = refusalOfDamage(task);
      return damage ? { task, failure: damage.message } : planAuditIndex(draft, task, project.locale) ?? [];
    })
  );
  const actions = planned.filter((one) => "fields" in one);
  yield* progress("Checking that every task survives");
  const failures = [
    ...planned.filter((one) => "failure" in one),
    ...lossesOf(tasks, (yield* scanner.drafted(project.layout, draft)).tasks, (folder) => folder),
  ];

  const folders = actions.length === 0 ? [] : project.layout.taskRoots.map(({ folder }) => folder);
  const change = yield* reading(() => draft.toChange("chore(harness): move task audits to INDEX.md", folders));
  const applies = apply && failures.length === 0;
  if (applies) yield* progress(`Writing ${change.files.length} files`);
  const outcome = applies ? yield* transaction.apply(change) : undefined;
  return { project, tasks: tasks.length, actions, failures, outcome };
}, Effect.scoped);
