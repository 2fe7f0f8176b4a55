import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { authorize, requireAuthorization } from "../../app/contracts/authorize.ts";
import { examineTask } from "../../app/proof/gather.ts";
import { ACTIONS } from "../../domain/risk/levels.ts";
import { gateLines, gateRecord } from "../../present/standing.ts";
import { describe } from "../describe.ts";
import { common, key, onActiveTask, task, toggle } from "../flags.ts";
import { inProject, taskAndProject } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";
import { presentStep } from "../print/step.ts";

export const gate = Command.make(
  "gate",
  { task, ...common },
  Effect.fnUntraced(function* (typed) {
    const input = taskAndProject(typed);
    const { task, proof } = yield* examineTask(input.task).pipe(inProject(input));
    const verdict = gateRecord(task, proof);
    yield* input.json ? printJson(verdict) : printLines(gateLines(verdict));
    if (verdict.quality === "BLOCKED") yield* exitWith(1);
  }),
).pipe(
  describe(
    "Say whether the work passes, and whether it may be released. Exits 1 if it is blocked",
    "harness gate --json",
  ),
);

const CHOICES = ACTIONS.flatMap((action) =>
  [[action, { action, granted: true }], [`revoke-${action}`, { action, granted: false }]] as const
);

export const authorizeCommand = Command.make(
  "authorize",
  {
    wanted: Argument.ChoiceWithValue("action", CHOICES).pipe(
      Argument.withDescription(`${ACTIONS.join(", ")}; or one of them after revoke-`),
    ),
    check: toggle("check", "Only exit 1 unless it is authorized. Anyone may ask"),
    key,
    ...onActiveTask,
  },
  (input) =>
    Effect.gen(function* () {
      const { action, granted } = input.wanted;
      if (!input.check) {
        const { task, record } = yield* authorize(input.task, action, granted, input.key);
        return yield* presentStep(input.json, `${granted ? "Authorized" : "Revoked"} ${action}.`, {
          task: task.id,
          record,
        });
      }
      const { task, found } = yield* requireAuthorization(input.task, action, granted);
      yield* presentStep(input.json, `${found.by} authorized ${action}.`, { task: task.id, ...found });
    }).pipe(inProject(input)),
).pipe(
  describe(
    "Allow a commit, push, merge or the like. Only a person at a terminal can",
    "harness authorize push",
    "harness authorize --check push",
  ),
);
