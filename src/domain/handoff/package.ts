// A handoff as a folder: README.md for people, meta.json for programs, and the published attachments.
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import type { Content } from "../changes/change.ts";
import { digest } from "../digest.ts";
import { unlessUnreadable } from "../errors.ts";
import { joinPath } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import { NEUTRAL } from "../proof/checkpoint.ts";
import { isExport, markedJson, markedMarkdown } from "../proof/exported.ts";
import { type OpenTask, pathIn } from "../tasks/task.ts";
import { withLf } from "../text.ts";
import { publishedCopyOf } from "./artifacts.ts";
import type { Handoff } from "./handoff.ts";
import { handoffPage } from "./markdown.ts";

const README = "README.md";
const META = "meta.json";
const ARTIFACTS = "artifacts";
const FILE_NAME = /^(?:README\.md|artifacts\/\w[\w.-]*)$/;

const decodeMeta = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Struct({
  schema_version: Schema.Literal(1),
  work_id: Schema.String,
  diff_hash: Schema.NullOr(Schema.String),
  record_hash: Schema.String,
  file_hashes: Schema.Record(Schema.String, Schema.String),
})));

export interface Subject {
  readonly task: OpenTask;
  readonly handoff: Handoff;
  /** The hashes of the task's own documents. */
  readonly documents: Readonly<Record<string, string>>;
}

/** Changes with what the handoff says of the work, and not with a commit, a clone or another export. */
function recordHash({ task: { records }, handoff, documents }: Subject): string {
  const { task, readiness, confirmed, exclusions } = handoff;
  const ids = [...records.events.filter(({ type }) => !NEUTRAL.includes(type)), ...records.runs].map(({ id }) => id);
  const checks = readiness.blockers.map(({ code }) => code);
  return digest(JSON.stringify([task, documents, ids, readiness.status, checks, confirmed, exclusions]));
}

/** The task's published attachments that are as they were attached, by their paths in a package. */
export function publishedFiles(reader: Reader, { task, handoff }: Subject): Map<string, Content> {
  return new Map(
    handoff.artifacts.filter(({ published }) => published).flatMap((artifact) => {
      const path = publishedCopyOf(artifact);
      const content = reader.bytes(pathIn(task, path));
      return content !== undefined && hasHash(content, artifact.sha256) ? [[path, content] as const] : [];
    }),
  );
}

/** A package's files, by their paths in it. `output` is its own path, if that is in the project. */
export function packageOf(
  subject: Subject,
  attachments: ReadonlyMap<string, Content>,
  { output, now }: { readonly output: string | null; readonly now: Date },
): Map<string, Content> {
  const { handoff, task: { records } } = subject;
  const files = new Map([[README, markedMarkdown(handoffPage(handoff, { lasting: true }))], ...attachments]);
  const meta = markedJson({
    schema_version: 1,
    generated_by: "harness",
    generated_at: now.toISOString(),
    work_id: handoff.task.id,
    scope: ".",
    branch: handoff.git?.branch ?? null,
    git_sha: handoff.git?.sha ?? null,
    dirty: handoff.git?.dirty ?? null,
    sync_status: handoff.sync.status,
    ready_status: handoff.readiness.status,
    diff_hash: handoff.fingerprint,
    record_hash: recordHash(subject),
    event_count: records.events.length,
    evidence_count: records.runs.length,
    evidence_ids: records.runs.map(({ id }) => id),
    output_path: output,
    files: [...files.keys(), META],
    attached_artifacts: handoff.artifacts,
    file_hashes: Object.fromEntries([...files].map(([path, content]) => [path, digest(content)])),
  });
  return files.set(META, meta);
}

/** Git may have given a text file other line ends on the way. */
const hasHash = (content: Uint8Array, hash: string): boolean =>
  digest(content) === hash || digest(withLf(new TextDecoder().decode(content))) === hash;

export interface Checked {
  readonly status: "fresh" | "missing" | "stale" | "invalid" | "no-active-work";
  readonly reason: string | null;
  /** The files that are as an export wrote them, and those that were edited since, by their paths in the package. */
  readonly intact: ReadonlyArray<string>;
  readonly edited: ReadonlyArray<string>;
}

export const checked = (status: Checked["status"], reason: string | null): Checked => ({
  status,
  reason,
  intact: [],
  edited: [],
});

function inspect(reader: Reader, folder: string, subject: Subject | undefined): Checked {
  const at = (name: string): string => joinPath(folder, name);
  const names = folder.split("/");
  const astray = names.map((_, index) => names.slice(0, index + 1).join("/"))
    .find((path) => (reader.kind(path) ?? "folder") !== "folder");
  if (astray !== undefined) return checked("invalid", `${astray} is a link or a file, not a folder`);
  const entries = reader.list(folder).flatMap((entry) =>
    entry.name === ARTIFACTS && entry.kind === "folder"
      ? reader.list(at(ARTIFACTS)).map(({ name, kind }) => ({ name: `${ARTIFACTS}/${name}`, kind }))
      : [entry]
  );
  if (entries.length === 0) return checked("missing", "Nothing has been exported there");
  const odd = entries.find(({ kind }) => kind !== "file");
  if (odd !== undefined) return checked("invalid", `${odd.name} is a link or a folder`);

  const meta = Option.getOrUndefined(decodeMeta(reader.text(at(META))));
  if (meta === undefined) return checked("invalid", `${META} is missing, is not JSON, or is not an export's`);
  const listed = Object.keys(meta.file_hashes);
  const unsafe = listed.find((name) => !FILE_NAME.test(name));
  if (unsafe !== undefined) return checked("invalid", `${META} names the unsafe path ${unsafe}`);
  const present = entries.map(({ name }) => name);
  const extra = present.find((name) => name !== META && !listed.includes(name));
  if (extra !== undefined) return checked("invalid", `${extra} is no part of the export`);

  const metaIsOurs = isExport(reader, at(META));
  const intact = present.filter((name) =>
    name === META ? metaIsOurs : hasHash(reader.bytes(at(name)) ?? new Uint8Array(), meta.file_hashes[name] ?? "") &&
      (name === README ? isExport(reader, at(name)) : metaIsOurs)
  );
  const edited = present.filter((name) => !intact.includes(name));
  const changed = [...edited, ...listed.filter((name) => !present.includes(name))];
  const answer = (status: Checked["status"], reason: string | null) => ({ status, reason, intact, edited });
  if (changed.length > 0) return answer("stale", `Changed since the export: ${changed.join(", ")}`);
  if (subject === undefined) return answer("no-active-work", `Its files are intact. It is of ${meta.work_id}`);
  if (meta.work_id !== subject.task.id) return answer("stale", `It is of another task, ${meta.work_id}`);
  if (meta.diff_hash !== subject.handoff.fingerprint) return answer("stale", "The product has changed since");
  if (meta.record_hash !== recordHash(subject)) return answer("stale", "The task's record has changed since");
  return answer("fresh", null);
}

/** How the package in `folder` stands. Without a task to compare it with, its own hashes are still checked. */
export const checkPackage = (reader: Reader, folder: string, subject: Subject | undefined): Checked =>
  unlessUnreadable(() => inspect(reader, folder, subject), ({ message }) => checked("invalid", message));
