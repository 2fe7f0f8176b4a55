import * as Effect from "effect/Effect";
import { itemsOf } from "../../domain/contracts/items.ts";
import { deciding, Refused } from "../../domain/errors.ts";
import { contractRefusal } from "../../domain/gate/gate.ts";
import { refusalOfWork } from "../../domain/lifecycle/work.ts";
import { findingHistories } from "../../domain/risk/facts.ts";
import {
  findFinding,
  findingNumberer,
  type Move,
  nextStepOf,
  proposeFinding,
  takeStep,
} from "../../domain/risk/findings.ts";
import type { Finding, Severity } from "../../domain/tasks/findings.ts";
import type { OpenTask } from "../../domain/tasks/task.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import type { WriteOptions } from "../desk.ts";
import { findRun } from "../proof/evidence.ts";
import { gatherProof, riskOf } from "../proof/gather.ts";
import { recordable } from "../records/notes.ts";
import { changeTask } from "../tasks/change_task.ts";

type Reference = string | undefined;

export interface NewFinding {
  readonly severity?: Severity | undefined;
  readonly summary: string;
  /** The requirement or invariant that it breaks. */
  readonly target?: string | undefined;
}

export const addFinding = Effect.fn("addFinding")(
  function* (reference: Reference, wanted: NewFinding, options: WriteOptions) {
    const summary = yield* recordable("finding", wanted.summary);
    const { severity = "P1", target = null } = wanted;
    let finding = "";
    const changed = yield* changeTask(
      reference,
      options,
      Effect.fnUntraced(function* (desk) {
        const contract = target === null ? undefined : (yield* riskOf(desk.task))?.contract;
        if (target !== null && !(contract && itemsOf(contract).some(({ id }) => id === target))) {
          return yield* new Refused({
            code: "target-unknown",
            message: `${target} is not in the task's contract`,
            hint: "harness contract show",
          });
        }
        finding = findingNumberer(desk.task)();
        yield* deciding(() =>
          refusalOfWork(desk.task) ??
            proposeFinding(desk, { finding, severity, summary, target, source: null })
        );
      }),
      ({ id }) => `chore(harness): add finding ${finding} to ${id}`,
    );
    return { ...changed, finding };
  },
);

export const moveFinding = Effect.fn("moveFinding")(function* (
  reference: Reference,
  typed: string,
  move: Move,
  { note: words, evidence }: { readonly note: string | undefined; readonly evidence?: string | undefined },
  options: WriteOptions,
) {
  const note = words === undefined && move !== "reject" ? "" : yield* recordable("reason", words ?? "");
  let finding = typed;
  const changed = yield* changeTask(
    reference,
    options,
    Effect.fnUntraced(function* (desk) {
      const { task } = desk;
      const row = yield* deciding(() => refusalOfWork(task) ?? findFinding(task, typed));
      const run = evidence === undefined ? undefined : yield* deciding(() => findRun(task, evidence));
      const proof = yield* gatherProof(task);
      // A contract that has been weakened, or cannot be read, would have no tests left to pass.
      if (move === "verify") yield* deciding(() => contractRefusal(task, proof, "close a finding of"));
      const step = yield* deciding(() => nextStepOf(task, proof, row, move, note, run));
      finding = row.id;
      yield* deciding(() => takeStep(desk, step));
      return { proof };
    }),
    ({ id }) => `chore(harness): ${move} finding ${finding} of ${id}`,
  );
  return { ...changed, finding };
});

export function findingRecord(task: OpenTask, { id, severity, open, summary, provenTo }: Finding) {
  const steps = (findingHistories(task.records).get(id) ?? []).map(({ step, at, note, test, run }) => ({
    step,
    at,
    note,
    test,
    run,
  }));
  return { id, severity, open, status: steps.at(-1)?.step ?? provenTo ?? (open ? "open" : "closed"), summary, steps };
}

/** All of a task's findings, or the one that is named. */
export const listFindings = Effect.fn("listFindings")(function* (reference: Reference, only?: string) {
  yield* (yield* Store).settle;
  const task = yield* (yield* Scanner).task(reference);
  const rows = only === undefined ? task.facts.review.findings : [yield* deciding(() => findFinding(task, only))];
  return rows.map((row) => findingRecord(task, row));
});
