// Writes what the records say into the task's Markdown, for those who read that.
import { escapeText, isPlaceholder, plain } from "../markdown/inline.ts";
import type { Outline } from "../markdown/outline.ts";
import { addToSection, appendRows, cellsFor, removeLine, type Splice } from "../markdown/splice.ts";
import { formatTable } from "../markdown/tables.ts";
import { targetPath } from "../project/paths.ts";
import { type Proof, standingRuns } from "../proof/proof.ts";
import { FILE } from "../tasks/files.ts";
import { type EvidenceNote, evidenceNotes } from "../tasks/progress.ts";
import { EVIDENCE_ID, evidenceGrid, SECTION } from "../tasks/review.ts";
import { pathIn } from "../tasks/task.ts";
import { named } from "../text.ts";
import { keepsOwnWalkthrough, type Note, type TaskDesk } from "./edit.ts";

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
    return addToSection(outline, SECTION["Evidence Checked"], "Evidence Checked", table);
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

const runLines = ({ task }: TaskDesk): Array<string> =>
  standingRuns(task.records).map(({ id, command, status, why }) => `${command} ${status}: ${why} (run ${id})`);

/** Lists in the review the runs and the evidence that the log names or, with neither, what the submitter says. */
export function writeEvidenceTable(desk: TaskDesk, { message, evidence }: Note): void {
  const { task, draft } = desk;
  const path = pathIn(task, FILE.review);
  const notes = [
    ...runLines(desk).map((summary) => ({ type: "command", path: targetPath(pathIn(task, FILE.evidence)), summary })),
    ...task.facts.progress.evidence,
    ...evidenceNotes(escapeText(evidence ?? "")),
  ];
  const said = {
    type: "report",
    path: targetPath(pathIn(task, FILE.progress)),
    summary: evidence || message || task.title,
  };
  const samples = (outline: Outline) =>
    (evidenceGrid(outline)?.rows() ?? []).filter((row) => isPlaceholder(row.get(SUMMARY)));
  draft.edit(path, (outline) => samples(outline).map(({ line }) => removeLine(outline, line)));
  draft.edit(path, (outline) => addEvidenceRows(outline, notes.length > 0 ? notes : [said]));
}

const RECORD_TITLE = "From the record";

/** Rewrites the walkthrough's one generated section. */
export function writeWalkthroughRecord(desk: TaskDesk, { survey }: Proof): void {
  const { task, draft } = desk;
  const changed = Object.keys(survey?.changed ?? {});
  const lines = [
    ...changed.length > 0 ? [`Changed: ${named(changed)}`] : [],
    ...runLines(desk).map((line) => `Ran: ${line}`),
    ...(task.facts.record?.caveats ?? []).map((caveat) => `Caution: ${caveat}`),
  ];
  if (lines.length === 0 || !keepsOwnWalkthrough(task)) return;
  const list = lines.map((line) => `- ${escapeText(line)}`).join("\n");
  draft.edit(
    pathIn(task, FILE.walkthrough),
    (outline) =>
      addToSection(
        outline,
        [RECORD_TITLE.toLowerCase()],
        RECORD_TITLE,
        list,
        ({ text }) => /^- (?:Changed|Ran|Caution): /.test(text),
      ),
  );
}
