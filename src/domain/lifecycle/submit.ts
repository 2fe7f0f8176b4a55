// Handing a task in for review.
import { digest } from "../digest.ts";
import { defaultPhase } from "../gate/gate.ts";
import { escapeText, isPlaceholder } from "../markdown/inline.ts";
import { fieldsOf } from "../markdown/fields.ts";
import { addToSection, appendBlock, formatFields, setFields } from "../markdown/splice.ts";
import { targetPath } from "../project/paths.ts";
import { missingAudit } from "../tasks/materials.ts";
import { FILE } from "../tasks/files.ts";
import { NO_CANDIDATE_TITLES, noCandidateReason } from "../tasks/lessons.ts";
import { FINISHED, isGateOf } from "../tasks/phases.ts";
import { SCANNER_VERSION, submissionSection } from "../tasks/review.ts";
import { pathIn } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { compactTimeOf, dateOf, timestampOf } from "../time.ts";
import { setAudit, voidConfirmation } from "./audit.ts";
import { log, type Note, setPhase, setState, summarize, type TaskDesk } from "./edit.ts";
import type { Proof } from "../proof/proof.ts";
import { writeEvidenceTable, writeWalkthroughRecord } from "./evidence.ts";
import type { Line } from "../markdown/outline.ts";

const MATERIALS = [
  FILE.brief,
  FILE.plan,
  FILE.map,
  FILE.lessons,
  FILE.progress,
  FILE.review,
  FILE.findings,
  FILE.longRunning,
];

function writeSubmission({ task, draft, now, project }: TaskDesk, { message, evidence }: Note): void {
  const materials = MATERIALS.map((file) => [file, draft.text(pathIn(task, file))]).filter(([, text]) =>
    text !== undefined
  );
  const fields = {
    "Submission ID": `ARS-${compactTimeOf(now)}`,
    "Submitted At": timestampOf(now),
    "Submitted By": "agent",
    "Task Key": escapeText(task.id),
    "Materials Checklist Hash": digest(`${materials.flat().join("\0")}\0`).slice(0, 16),
    "Evidence Summary": escapeText(evidence || message || task.title).replaceAll("{{", "{\\{"),
    "Open Findings Count": String(task.blockingFindings.length),
    "Scanner Version": SCANNER_VERSION,
    "Target": escapeText(targetPath(task.folder)),
  };
  draft.edit(pathIn(task, FILE.review), (outline) => {
    const section = submissionSection(outline);
    return section === undefined
      ? [appendBlock(outline, `## Agent Review Submission\n\n${formatFields(fields)}`)]
      : setFields(outline, section, fields);
  }, () => render(project.locale, "review"));
}

/** A task that lists no lesson candidate has none, and need not be asked again. */
function decideNoLesson({ task, draft, now, project }: TaskDesk): void {
  const { rows, declared } = task.facts.lessons;
  if (rows.length > 0 || !["pending-review", "no-candidate-accepted"].includes(declared)) return;
  const path = pathIn(task, FILE.lessons);
  const decision = {
    "Task-level status": "no-candidate-accepted",
    "Review decision": "accepted-no-candidate",
    "Closeout token": "checked-none:auto-no-candidate",
    "Last updated": dateOf(now),
  };
  if (declared === "pending-review") {
    draft.edit(path, (outline) => {
      const fields = fieldsOf({ tables: outline.tables, lines: [] });
      if (fields.size === 0) return [appendBlock(outline, `## Candidate Status\n\n${formatFields(decision)}`)];
      return setFields(outline, { tables: outline.tables, lines: [], end: outline.text.length }, decision);
    });
  }
  draft.edit(path, (outline) => {
    const reason = render(project.locale, "noLesson").trim();
    const sample = ({ text }: Line): boolean => isPlaceholder(text);
    const given = declared !== "pending-review" && noCandidateReason(outline).some((line) => !sample(line));
    return given ? [] : addToSection(outline, NO_CANDIDATE_TITLES, "No-Candidate Reason", reason, sample);
  });
}

export function planSubmit(desk: TaskDesk, proof: Proof, note: Note): void {
  const { task } = desk;
  voidConfirmation(desk);
  if (missingAudit(task).length > 0) setAudit(desk, {});
  setState(desk, "review");
  log(desk, "task-review", note);
  const sole = defaultPhase(task);
  if (note.message) setPhase(desk, ({ id }) => id === sole?.id, FINISHED);
  setPhase(
    desk,
    isGateOf("task-review"),
    FINISHED,
  );
  writeSubmission(desk, note);
  writeEvidenceTable(desk, note);
  decideNoLesson(desk);
  summarize(desk, note.message);
  writeWalkthroughRecord(desk, proof);
}
