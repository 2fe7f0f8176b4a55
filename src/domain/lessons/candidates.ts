// Adding and deciding the rows of lesson_candidates.md. The task-level fields always follow from the rows.
import { Refused } from "../errors.ts";
import type { TaskDesk } from "../lifecycle/edit.ts";
import { fieldsOf } from "../markdown/fields.ts";
import { escapeText, isConcrete, isFilled, plain, quote } from "../markdown/inline.ts";
import { type Outline, readOutline } from "../markdown/outline.ts";
import {
  appendBlock,
  appendRows,
  cellsFor,
  formatFields,
  removeLine,
  setCells,
  setFields,
} from "../markdown/splice.ts";
import { gridsWith } from "../markdown/tables.ts";
import { FILE } from "../tasks/files.ts";
import {
  type LessonCells,
  lessonCells,
  type LessonRow,
  noCandidateReason,
  readLessons,
  ROW_STATUS,
} from "../tasks/lessons.ts";
import { commandOnActive } from "../tasks/location.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { dateOf } from "../time.ts";

/** What a person says about a lesson, as plain text. */
export interface Particulars {
  readonly why?: string | undefined;
  readonly detail?: string | undefined;
  readonly scope?: string | undefined;
  readonly boundary?: string | undefined;
  readonly promoteTo?: string | undefined;
  readonly conflicts?: string | undefined;
  readonly standardUpdate?: string | undefined;
}

export function findCandidate(task: Task, typed: string): LessonRow | Refused {
  const { rows } = task.facts.lessons;
  return rows.find(({ id }) => id.toLowerCase() === typed.trim().toLowerCase()) ?? new Refused({
    code: "lesson-not-found",
    message: `${task.id} has no lesson candidate "${typed}"`,
    hint: rows.length > 0
      ? `It has ${rows.map(({ id }) => id).join(", ")}.`
      : commandOnActive(task, "lesson add", '"what was learned" --why "why it matters"'),
  });
}

const candidateGrids = ({ tables }: Outline) => gridsWith(tables, ["id"], ROW_STATUS);

export function setCandidate({ draft, task }: TaskDesk, id: string, cells: LessonCells): void {
  draft.edit(
    pathIn(task, FILE.lessons),
    (outline) =>
      candidateGrids(outline).flatMap((grid) =>
        grid.rows().filter((row) => plain(row.get(["id"])) === id).map(({ line }) =>
          setCells(grid, line, lessonCells(cells))
        )
      ),
  );
}

export function lessonsNow({ draft, task }: TaskDesk) {
  return readLessons(readOutline(draft.text(pathIn(task, FILE.lessons)) ?? ""), task.folder, draft);
}

/** The lesson that a promoted row became, if the row says. */
export const lessonIdIn = ({ reviewDecision }: LessonRow): string | undefined =>
  /promoted:(L-[\w-]+)/.exec(reviewDecision)?.[1];

export function settleLessons(desk: TaskDesk): void {
  const { status, rows } = lessonsNow(desk);
  const first = (wanted: string) => rows.find((row) => row.status === wanted);
  const [undecided, queued, promoted] = [first("ready-for-review"), first("needs-promotion"), first("promoted")];
  const created = rows.filter((row) => row.status === "promoted").map(lessonIdIn).findLast(Boolean);
  const settledToken = created ? `checked-created:${created}` : `checked-candidate:${rows[0]?.id}`;
  const values = {
    "Task-level status": status,
    "Review decision": undecided ? "pending-human-review" : queued || promoted ? "accepted-for-promotion" : "rejected",
    "Promotion state": queued ? "queued" : promoted ? "promoted" : "not-promoted",
    "Closeout token": undecided ? "pending" : queued ? `queued-promotion:${queued.id}` : settledToken,
    "Last updated": dateOf(desk.now),
  };
  desk.draft.edit(pathIn(desk.task, FILE.lessons), (outline) => {
    const whole = { tables: outline.tables, lines: [], end: outline.text.length };
    return fieldsOf(whole).size > 0
      ? setFields(outline, whole, values)
      : [appendBlock(outline, `## Candidate Status\n\n${formatFields(values)}`)];
  });
}

