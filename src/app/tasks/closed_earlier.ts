import * as Effect from "effect/Effect";
import { reading, refuse } from "../../domain/errors.ts";
import { REVIEWERS_FILE } from "../../domain/project/layout.ts";
import { earlierLine } from "../../domain/signing/reviewers.ts";
import { unendorsed } from "../../domain/signing/endorsement.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";

/** The lines to append to the list of reviewers, so that the closed tasks that it does not bear out stand as they are. */
export const closedEarlier = Effect.gen(function* () {
  const { reader } = yield* Workspace;
  const list = yield* reading(() => reader.text(REVIEWERS_FILE));
  if (list === undefined) {
    return yield* refuse(
      "no-reviewers",
      "The project lists no reviewers",
      `Put their .pub lines in ${REVIEWERS_FILE}.`,
    );
  }
  yield* (yield* Store).settle;
  const { tasks } = yield* (yield* Scanner).all({ full: false });
  const lines = tasks.flatMap((task) =>
    task.endorsement && task.closeoutStatus === "closed" && unendorsed(task).length > 0
      ? [earlierLine(task.endorsement.entry)]
      : []
  );
  // The first would otherwise become the last key's comment.
  return lines.length === 0 || list.endsWith("\n") ? lines : ["", ...lines];
});
