import * as Effect from "effect/Effect";
import { deciding, Refused } from "../../domain/errors.ts";
import { traceOf } from "../../domain/contracts/trace.ts";
import { contractRefusal } from "../../domain/gate/gate.ts";
import { log } from "../../domain/lifecycle/edit.ts";
import { refusalOfWork } from "../../domain/lifecycle/work.ts";
import { acceptContract, planClassify, writeContract } from "../../domain/risk/classify.ts";
import type { RiskFacts } from "../../domain/risk/facts.ts";
import type { Level, Ratings } from "../../domain/risk/levels.ts";
import { commandOnActive } from "../../domain/tasks/location.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import type { WriteOptions } from "../desk.ts";
import { examineTask, gatherProof } from "../proof/gather.ts";
import { recordable } from "../records/notes.ts";
import { changeTask } from "../tasks/change_task.ts";

type Reference = string | undefined;

export const requireRisk = (task: OpenTask): Effect.Effect<RiskFacts, Refused> =>
  task.facts.risk !== null ? Effect.succeed(task.facts.risk) : Effect.fail(
    new Refused({
      code: "not-classified",
      message: `${task.id} has no risk level`,
      hint: commandOnActive(task, "classify", "--level Q1"),
    }),
  );

export const classifyTask = (
  reference: Reference,
  level: Level,
  ratings: Ratings,
  why: string | undefined,
  options: WriteOptions,
) =>
  changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      const reason = why === undefined ? "" : yield* recordable("reason", why);
      yield* deciding(() => refusalOfWork(desk.task));
      const proof = yield* gatherProof(desk.task);
      yield* deciding(() => planClassify(desk, proof, level, ratings, reason));
    }),
    ({ id }) => `chore(harness): classify task ${id} as ${level}`,
  );

/** Writes the contract's file, or the parts of it that are missing. */
export const initContract = (reference: Reference, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      const { level, dimensions } = yield* requireRisk(desk.task);
      yield* deciding(() => refusalOfWork(desk.task) ?? writeContract(desk, level, dimensions));
    }),
    ({ id }) => `chore(harness): scaffold the contract of ${id}`,
  );

export const showContract = Effect.fn("showContract")(function* (reference: Reference) {
  const { task, proof } = yield* examineTask(reference);
  const risk = yield* requireRisk(task);
  return { task, proof, risk, trace: traceOf(task, proof) };
});

export const amendContract = (reference: Reference, why: string, options: WriteOptions) =>
  changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      const { task } = desk;
      const reason = yield* recordable("reason", why);
      const { accepted } = yield* requireRisk(task);
      if (accepted !== false) {
        const message = accepted
          ? "The contract has not changed"
          : "Work on the contract has not begun, so it may be edited freely";
        return yield* new Refused({ code: "contract-unchanged", message, hint: "There is nothing to record." });
      }
      const proof = yield* gatherProof(task);
      yield* deciding(() => refusalOfWork(task) ?? contractRefusal(task, proof, "amend the contract of", true));
      yield* deciding(() => {
        acceptContract(desk, reason);
        log(desk, "contract-amend", { message: reason });
      });
    }),
    ({ id }) => `chore(harness): amend the contract of ${id}`,
  );
