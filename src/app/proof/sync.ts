// Checkpoints and skips: a person's or an agent's word about the product as it is now.
import * as Effect from "effect/Effect";
import { deciding, Refused } from "../../domain/errors.ts";
import { record } from "../../domain/lifecycle/edit.ts";
import { confine, isWithin, joinPath } from "../../domain/project/paths.ts";
import type { Snapshot } from "../../domain/proof/snapshot.ts";
import { hashesOf } from "../../domain/proof/survey.ts";
import { eventsOf } from "../../domain/records/records.ts";
import type { EventOf } from "../../domain/records/schemas.ts";
import { commandOnActive } from "../../domain/tasks/location.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Git } from "../../services/git.ts";
import { Product } from "../../services/product.ts";
import { Workspace } from "../../services/workspace.ts";
import type { WriteOptions } from "../desk.ts";
import { addRecord, needsRepository } from "../records/add_records.ts";
import { recordable } from "../records/notes.ts";
import { changeTask } from "../tasks/change_task.ts";

const rememberedSnapshot = Effect.fnUntraced(function* (task: OpenTask) {
  const product = yield* Product;
  const snapshot = yield* product.snapshot(task.facts.record?.exported ?? []);
  if (snapshot === undefined) return yield* needsRepository();
  yield* product.remember(snapshot);
  return snapshot;
});

/** The untracked files that a typed path stands for. */
const excludable = Effect.fnUntraced(function* (typed: string, { untracked }: Snapshot) {
  const refuse = (reason: string): Refused =>
    new Refused({
      code: "cannot-exclude",
      message: `Cannot exclude "${typed}": ${reason}`,
      hint: "Name an untracked file or folder, from here.",
    });
  const relative = confine(typed);
  if (!relative || /^:|[*?]/.test(relative)) return yield* refuse("it is not one relative path below this folder");
  const path = joinPath((yield* Workspace).project.workingFolder, relative);
  if ((yield* (yield* Git).tracked([path])).length > 0) return yield* refuse("Git tracks it");
  const files = untracked.filter((file) => isWithin(file, path));
  return files.length > 0 ? files : yield* refuse("there is no untracked file there");
});

/** Records a checkpoint, and publishes the records that were waiting. */
export const syncTask = (
  reference: string | undefined,
  exclude: ReadonlyArray<string>,
  why: string | undefined,
  options: WriteOptions,
) =>
  changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      const reason = exclude.length === 0 ? "" : yield* recordable("--reason for the exclusion", why ?? "");
      const snapshot = yield* rememberedSnapshot(desk.task);
      const excluded = hashesOf(
        snapshot,
        (yield* Effect.forEach(exclude, (typed) => excludable(typed, snapshot))).flat(),
      );
      yield* deciding(() =>
        record(desk, { type: "checkpoint", fingerprint: snapshot.fingerprint, gitSha: snapshot.head, excluded, reason })
      );
    }),
    ({ id }) => `chore(harness): sync task ${id}`,
  );

export type Skip = Pick<EventOf<"skip">, "check" | "label" | "reason" | "mitigation">;

export const skipCheck = Effect.fn("skipCheck")(function* (reference: string | undefined, skip: Skip) {
  const label = yield* recordable("label", skip.label);
  const reason = yield* recordable("reason", skip.reason);
  const mitigation = yield* recordable("mitigation", skip.mitigation);
  return yield* addRecord(
    reference,
    Effect.fnUntraced(function* ({ task }) {
      if (skip.check === "sync" && eventsOf(task.records, "checkpoint").length === 0) {
        return yield* new Refused({
          code: "sync-needed",
          message: "There is no checkpoint to skip past",
          hint: commandOnActive(task, "sync"),
        });
      }
      const { fingerprint } = yield* rememberedSnapshot(task);
      return { type: "skip", check: skip.check, label, reason, mitigation, fingerprint } as const;
    }),
  );
});
