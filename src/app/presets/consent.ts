import * as Effect from "effect/Effect";
import { consentLines, needsConsent, notAllowed } from "../../domain/presets/consent.ts";
import type { Usable } from "../../domain/presets/package.ts";
import { Person } from "../../services/person.ts";
import { openLibrary } from "./open.ts";

export const isAllowed = Effect.fnUntraced(function* (from: Usable) {
  return !needsConsent(from) || (yield* (yield* openLibrary).isAllowed(from.sha256));
});

/** Fails unless the scripts may run. The flag counts for this command alone; a person's yes is remembered. */
export const requireConsent = Effect.fnUntraced(function* (from: Usable, allowScripts: boolean) {
  if (allowScripts || (yield* isAllowed(from))) return;
  const lines = [...consentLines(from), "They run in a sandbox, with no network and no other programs."];
  const answer = yield* Effect.orElseSucceed(
    (yield* Person).ask(lines, "Allow them until the preset changes? [y/N]"),
    () => "",
  );
  if (!/^y(es)?$/i.test(answer)) return yield* notAllowed(from);
  yield* (yield* openLibrary).setAllowed(from.sha256, true);
});
