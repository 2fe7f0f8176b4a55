import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { attachArtifact, listArtifacts } from "../../app/records/artifacts.ts";
import { oneLine } from "../../domain/markdown/inline.ts";
import { REDACTIONS } from "../../domain/records/kinds.ts";
import { commandOnActive } from "../../domain/tasks/location.ts";
import { pathIn } from "../../domain/tasks/task.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { choice, onActiveTask, required, text, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";
import { presentStep } from "../print/step.ts";

const attach = Command.make(
  "attach",
  {
    path: required("path", "The file, of any size"),
    kind: required("kind", "What sort of file it is, such as har or review-transcript"),
    label: text("label", "What it shows"),
    redaction: choice("redaction", REDACTIONS, "Whether secrets were taken out of it (default: unknown)"),
    noCopy: toggle("no-copy", "Record its hash and size, and keep no copy"),
    publish: toggle("publish", "Also copy it into the task's artifacts/, to be committed with the task"),
    ...onActiveTask,
  },
  Effect.fnUntraced(function* (input) {
    const attachment = { ...input, copy: !input.noCopy, redaction: input.redaction ?? "unknown" };
    const { task, record } = yield* attachArtifact(input.task, attachment).pipe(inProject(input));
    const where = record.published !== null
      ? `It is in ${pathIn(task, record.published)}, and was not scanned for secrets.`
      : `${record.copied ? "A copy stays on this machine" : "No copy was made"}.`;
    yield* presentStep(
      input.json,
      `Attached ${oneLine(record.name)} (${counted(record.bytes, "byte")}). ${where}`,
      { task: task.id, record },
      commandOnActive(task, record.published === null ? "artifact list" : "sync"),
    );
  }),
).pipe(describe("Put a file's name, hash and size on the record, and keep a copy out of Git"));

const list = Command.make(
  "list",
  onActiveTask,
  Effect.fnUntraced(function* (input) {
    const artifacts = yield* listArtifacts(input.task).pipe(inProject(input));
    yield* input.json ? printJson({ artifacts }) : printLines(
      artifacts.map(({ sha256, bytes, kind, name, label, file }) =>
        [sha256.slice(0, 12), String(bytes), kind, name, label, file ?? "no copy here"].map(oneLine).join("\t")
      ),
    );
  }),
).pipe(describe("List the task's attachments, and where their copies are"));

export const artifact = Command.make("artifact").pipe(
  Command.withSubcommands([attach, list]),
  describe(
    "Attach files that tools made to the task, or list them",
    'harness artifact attach --path login.har --kind har --label "the failing request"',
    "harness artifact list",
  ),
);
