import * as Effect from "effect/Effect";
import { isYes, notConfirmed } from "../../domain/answer.ts";
import { releaseOf } from "../../domain/gate/release.ts";
import type { EventOf } from "../../domain/records/schemas.ts";
import { Git, noIdentity } from "../../services/git.ts";
import { Person } from "../../services/person.ts";
import { examineTask } from "../proof/gather.ts";
import { addRecord } from "../records/add_records.ts";

/** Asks the person, and records their word. It makes no commit, which would itself be something to push. */
export const authorize = Effect.fn("authorize")(
  function* (reference: string | undefined, action: EventOf<"authorization">["action"], granted: boolean) {
    const person = yield* Person;
    yield* person.present;
    const { task, proof } = yield* examineTask(reference);
    const identity = (yield* (yield* Git).identity) ?? (yield* noIdentity());
    const { quality, readiness, reasons } = releaseOf(task, proof);
    const by = `${identity.name} <${identity.email}>`;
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
    return yield* addRecord(
      task.folder,
      () => Effect.succeed({ type: "authorization", action, granted, by } as const),
      { evenIfOver: true },
    );
  },
);
