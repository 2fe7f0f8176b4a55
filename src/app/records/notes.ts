import * as Effect from "effect/Effect";
import { BadUsage } from "../../domain/errors.ts";
import { confine } from "../../domain/project/paths.ts";
import type { NoteKind } from "../../domain/records/kinds.ts";
import type { EventOf } from "../../domain/records/schemas.ts";
import { withOnlyLf } from "../../domain/text.ts";
import { Capture } from "../../services/capture.ts";
import { Workspace } from "../../services/workspace.ts";
import { addRecord } from "./add_records.ts";

/** The longest text that one record takes. */
const MAX_TEXT = 64 * 1024;

/** Free text without secrets or this machine's folders. Whatever a user types passes here on its way to a commit. */
export const committable = Effect.fnUntraced(function* (text: string, what = "text") {
  if (text.length > MAX_TEXT) {
    const hint = "Shorten it, or attach it as a file: harness artifact attach";
    return yield* new BadUsage({ message: `The ${what} is over the limit of ${MAX_TEXT} characters`, hint });
  }
  return yield* (yield* Capture).redactProse(text, (yield* Workspace).project.root);
});

export const committableIfAny = (text: string | undefined) => text ? committable(text) : Effect.succeed(text);

/** Free text as it may be recorded: there, not too long, and without secrets, since records are committed. */
export const recordable = Effect.fnUntraced(function* (what: string, text: string) {
  if (text.trim() === "") {
    return yield* new BadUsage({ message: `The ${what} is empty`, hint: "Say it in a sentence or two." });
  }
  return yield* committable(withOnlyLf(text.trim()), what);
});

export const addNote = Effect.fn("addNote")(function* (reference: string | undefined, kind: NoteKind, typed: string) {
  const text = yield* recordable(kind, typed);
  return yield* addRecord(reference, () => Effect.succeed({ type: "note", kind, text } as const));
});

export const addDecision = Effect.fn("addDecision")(function* (
  reference: string | undefined,
  decision: Pick<EventOf<"decision">, "text" | "specImpact" | "specRefs">,
) {
  const text = yield* recordable("decision", decision.text);
  const outside = decision.specRefs.find((path) => confine(path) === undefined);
  if (outside !== undefined) {
    return yield* new BadUsage({
      message: `--spec-ref ${outside} is not inside the project`,
      hint: "Give a path from the project's root.",
    });
  }
  return yield* addRecord(reference, () => Effect.succeed({ type: "decision", ...decision, text } as const));
});
