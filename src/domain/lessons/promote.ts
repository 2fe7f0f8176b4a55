// Turning an accepted candidate into one of the project's lessons.
import { digest } from "../digest.ts";
import { Refused } from "../errors.ts";
import type { TaskDesk } from "../lifecycle/edit.ts";
import { codeSpan, escapeText, isConcrete, plain } from "../markdown/inline.ts";
import { isLocal, lessonsFolder } from "../project/layout.ts";
import type { LessonRow } from "../tasks/lessons.ts";
import { commandOnActive, slugOf } from "../tasks/location.ts";
import { render } from "../templates/render.ts";
import { firstFew } from "../text.ts";
import { dateOf } from "../time.ts";
import { lessonIdIn, lessonsNow, setCandidate, settleLessons } from "./candidates.ts";

export interface Promotion {
  readonly candidateId: string;
  readonly lessonId: string;
  readonly detailDoc: string;
}

function plainLessonId(candidate: string): string {
  const [, year, month, day, number] = /^LC-(\d{4})(\d\d)(\d\d)-(\d+)$/i.exec(candidate) ?? [];
  return number === undefined
    ? `L-${slugOf(candidate.slice(3))}`
    : `L-${year}-${month}-${day}-${number.padStart(3, "0")}`;
}

function promotionOf({ draft, task, project: { layout } }: TaskDesk, row: LessonRow): Promotion {
  const folder = lessonsFolder(layout, isLocal(task.folder));
  const names = draft.list(folder).map(({ name }) => name);
  const filesOf = (id: string) => names.filter((name) => name === `${id}.md` || name.startsWith(`${id}-`));
  const wanted = plainLessonId(row.id);
  // Each task numbers its own candidates, so another's lesson may have this id already.
  const taken = row.status !== "promoted" && filesOf(wanted).length > 0;
  const lessonId = lessonIdIn(row) ?? (taken ? `${wanted}-${digest(task.id).slice(0, 6)}` : wanted);
  const fresh = `${[lessonId, slugOf(plain(row.title))].filter(Boolean).join("-")}.md`;
  // A lesson that was promoted before keeps its file, whatever the row is called now.
  const name = filesOf(lessonId).find((name) => draft.text(`${folder}/${name}`)?.includes(task.shortId)) ?? fresh;
  return { candidateId: row.id, lessonId, detailDoc: `${folder}/${name}` };
}

const MOST_PATHS = 20;

/** By these a later task that changes the same files is told of the lesson. */
const pathsSection = (paths: ReadonlyArray<string>): string =>
  paths.length === 0
    ? ""
    : `\n## Paths\n\n${firstFew(paths, MOST_PATHS, codeSpan).map((path) => `- ${path}\n`).join("")}`;

/** `paths` are those that the lesson's task changed. */
export function planPromotion(desk: TaskDesk, row: LessonRow, paths: ReadonlyArray<string>): Promotion | Refused {
  const { draft, task, now, project } = desk;
  if (row.status !== "needs-promotion" && row.status !== "promoted") {
    return new Refused({
      code: "lesson-not-accepted",
      message: `${row.id} is ${row.status}, and only an accepted candidate is promoted`,
      hint: commandOnActive(task, "lesson decide", `${row.id} promote`),
    });
  }
  const promotion = promotionOf(desk, row);
  const { lessonId, detailDoc } = promotion;
  draft.create(
    detailDoc,
    render(project.locale, "lesson", {
      lessonId,
      title: row.title,
      task: escapeText(task.id),
      candidate: row.id,
      detail: row.detailArtifact || "n/a",
      why: row.whyItMightMatter || "n/a",
      date: dateOf(now),
    }) + pathsSection(paths),
  );
  const decisions = [...isConcrete(row.reviewDecision) ? [row.reviewDecision] : [], `promoted:${lessonId}`];
  setCandidate(desk, row.id, { status: "promoted", ...!lessonIdIn(row) && { reviewDecision: decisions.join("; ") } });
  const { declared, status, promotionState } = lessonsNow(desk);
  if (row.status !== "promoted" || declared !== status || (status === "promoted" && promotionState !== status)) {
    settleLessons(desk);
  }
  return promotion;
}
