import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { Draft } from "../domain/changes/draft.ts";
import type { Desk } from "../domain/lifecycle/edit.ts";
import { Workspace } from "../services/workspace.ts";

export interface WriteOptions {
  readonly dryRun: boolean;
}

/** For a caller that offers no dry run. */
export const FOR_REAL: WriteOptions = { dryRun: false };

export const currentTime: Effect.Effect<Date> = Effect.map(Clock.currentTimeMillis, (millis) => new Date(millis));

const random = (digits: number): string => crypto.getRandomValues(new Uint8Array(digits)).toHex().slice(0, digits);

/** A blank draft of the project as it is now. */
export const openDesk: Effect.Effect<Desk, never, Workspace> = Effect.gen(function* () {
  const { project, reader } = yield* Workspace;
  return { project, draft: new Draft(reader), now: yield* currentTime, random };
});
