import * as Effect from "effect/Effect";
import { isYes, notConfirmed } from "../../domain/answer.ts";
import { Draft } from "../../domain/changes/draft.ts";
import { digest } from "../../domain/digest.ts";
import type { Proof } from "../../domain/proof/proof.ts";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { type Approval, planClaim, planSeal, statementOf } from "../../domain/lifecycle/confirm.ts";
import type { Note } from "../../domain/lifecycle/edit.ts";
import { describeForApproval } from "../../domain/reports/approval.ts";
import { auditSubject, confirmSubject } from "../../domain/tasks/confirmation.ts";
import { commandFor, matchesKey } from "../../domain/tasks/location.ts";
import type { OpenTask, Task } from "../../domain/tasks/task.ts";
import { Git, noIdentity } from "../../services/git.ts";
import { Person } from "../../services/person.ts";
import { Scanner } from "../../services/scanner.ts";
import { type Sign, Signatures } from "../../services/signatures.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { currentTime, type WriteOptions } from "../desk.ts";
import { committableNote, openTaskDesk, refusalOfTombstone, type TaskChanged, wrapUp } from "./change_task.ts";
import { refusalByGate } from "../../domain/gate/gate.ts";
import { isLocal } from "../../domain/project/layout.ts";
import { gatherProof, planOf } from "../proof/gather.ts";

export interface ConfirmRequest extends Note {
  /** The task's id, typed in advance. The person is asked all the same. */
  readonly confirm?: string | undefined;
  readonly reviewer?: string | undefined;
  /** The file of the key to sign with. */
  readonly key?: string | undefined;
}

/** What a person would be approving of a task, and a digest that changes whenever any of that does. */
export const approvalOf = Effect.fnUntraced(function* (task: OpenTask, proof: Proof) {
  const shown = describeForApproval(task, proof, yield* planOf(task));
  return { shown, content: digest(JSON.stringify([proof.documents, proof.survey?.changed, shown])) };
});

/** The task if it may be confirmed. */
const confirmable = Effect.fnUntraced(function* (reference: string | undefined) {
  const task = yield* (yield* Scanner).task(reference);
  if (task.confirmed) {
    const hint = task.lifecycleState === "closed" ? "There is nothing left to do." : commandFor(task, "task-complete");
    return yield* new Refused({ code: "already-confirmed", message: `${task.id} is confirmed already`, hint });
  }
  const proof = yield* gatherProof(task);
  yield* deciding(() => refusalOfTombstone(task) ?? refusalByGate(task, proof, "confirm"));
  return { task, proof, ...yield* approvalOf(task, proof) };
});

const wrongText = (task: Task, typed: string): Refused =>
  new Refused({
    code: "not-confirmed",
    message: `Not confirmed: ${typed === "" ? "no id was given" : `"${typed}" is not the task's id`}`,
    hint: `Nothing was changed. To confirm, try again and type ${task.shortId}. To send it back: ${
      commandFor({ id: task.id }, "review request-changes", '--reason "what must change"')
    }`,
  });

/** The same, provided that it is still what the person saw. */
const asSeen = Effect.fnUntraced(function* (id: string, seen: string) {
  const current = yield* confirmable(id);
  if (current.content === seen) return current;
  const message = `${current.task.id} changed while you were looking at it`;
  return yield* new Refused({
    code: "changed-while-asking",
    message,
    hint: commandFor(current.task, "review-confirm"),
  });
});

/** Dates what a person said and, where the project lists its reviewers, signs it. No lock is held yet. */
const signed = Effect.fnUntraced(function* (id: string, seen: string, said: Omit<Approval, "at">, sign?: Sign) {
  const approval: Approval = { ...said, at: yield* currentTime };
  if (sign === undefined) return approval;
  const { task, proof } = yield* asSeen(id, seen);
  return { ...approval, signature: yield* sign(statementOf(task, proof, approval)) };
});

const recordApproval = Effect.fnUntraced(
  function* (id: string, seen: string, said: Omit<Approval, "at">, sign: Sign | undefined, options: WriteOptions) {
    const approval = yield* signed(id, seen, said, sign);
    const transaction = yield* (yield* Store).begin(options);
    const current = yield* asSeen(id, seen);
    let { task } = current;
    const desk = yield* openTaskDesk(task);
    const endorsement = task.endorsement && sign ? { ...task.endorsement, verdict: "good" as const } : task.endorsement;
    const seal = (sha: string | undefined) => {
      const next = { ...desk, draft: new Draft(desk.draft) };
      planSeal(next, current.proof, approval, sha);
      const wrapped = wrapUp(
        next,
        { ...desk.task, endorsement, survey: current.proof.survey },
        ({ key }) => auditSubject(key),
      );
      task = wrapped.task;
      return wrapped.change;
    };
    const claim = yield* reading(() => {
      planClaim(desk, approval);
      seal(undefined); // A file that the second step cannot read is found before the first is written.
      return desk.draft.toChange(confirmSubject(task.key), [task.folder]);
    });
    const outcome = yield* transaction.apply({ ...claim, followUp: seal });
    return { task, outcome } satisfies TaskChanged;
  },
  Effect.scoped,
);

/** Who would be confirming, provided that their confirmation could be committed. */
const approverOf = Effect.fnUntraced(function* (task: Task) {
  const git = yield* Git;
  const identity = (yield* git.identity) ?? (yield* noIdentity());
  if ((yield* Workspace).project.settings.commit && !isLocal(task.folder)) yield* git.committability;
  return identity;
});

/** For a person who came by a one-time link, was shown the content whose digest is `seen`, and typed the task's id. */
export const confirmShownTask = Effect.fn("confirmShownTask")(
  function* (reference: string, request: Note & { readonly typed: string; readonly seen: string }) {
    const task = yield* (yield* Scanner).task(reference);
    if (!matchesKey(request.typed, task.id)) return yield* wrongText(task, request.typed);
    const { name: reviewer, email } = yield* approverOf(task);
    const approval = { message: request.message, reviewer, email };
    const sign = yield* (yield* Signatures).signer(undefined);
    return yield* recordApproval(task.folder, request.seen, approval, sign, { dryRun: false });
  },
);

/** Asks the person, without holding the lock, and then records what they approved, if it is still what is there. */
export const confirmTask = Effect.fn("confirmTask")(
  function* (reference: string | undefined, request: ConfirmRequest, options: WriteOptions) {
    const person = yield* Person;
    yield* person.present;
    yield* (yield* Store).settle;
    const { task, shown, content } = yield* confirmable(reference);
    if (request.confirm !== undefined && !matchesKey(request.confirm, task.id)) {
      return yield* wrongText(task, request.confirm);
    }
    const identity = yield* approverOf(task);
    const sign = yield* (yield* Signatures).signer(request.key);

    const reviewer = request.reviewer?.trim() || identity.name;
    const typedAhead = request.confirm !== undefined;
    const answer = yield* person.ask(
      shown,
      `Confirm as ${reviewer} <${identity.email}>? ${typedAhead ? "[y/N]" : `Type ${task.shortId}:`}`,
    );
    if (!matchesKey(answer, task.id) && !(typedAhead && isYes(answer))) {
      return yield* typedAhead ? notConfirmed() : wrongText(task, answer);
    }
    const approval = { ...request, ...yield* committableNote(request), reviewer, email: identity.email };
    return yield* recordApproval(task.folder, content, approval, sign, options);
  },
);
