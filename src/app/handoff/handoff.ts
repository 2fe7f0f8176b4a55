import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { BadUsage, deciding } from "../../domain/errors.ts";
import { type Handoff, handoffOf } from "../../domain/handoff/handoff.ts";
import { handoffPage, pullRequestPage } from "../../domain/handoff/markdown.ts";
import { exportKindOf, isExport, markedJson, markedMarkdown } from "../../domain/proof/exported.ts";
import { Host } from "../../services/host.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { gatherProof, planOf } from "../proof/gather.ts";
import { cannotExport, destinationOf, writeExport } from "./destination.ts";

export const HANDOFF_FORMATS = ["markdown", "pr", "json"] as const;
export type HandoffFormat = typeof HANDOFF_FORMATS[number];

export const pageOf = (handoff: Handoff, format: Exclude<HandoffFormat, "json">): string =>
  format === "pr" ? pullRequestPage(handoff) : handoffPage(handoff);

/** For a caller that has settled the store, or holds its lock. */
export const gatherHandoff = Effect.fnUntraced(function* (reference: string | undefined) {
  const task = yield* (yield* Scanner).task(reference);
  const proof = yield* gatherProof(task);
  const machine = { root: (yield* Workspace).project.root, cwd: ".", exists: (yield* Host).exists };
  const handoff = handoffOf(task, proof, yield* planOf(task), machine);
  return { task, proof, handoff, survey: proof.survey, documents: proof.documents };
});

export const readHandoff = Effect.fn("readHandoff")(function* (reference: string | undefined) {
  yield* (yield* Store).settle;
  return yield* gatherHandoff(reference);
});

/** With no format given, the file's name decides. */
export const writeHandoff = Effect.fn("writeHandoff")(
  function* (reference: string | undefined, typed: string, wanted: HandoffFormat | undefined) {
    const format = wanted ?? exportKindOf(typed) ?? "markdown";
    if (exportKindOf(typed) !== (format === "json" ? "json" : "markdown")) {
      return yield* new BadUsage({
        message: `A handoff in the ${format} format cannot be written to "${typed}"`,
        hint: `Give a file name that ends in ${format === "json" ? ".json" : ".md"}, or redirect the output.`,
      });
    }
    const destination = yield* destinationOf(typed);
    const { reader, path, shown } = destination;
    const transaction = yield* (yield* Store).begin({ dryRun: false, commits: false });
    const subject = yield* gatherHandoff(reference);
    yield* deciding(() =>
      reader.kind(path) === undefined || isExport(reader, path) ? undefined : cannotExport(
        shown,
        "what is there is not a handoff as harness wrote it, and is never overwritten",
      )
    );
    const { handoff } = subject;
    const draft = new Draft(reader);
    draft.write(path, format === "json" ? markedJson(handoff) : markedMarkdown(pageOf(handoff, format)));
    yield* writeExport(transaction, subject, destination, draft, [path]);
    return { task: handoff.task.id, path: shown, format, readiness: handoff.readiness.status };
  },
  Effect.scoped,
);