/** The cells that promotion needs: what was said, else what the row has, else a value that says it is open. */
function describedBy(
  { draft, task }: TaskDesk,
  row: Partial<LessonRow> & Pick<LessonRow, "id" | "title">,
  said: Particulars,
): LessonCells {
  const cell = (typed: string | undefined, written = "", otherwise = "pending"): string =>
    typed ? escapeText(typed) : isFilled(written) ? written : otherwise;
  const whyItMightMatter = cell(said.why, row.whyItMightMatter);
  const own = `lessons/${row.id}.md`;
  const detailArtifact = row.detailArtifact && isConcrete(row.detailArtifact) ? row.detailArtifact : own;
  if (detailArtifact === own) {
    draft.create(
      pathIn(task, own),
      `# ${row.id} - ${row.title}\n\n${said.detail ? quote(said.detail) : `> ${whyItMightMatter}`}\n`,
    );
  }
  return {
    scope: cell(said.scope, row.scope, task.module === null ? "global" : "module"),
    moduleKey: cell(undefined, row.moduleKey, escapeText(task.module ?? "n/a")),
    detailArtifact,
    boundaryReason: cell(said.boundary, row.boundaryReason),
    whyItMightMatter,
    promotionTarget: cell(said.promoteTo, row.promotionTarget),
    conflictCheck: cell(said.conflicts, row.conflictCheck),
    requiredStandardUpdate: cell(said.standardUpdate, row.requiredStandardUpdate),
    followUpTask: cell(undefined, row.followUpTask),
  };
}

/** Answers with the new candidate's id. */
export function planCandidate(desk: TaskDesk, typedTitle: string, said: Particulars): string {
  const { draft, task, now, project: { locale } } = desk;
  const stem = `LC-${dateOf(now).replaceAll("-", "")}-`;
  const numbers = task.facts.lessons.rows.map(({ id }) => id.startsWith(stem) && Number(id.slice(stem.length)) || 0);
  const id = stem + String(Math.max(0, ...numbers) + 1).padStart(3, "0");
  const title = escapeText(typedTitle);
  const cells = {
    id,
    title,
    status: "ready-for-review",
    reviewDecision: "pending",
    ...describedBy(desk, { id, title }, said),
  };
  const [path, blank] = [pathIn(task, FILE.lessons), render(locale, "lessonCandidates")];
  draft.edit(path, (outline) => {
    const stock = noCandidateReason(outline).filter(({ text }) => text === render(locale, "noLesson").trim());
    const table = candidateGrids(outline).length > 0
      ? []
      : [appendBlock(outline, blank.slice(blank.indexOf("## ")).trim())];
    return [...stock.map((line) => removeLine(outline, line)), ...table];
  }, () => blank);
  draft.edit(
    path,
    (outline) =>
      candidateGrids(outline).slice(0, 1).map((grid) => appendRows(grid.table, [cellsFor(grid, lessonCells(cells))])),
  );
  settleLessons(desk);
  return id;
}

export const DECISIONS = ["promote", "reject"] as const;

export interface Decision extends Particulars {
  readonly decision: typeof DECISIONS[number];
  readonly reason?: string | undefined;
}

export function planDecision(desk: TaskDesk, row: LessonRow, said: Decision): Refused | undefined {
  const file = pathIn(desk.task, FILE.lessons);
  if (row.status === "promoted") {
    const hint = "To withdraw the lesson, edit or delete its file.";
    return new Refused({ code: "lesson-decided", message: `${row.id} is promoted already`, hint });
  }
  const accepted = said.decision === "promote";
  setCandidate(desk, row.id, {
    status: accepted ? "needs-promotion" : "rejected",
    reviewDecision: escapeText([accepted ? "accepted" : "rejected", said.reason].filter(Boolean).join(": ")),
    ...accepted && describedBy(desk, row, said),
  });
  settleLessons(desk);
  const issues = lessonsNow(desk).issues.filter((issue) =>
    issue.includes(`:${row.id}:`) || issue.startsWith("missing-column")
  );
  return !accepted || issues.length === 0 ? undefined : new Refused({
    code: "lesson-incomplete",
    message: `${file}: ${row.id} cannot be queued: ${issues.join(", ")}`,
    hint: "Add what is missing there. A Detail Artifact is a file in the task's folder.",
  });
}
