import * as Effect from "effect/Effect";
import { reading } from "../../domain/errors.ts";
import { sessionFailures, verifySession } from "../../domain/migration/verify.ts";
import type { Values } from "../../domain/presets/values.ts";
import { readJsonObject } from "../../domain/project/manifest.ts";
import { Host } from "../../services/host.ts";
import type { Progress } from "./guards.ts";
import { inspectForMigration, planFrom } from "./plan.ts";

/** A session, and what is wrong with it on its face. With any of that, its project is not looked at. */
export const openSession = Effect.fnUntraced(
  function* (file: string) {
    const host = yield* Host;
    const text = yield* host.readNamed(file);
    const session = yield* reading(() => readJsonObject(file, text));
    return { session, failures: sessionFailures(session, host.exists) };
  },
  Effect.catchTag("Unreadable", ({ message }) => Effect.succeed({ session: undefined, failures: [message] })),
);

export const verifyMigration = Effect.fn("verifyMigration")(
  function* (session: Values, fullCutover: boolean, progress: Progress) {
    yield* progress("Checking the project as it is now");
    const normal = yield* inspectForMigration({ strict: false, full: false });
    const strict = yield* inspectForMigration({ strict: true, full: false });
    return verifySession(session, { normal, strict, plan: yield* planFrom(normal, 0) }, fullCutover);
  },
);
