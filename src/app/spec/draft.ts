// Neither of these commits: a spec is the user's own document, and theirs to put into history.
import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { escapeText } from "../../domain/markdown/inline.ts";
import { SPEC_DRAFT, SPEC_FILE } from "../../domain/spec/find.ts";
import { render } from "../../domain/templates/render.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import type { WriteOptions } from "../desk.ts";
import { specStatus } from "./status.ts";

/** Starts a local draft, unless there is a spec already. */
export const initSpec = Effect.fn("initSpec")(function* ({ dryRun }: WriteOptions) {
  const found = yield* specStatus;
  if (found.source !== "none") return { ...found, created: false };
  const { project, reader } = yield* Workspace;
  const transaction = yield* (yield* Store).begin({ dryRun, commits: false });
  const draft = new Draft(reader);
  const text = render(project.locale, "spec", { name: escapeText(project.name) });
  const created = yield* reading(() => draft.create(SPEC_DRAFT, text));
  if (!created && reader.kind(SPEC_DRAFT) === "folder") {
    return yield* new Refused({ code: "spec-exists", message: `${SPEC_DRAFT} is a folder`, hint: "Move it away." });
  }
  yield* transaction.apply(yield* reading(() => draft.toChange(undefined)));
  return { source: "draft" as const, path: SPEC_DRAFT, hasDraft: true, created };
}, Effect.scoped);

const planPromotion = Effect.flatMap(Workspace, ({ reader }) =>
  deciding(() => {
    const draft = new Draft(reader);
    const text = draft.text(SPEC_DRAFT);
    if (text === undefined) {
      return new Refused({ code: "no-spec-draft", message: "There is no draft to promote", hint: "harness spec init" });
    }
    if (draft.create(SPEC_FILE, text)) return { text, change: draft.toChange(undefined) };
    return new Refused({
      code: "spec-exists",
      message: `${SPEC_FILE} exists already, and is never overwritten`,
      hint: "Copy what you need from the draft by hand. harness spec status says where it is.",
    });
  }));

/** Copies the draft to the project's SPEC.md. */
export const promoteSpec = Effect.fn("promoteSpec")(function* ({ dryRun }: WriteOptions) {
  // A refusal comes before there is a lock to leave behind.
  yield* planPromotion;
  const transaction = yield* (yield* Store).begin({ dryRun, commits: false });
  const { text, change } = yield* planPromotion;
  yield* transaction.apply(change);
  return { from: SPEC_DRAFT, to: SPEC_FILE, text };
}, Effect.scoped);
