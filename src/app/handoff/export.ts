import * as Effect from "effect/Effect";
import type { Content } from "../../domain/changes/change.ts";
import { Draft } from "../../domain/changes/draft.ts";
import { reading } from "../../domain/errors.ts";
import { publishedCopyOf } from "../../domain/handoff/artifacts.ts";
import { type Checked, checked, checkPackage, packageOf, publishedFiles } from "../../domain/handoff/package.ts";
import { shellLine, shellWord } from "../../domain/shell.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { currentTime } from "../desk.ts";
import { cannotExport, defaultDestination, type Destination, destinationOf, writeExport } from "./destination.ts";
import { gatherHandoff, readHandoff } from "./handoff.ts";

/** Why a folder cannot be exported to as it is, if it cannot. */
function refusalOfFolder({ shown }: Destination, { status, reason, edited }: Checked) {
  if (status === "invalid") {
    return cannotExport(shown, reason ?? "", "Name a new or empty folder with --output.");
  }
  const hint = `Keep what you need from it, remove ${
    shellLine(edited.map((name) => `${shown}/${name}`))
  }, and export again.`;
  return edited.length === 0
    ? undefined
    : cannotExport(shown, `${edited.join(", ")} was edited after the export`, hint);
}

/** Writes a task's package, unless the one that is there is fresh. */
export const exportPackage = Effect.fn("exportPackage")(
  function* (reference: string | undefined, output: string | undefined) {
    const named = output === undefined ? undefined : yield* destinationOf(output);
    const transaction = yield* (yield* Store).begin({ dryRun: false, commits: false });
    const subject = yield* gatherHandoff(reference);
    const destination = named ?? (yield* defaultDestination(subject.task));
    const { zone, reader, path, shown } = destination;
    const before = checkPackage(reader, path, subject);
    const refusal = refusalOfFolder(destination, before);
    if (refusal !== undefined) return yield* refusal;

    // Among the product's files, only the Markdown and JSON that the tool makes can be left out of the fingerprint.
    const workspace = yield* Workspace;
    const attachments = zone === "product"
      ? new Map<string, Content>()
      : yield* reading(() => publishedFiles(workspace.reader, subject));
    const files = packageOf(subject, attachments, {
      output: zone === "outside" ? null : path,
      now: yield* currentTime,
    });
    const draft = new Draft(reader);
    const written = before.status !== "fresh";
    if (written) {
      for (const name of before.intact) draft.remove(`${path}/${name}`);
      for (const [name, content] of files) draft.write(`${path}/${name}`, content);
    }
    yield* writeExport(transaction, subject, destination, draft, [...files.keys()].map((name) => `${path}/${name}`));
    const { task, artifacts, readiness } = subject.handoff;
    return {
      task: task.id,
      path: shown,
      written,
      files: [...files.keys()],
      readiness: readiness.status,
      leftOut: artifacts.filter((one) => one.published && !files.has(publishedCopyOf(one))).map(({ name }) => name),
    };
  },
  Effect.scoped,
);

export const checkExport = Effect.fn("checkExport")(
  function* (reference: string | undefined, output: string | undefined) {
    const subject = yield* reference !== undefined ? readHandoff(reference) : Effect.catchTag(
      readHandoff(undefined),
      ["NoActiveTask", "TaskNotFound"],
      () => Effect.succeed(undefined),
    );
    const destination = output !== undefined
      ? yield* destinationOf(output)
      : subject && (yield* defaultDestination(subject.task));
    const found = destination === undefined
      ? checked("no-active-work", "No task is named, and none is active")
      : checkPackage(destination.reader, destination.path, subject);
    const there = output === undefined ? "" : ` --output ${shellWord(output)}`;
    const next = subject === undefined
      ? `harness export <task> --check${there}`
      : (destination && refusalOfFolder(destination, found)?.hint) ?? commandFor(subject.task, "export") + there;
    const { status, reason } = found;
    return {
      record: { task: subject?.task.id ?? null, path: destination?.shown ?? null, status, reason },
      next: status === "fresh" ? undefined : next,
    };
  },
);
