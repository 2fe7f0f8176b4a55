// The small edits that lifecycle commands are made of. Each writes to a draft, and none decides whether it may.
import type { Draft } from "../changes/draft.ts";
import { isPlaceholder, quote } from "../markdown/inline.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import { addToSection, type Splice } from "../markdown/splice.ts";
import type { Project } from "../project/project.ts";
import { stamper, withRecords } from "../records/records.ts";
import type { Stamp, TaskEvent, Unstamped } from "../records/schemas.ts";
import { FILE } from "../tasks/files.ts";
import { type Phase, type PhaseValues, writePhase } from "../tasks/phases.ts";
import { SUMMARY_TITLES } from "../tasks/placeholders.ts";
import { writeLogEntry } from "../tasks/progress.ts";
import { type State, writeState } from "../tasks/state.ts";
import { type OpenTask, pathIn, type Task } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { timestampOf } from "../time.ts";

/** What every planned change starts from. */
export interface Desk {
  readonly project: Project;
  readonly draft: Draft;
  readonly now: Date;
  /** Random hex digits, as many as asked for. */
  readonly random: (digits: number) => string;
}

export interface TaskDesk extends Desk {
  /** As it was before the change. */
  readonly task: OpenTask;
  readonly stamp: () => Stamp;
}

export const deskFor = (desk: Desk, task: OpenTask): TaskDesk => ({
  ...desk,
  task,
  stamp: stamper(task.records, desk.now, desk.random),
});

/** What a caller has to say about a step. */
export interface Note {
  readonly message?: string | undefined;
  readonly evidence?: string | undefined;
}

function editProgress({ draft, task }: TaskDesk, splices: (outline: Outline) => ReadonlyArray<Splice>): void {
  draft.edit(pathIn(task, FILE.progress), splices, () => "# Progress\n");
}

export const setState = (desk: TaskDesk, state: State): void =>
  editProgress(
    desk,
    (outline) =>
      desk.task.facts.progress.state.source === "explicit" && desk.task.state === state
        ? []
        : [writeState(outline, state)],
  );

export const log = (desk: TaskDesk, event: string, { message, evidence }: Note, actor = "coordinator"): void =>
  editProgress(
    desk,
    (outline) =>
      writeLogEntry(outline, {
        mark: desk.random(6),
        time: timestampOf(desk.now),
        actor,
        event,
        message,
        evidence,
        last: event === "task-complete",
      }),
  );

export function setPhase(
  { draft, task }: TaskDesk,
  matches: (phase: Phase) => boolean,
  values: PhaseValues,
  most = 1,
): void {
  const { file, phases } = task.facts.map;
  if (file !== null && phases.some(matches)) {
    draft.edit(pathIn(task, file), (outline) => writePhase(outline, matches, values, most));
  }
}

/** Adds a record to the task's own folder, for a change that is committed anyway. */
export function record(
  { draft, task, stamp }: TaskDesk,
  event: Unstamped<TaskEvent> & Partial<Pick<Stamp, "id">>,
): string {
  const path = pathIn(task, FILE.events);
  const stamped = { ...stamp(), ...event };
  draft.write(path, withRecords(draft.text(path), [stamped]));
  return stamped.id;
}

/** Whether the task's walkthrough is, or will be, the one in its own folder. */
export const keepsOwnWalkthrough = (task: Task): boolean =>
  task.walkthrough === "" || task.walkthrough === pathIn(task, FILE.walkthrough);

/** Adds to the walkthrough's summary. With no message, the title stands in for a summary that is still empty. */
export function summarize({ draft, task, project }: TaskDesk, message: string | undefined): void {
  if (!keepsOwnWalkthrough(task)) return;
  const text = quote(message || task.title);
  draft.edit(pathIn(task, FILE.walkthrough), (outline) => {
    const lines = findSection(outline, SUMMARY_TITLES)?.lines ?? [];
    const sample = (line: Line): boolean => isPlaceholder(line.text);
    const said = message ? lines.some((line) => line.text === text) : lines.length > 0;
    return said && !lines.some(sample) ? [] : addToSection(outline, SUMMARY_TITLES, "Summary", text, sample);
  }, () => render(project.locale, "walkthrough"));
}
