import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { examineTask } from "../../app/proof/gather.ts";
import { skipCheck, syncTask } from "../../app/proof/sync.ts";
import { BadUsage } from "../../domain/errors.ts";
import { whyUnsynced } from "../../domain/proof/checkpoint.ts";
import { SKIPPABLE } from "../../domain/records/kinds.ts";
import { eventsOf } from "../../domain/records/records.ts";
import { commandFor, commandOnActive } from "../../domain/tasks/location.ts";
import { syncedStep } from "../../present/records.ts";
import { describe } from "../describe.ts";
import { onActiveTask, repeated, required, text, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { exitWith } from "../output.ts";
import { commitRecord } from "../print/change.ts";
import { presentStep } from "../print/step.ts";

export const sync = Command.make(
  "sync",
  {
    check: toggle("check", "Only say whether the last checkpoint holds, and exit 1 if not"),
    exclude: repeated("exclude", "An untracked file or folder that is no part of the work"),
    reason: text("reason", "Why it is excluded"),
    ...onActiveTask,
  },
  (input) =>
    Effect.gen(function* () {
      if (input.check && input.exclude.length > 0) {
        return yield* new BadUsage({ message: "--check takes no --exclude", hint: "Leave out one or the other." });
      }
      if (input.check) {
        const { task, proof } = yield* examineTask(input.task);
        const why = whyUnsynced(task.records, proof);
        const record = { task: task.id, synced: why === undefined, reason: why ?? null };
        yield* presentStep(
          input.json,
          why ? `Needs sync. ${why}` : "In sync.",
          record,
          why && commandOnActive(task, "sync"),
        );
        return yield* exitWith(why ? 1 : 0);
      }
      const { task, outcome } = yield* syncTask(input.task, input.exclude, input.reason, { dryRun: false });
      const record = {
        task: task.id,
        record: eventsOf(task.records, "checkpoint").at(-1),
        commit: commitRecord(outcome, true),
      };
      const { headline, next } = syncedStep({ task, outcome });
      yield* presentStep(input.json, headline, record, next);
    }).pipe(inProject(input)),
).pipe(describe(
  "Say that plan, notes and work agree, and commit the task's waiting records",
  "harness sync",
  'harness sync --exclude .scratch --reason "an agent\'s own notes"',
));

export const dangerouslySkip = Command.make(
  "dangerously-skip",
  {
    check: Argument.Literals("check", SKIPPABLE).pipe(Argument.withDescription(SKIPPABLE.join(", "))),
    label: required("label", "A short name, or that of one of the profile's checks or reviews"),
    reason: required("reason", "Why it cannot be done"),
    mitigation: required("mitigation", "What makes up for it"),
    ...onActiveTask,
  },
  Effect.fnUntraced(function* (input) {
    const { task, record } = yield* skipCheck(input.task, input).pipe(inProject(input));
    const headline = `Skipped ${record.check}, until a file changes. This shows wherever the task does.`;
    yield* presentStep(input.json, headline, { task: task.id, record }, commandFor(task, "next"));
  }),
).pipe(describe(
  "Go on without validation, review or sync, and say so on the record",
  'harness dangerously-skip validation --label no-gpu --reason "needs a GPU" --mitigation "CI runs it"',
));
