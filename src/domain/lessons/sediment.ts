// A follow-up task for one lesson candidate. It gets all that an agent needs in order to start without the source.
import { Refused } from "../errors.ts";
import { log, type TaskDesk } from "../lifecycle/edit.ts";
import { escapeText, isConcrete, plain } from "../markdown/inline.ts";
import { appendBlock, formatFields } from "../markdown/splice.ts";
import { AUDIT_FILE } from "../presets/bundle.ts";
import { targetPath } from "../project/paths.ts";
import { FILE } from "../tasks/files.ts";
import { type LessonRow, OPEN_ROW_STATUSES } from "../tasks/lessons.ts";
import { commandOnActive, slugOf, undated } from "../tasks/location.ts";
import { pathIn, type Task } from "../tasks/task.ts";

export function refusalOfFollowUp(task: Task, row: LessonRow): Refused | undefined {
  if (!OPEN_ROW_STATUSES.includes(row.status)) {
    const hint = `See the open ones with: ${commandOnActive({ id: task.id }, "lesson list")}`;
    return new Refused({ code: "lesson-decided", message: `${row.id} is ${row.status}`, hint });
  }
  return !isConcrete(row.followUpTask) ? undefined : new Refused({
    code: "lesson-has-follow-up",
    message: `${row.id} has a follow-up task already: ${plain(row.followUpTask)}`,
    hint: `Go on with that one, or set Follow-up Task to pending in ${pathIn(task, FILE.lessons)}.`,
  });
}

export const followUpName = (task: Task, row: LessonRow): string =>
  `lesson-${slugOf(undated(task.shortId), 48)}-${row.id}`;

function packetOf(source: Task, row: LessonRow): string {
  const place = (file: string): string => escapeText(targetPath(pathIn(source, file)));
  const detail = plain(row.detailArtifact);
  const fields = Object.entries({
    "Source Task": escapeText(source.id),
    "Source Candidate": row.id,
    "Title": row.title,
    "Scope": row.scope,
    "Module Key": row.moduleKey,
    "Detail Artifact": isConcrete(detail) && !detail.startsWith("TARGET:") ? place(detail) : row.detailArtifact,
    "Boundary Reason": row.boundaryReason,
    "Why It Might Matter": row.whyItMightMatter,
    "Promotion Target": row.promotionTarget,
    "Conflict Check": row.conflictCheck,
    "Required Standard Update": row.requiredStandardUpdate,
    "Source Lesson Candidates": place(FILE.lessons),
    "Source Review": place(FILE.review),
  });
  return formatFields(Object.fromEntries(fields.map(([name, value]) => [name, value || "n/a"])));
}

/** `desk` is the follow-up's, and `instructions` are its preset's. Answers with the whole prompt. */
export function planFollowUp(desk: TaskDesk, source: Task, row: LessonRow, instructions: string): string {
  const { draft, task } = desk;
  const packet = packetOf(source, row);
  const blocks = [
    "## Lesson Sedimentation Preset",
    `Source Task: ${escapeText(source.id)}\n\nSource Candidate: ${row.id}\n\nPromotion Target: ${
      row.promotionTarget || "pending"
    }`,
    "## Execution Prompt",
    instructions,
    "## Lesson Sedimentation Context Packet",
    packet,
  ];
  draft.edit(pathIn(task, FILE.plan), (outline) => [appendBlock(outline, blocks.filter(Boolean).join("\n\n"))]);
  const prompt = `${instructions}\n\n${packet}\n`.trimStart();
  draft.write(pathIn(task, "artifacts/lesson-sedimentation-prompt.md"), prompt);
  const audit = task.facts.bundle?.path && draft.text(`${task.facts.bundle.path}/${AUDIT_FILE}`);
  if (audit) draft.create(pathIn(task, `artifacts/${AUDIT_FILE}`), audit);
  log(desk, "lesson-sediment", { message: `from ${row.id} of ${source.id}` });
  return prompt;
}
