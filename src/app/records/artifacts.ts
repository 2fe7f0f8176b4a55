import * as Effect from "effect/Effect";
import { BadUsage, deciding, reading, Refused } from "../../domain/errors.ts";
import { localCopyOf, publishedCopyOf } from "../../domain/handoff/artifacts.ts";
import { baseName } from "../../domain/project/paths.ts";
import { MAX_DOCUMENT_BYTES } from "../../domain/project/limits.ts";
import { onDisk } from "../../domain/project/site.ts";
import { eventsOf } from "../../domain/records/records.ts";
import { pathIn } from "../../domain/tasks/task.ts";
import { Capture } from "../../services/capture.ts";
import { Host } from "../../services/host.ts";
import { Scanner } from "../../services/scanner.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { refusalOfTombstone } from "../tasks/change_task.ts";
import { addRecord } from "./add_records.ts";
import { recordable } from "./notes.ts";

export interface Attachment {
  readonly path: string;
  readonly kind: string;
  readonly label: string | undefined;
  readonly redaction: string;
  readonly copy: boolean;
  readonly publish: boolean;
}

const tooLargeToPublish = (path: string): Refused =>
  new Refused({
    code: "artifact-too-large",
    message: `${path} is over the limit of ${MAX_DOCUMENT_BYTES / 2 ** 20} MB for a published file`,
    hint: "Leave out --publish. The file is then kept on this machine, and its hash and size go on the record.",
  });

const openTask = Effect.fnUntraced(function* (reference: string | undefined) {
  yield* (yield* Store).settle;
  return yield* (yield* Scanner).task(reference);
});

/** No lock is held while the file is read, which may take minutes. */
export const attachArtifact = Effect.fn("attachArtifact")(
  function* (reference: string | undefined, { path, copy, publish, redaction, ...typed }: Attachment) {
    if (publish && !copy) {
      return yield* new BadUsage({ message: "--publish makes a copy", hint: "Leave out --no-copy or --publish." });
    }
    const kind = yield* recordable("kind", typed.kind);
    const label = typed.label === undefined ? "" : yield* recordable("label", typed.label);
    const name = yield* (yield* Capture).redactText(baseName(path.replaceAll("\\", "/")));
    const { project } = yield* Workspace;
    const found = yield* openTask(reference);
    yield* deciding(() => refusalOfTombstone(found));
    const measured = yield* (yield* Host).takeIn(path, {
      copy: copy ? { site: project, path: ({ sha256 }) => localCopyOf({ name, sha256 }) } : undefined,
      refusalOfSize: (bytes) => publish && bytes > MAX_DOCUMENT_BYTES ? tooLargeToPublish(path) : undefined,
    });
    const artifact = { kind, label, name, ...measured, copied: copy, redaction };
    return yield* addRecord(found.folder, ({ task, draft }) =>
      reading(() => {
        const content = publish ? draft.bytes(localCopyOf(artifact)) : undefined;
        const published = content === undefined ? null : publishedCopyOf(artifact);
        if (content && published) draft.write(pathIn(task, published), content);
        return { type: "artifact", ...artifact, published } as const;
      }), { evenIfOver: true });
  },
);

/** A task's attachments, each with the absolute path at which this machine has a copy, if it does. */
export const listArtifacts = Effect.fn("listArtifacts")(function* (reference: string | undefined) {
  const { project, reader } = yield* Workspace;
  const task = yield* openTask(reference);
  return yield* reading(() =>
    eventsOf(task.records, "artifact").map((artifact) => {
      const copy = [pathIn(task, publishedCopyOf(artifact)), localCopyOf(artifact)]
        .find((path) => reader.kind(path) === "file");
      return { ...artifact, file: copy === undefined ? null : onDisk(project, copy) };
    })
  );
});
