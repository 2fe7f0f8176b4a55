import * as Effect from "effect/Effect";
import { isYes, notConfirmed } from "../../domain/answer.ts";
import { refuse } from "../../domain/errors.ts";
import { releaseOf } from "../../domain/gate/release.ts";
import type { EventOf } from "../../domain/records/schemas.ts";
import { stamper } from "../../domain/records/records.ts";
import { grantStatement } from "../../domain/signing/statements.ts";
import { commandOnActive } from "../../domain/tasks/location.ts";
import { Git, noIdentity } from "../../services/git.ts";
import { Person } from "../../services/person.ts";
import { Signatures } from "../../services/signatures.ts";
import { openDesk } from "../desk.ts";
import { examineTask } from "../proof/gather.ts";
import { addRecord } from "../records/add_records.ts";

type Action = EventOf<"authorization">["action"];

/** Asks the person, and records their word. It makes no commit, which would itself be something to push. */
export const authorize = Effect.fn("authorize")(
  function* (reference: string | undefined, action: Action, granted: boolean, key?: string) {
    const person = yield* Person;
    yield* person.present;
    const { task, proof } = yield* examineTask(reference);
    const identity = (yield* (yield* Git).identity) ?? (yield* noIdentity());
    const { quality, readiness, reasons } = releaseOf(task, proof);
    const by = `${identity.name} <${identity.email}>`;
    // Taking leave back needs no key.
    const sign = granted ? yield* (yield* Signatures).signer(key) : undefined;
    const answer = yield* person.ask(
      [
        `${task.id}: ${task.title}`,
        `  Quality ${quality}, release ${readiness}`,
        ...[...reasons, ...task.facts.record?.caveats ?? []].map((line) => `  ${line}`),
      ],
      `${granted ? "Authorize" : "Revoke"} ${action}, as ${by}? [y/N]`,
    );
    if (!isYes(answer)) {
      return yield* notConfirmed();
    }
    const { now, random } = yield* openDesk;
    const { at } = stamper(task.records, now, random)();
    const signed = sign && { at, signature: yield* sign(grantStatement(task.id, { action, by, at })) };
    return yield* addRecord(
      task.folder,
      () => Effect.succeed({ type: "authorization", action, granted, by, ...signed } as const),
      { evenIfOver: true },
    );
  },
);

/** The grant in force. A task with a record that cannot be read has none, since that may be the revocation. */
export const requireAuthorization = Effect.fn("requireAuthorization")(
  function* (reference: string | undefined, action: Action, granted: boolean) {
    const { task, proof } = yield* examineTask(reference);
    const found = proof.authorizations.find((one) => one.action === action);
    if (found !== undefined && granted && task.facts.unreadable.length === 0) return { task, found };
    const hint = `${commandOnActive({ id: task.id }, "authorize", action)}  # for a person to run`;
    return yield* refuse("not-authorized", `No person has authorized ${action} for ${task.id}`, hint);
  },
);
