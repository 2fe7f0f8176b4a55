// Handing a task in for review.
import { digest } from "../digest.ts";
import { defaultPhase } from "../gate/gate.ts";
import { escapeText, isPlaceholder, plain } from "../markdown/inline.ts";
import { fieldsOf } from "../markdown/fields.ts";
import type { Outline } from "../markdown/outline.ts";
import {
  appendBlock,
  appendRows,
  appendToSection,
  cellsFor,
  formatFields,
  removeLine,
  setFields,
  type Splice,
} from "../markdown/splice.ts";
import { formatTable } from "../markdown/tables.ts";
import { targetPath } from "../project/paths.ts";
import { missingAudit } from "../tasks/materials.ts";
import { FILE } from "../tasks/files.ts";
import { NO_CANDIDATE_TITLES, noCandidateReason } from "../tasks/lessons.ts";
import { FINISHED, isGateOf } from "../tasks/phases.ts";
import { type EvidenceNote, evidenceNotes } from "../tasks/progress.ts";
import { EVIDENCE_ID, evidenceGrid, SCANNER_VERSION, SECTION, submissionSection } from "../tasks/review.ts";
import { pathIn } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { compactTimeOf, dateOf, timestampOf } from "../time.ts";
import { setAudit, voidConfirmation } from "./audit.ts";
import { log, type Note, setPhase, setState, summarize, type TaskDesk } from "./edit.ts";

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

const SUMMARY = ["summary", "摘要"];

function addEvidenceRows(outline: Outline, notes: ReadonlyArray<EvidenceNote>): Array<Splice> {
  const grid = evidenceGrid(outline);
  const listed = grid?.rows() ?? [];
  const known = new Set(listed.map((row) => plain(row.get(SUMMARY))));
  const last = listed.reduce((max, row) => Math.max(max, Number(/\d+/.exec(row.get(EVIDENCE_ID))?.[0] ?? 0)), 0);
  const rows = notes.filter(({ summary }) => !known.has(plain(escapeText(summary)))).map((
    { type, path, summary },
    index,
  ) => [`E-${String(last + index + 1).padStart(3, "0")}`, type, escapeText(path), escapeText(summary)] as const);
  if (rows.length === 0) return [];
  if (grid === undefined) {
    const table = formatTable(["Evidence ID", "Type", "Path", "Summary"], rows);
    return [appendToSection(outline, SECTION["Evidence Checked"], "Evidence Checked", table)];
  }
  return [
    appendRows(
      grid.table,
      rows.map(([id, type, path, summary]) =>
        cellsFor(grid, [[EVIDENCE_ID, id], [["type", "类型"], type], [["path", "路径"], path], [SUMMARY, summary]])
      ),
    ),
  ];
}

/** Lists in the review the evidence that the log names or, if it names none, what the submitter says. */
function writeEvidenceTable({ task, draft }: TaskDesk, { message, evidence }: Note): void {
  const path = pathIn(task, FILE.review);
  const logged = [...task.facts.progress.evidence, ...evidenceNotes(escapeText(evidence ?? ""))];
  const said = {
    type: "report",
    path: targetPath(pathIn(task, FILE.progress)),
    summary: evidence || message || task.title,
  };
  draft.edit(path, (outline) =>
    (evidenceGrid(outline)?.rows() ?? []).filter((row) => isPlaceholder(row.get(SUMMARY)))
      .map(({ line }) => removeLine(outline, line)));
  draft.edit(path, (outline) => addEvidenceRows(outline, logged.length > 0 ? logged : [said]));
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
  draft.edit(
    path,
    (outline) =>
      noCandidateReason(outline).filter(({ text }) => isPlaceholder(text)).map((line) => removeLine(outline, line)),
  );
  draft.edit(
    path,
    (outline) =>
      declared !== "pending-review" && noCandidateReason(outline).length > 0 ? [] : [
        appendToSection(
          outline,
          NO_CANDIDATE_TITLES,
          "No-Candidate Reason",
          render(project.locale, "noLesson").trim(),
        ),
      ],
  );
}

export function planSubmit(desk: TaskDesk, note: Note): void {
  const { task } = desk;
  voidConfirmation(desk);
  if (missingAudit(task).length > 0) setAudit(desk, {});
  setState(desk, "review");
  log(desk, "task-review", note);
  if (note.message) setPhase(desk, ({ id }) => id === defaultPhase(task)?.id, FINISHED);
  setPhase(
    desk,
    isGateOf("task-review"),
    FINISHED,
  );
  writeSubmission(desk, note);
  writeEvidenceTable(desk, note);
  decideNoLesson(desk);
  summarize(desk, note.message);
}
