// The rules about a task's files. The queues, `check` and the gate each choose among them; none restates one.
import { named } from "../text.ts";
import { FILE, type Flaw } from "./files.ts";
import { hasLessonWork, isLessonDecided } from "./lessons.ts";
import { commandFor } from "./location.ts";
import { hasProgress, isFinished, isWork, type Phase } from "./phases.ts";
import { findingFix, finishCommand, lessonFix } from "./remedies.ts";
import { SCANNER_VERSION } from "./review.ts";
import { flaw, type Rule } from "./rule.ts";
import { STATES } from "./state.ts";
import type { Standing } from "./task.ts";
import { GAP } from "./confirmation.ts";
import { unendorsed } from "../signing/endorsement.ts";

/** Whether a task takes no more work until it is reopened. */
export const isOver = (task: Standing): boolean =>
  task.closeoutStatus === "closed" || (task.state === "done" && !task.marked);

/** Always with the id, since it is for a person to run in another terminal. */
export const confirmCommand = ({ id }: Standing): string =>
  `${commandFor({ id }, "review-confirm")}  # for a person to run`;

/** The commands that submit the task, or submit it again. */
export function submitCommand(task: Standing): string {
  const submit = commandFor(task, "task-review", '--message "what was done"');
  if (task.state === "in_progress") return submit;
  return `${commandFor(task, isOver(task) ? "task-reopen" : "task-start")} && ${submit}`;
}

export const invalidState: Rule = ({ facts: { progress: { state } } }) =>
  state.source !== "invalid" ? [] : flaw(
    "invalid-task-state",
    FILE.progress,
    state.line,
    `"${state.raw.slice(0, 80)}" is no task state`,
    `Write one of ${STATES.join(", ")} there.`,
  );

const missingFile = (file: string): Array<Flaw> =>
  flaw(
    `missing-file-${file}`,
    file,
    0,
    "This file is missing",
    "Restore it from Git, or write it. For an open task that never had one: harness migrate-task <task>",
  );

export const lacking = (task: Standing, files: ReadonlyArray<string>): Array<Flaw> =>
  files.filter((file) => !task.facts.files.includes(file)).flatMap(missingFile);

export const budgetLowered: Rule = ({ budget, facts: { plan } }) =>
  plan.budget === budget ? [] : flaw(
    "budget-lowered",
    FILE.plan,
    plan.budgetLine,
    `The budget says ${plan.budget}, but the task's record says ${budget}, and a budget never goes down`,
    `Write "Selected budget: ${budget}" there.`,
  );

export const invalidTombstone: Rule = ({ facts: { plan: { tombstone } } }) =>
  !tombstone?.invalidState ? [] : flaw(
    "invalid-tombstone-state",
    FILE.plan,
    tombstone.line,
    `"${tombstone.invalidState}" is no tombstone state`,
    "Write soft-deleted, superseded or archived there.",
  );

export const tombstoned: Rule = ({ id, facts: { plan: { tombstone } } }) =>
  tombstone === null ? [] : flaw(
    "task-tombstoned",
    FILE.plan,
    tombstone.line,
    `${id} is ${tombstone.state}`,
    commandFor({ id }, "task-reopen"),
  );

export const openFindings: Rule = (task) =>
  task.blockingFindings.flatMap(({ id, severity, open, summary, line, provenTo }) =>
    flaw(
      "open-blocking-finding",
      FILE.review,
      line,
      `${severity} finding ${id} ${open ? "is open" : "blocks release"}: ${summary.slice(0, 120)}`,
      findingFix(task, { id, provenTo }),
    )
  );

export const missingSubmission: Rule = (task) => {
  if (task.submitted) return [];
  const line = task.facts.review.submission?.line ?? 0;
  return task.submissionKeyMismatch
    ? flaw(
      "invalid-review-submission-task-key",
      FILE.review,
      line,
      "The submission is another task's",
      submitCommand(task),
    )
    : flaw(
      "missing-review-submission",
      FILE.review,
      line,
      "The task was not submitted for review",
      submitCommand(task),
    );
};

export const staleSubmission: Rule = (task) => {
  const { submission } = task.facts.review;
  return !task.submitted || submission?.scannerVersion === SCANNER_VERSION ? [] : flaw(
    "stale-review-submission-scanner",
    FILE.review,
    submission?.line ?? 0,
    "The task was submitted under older rules",
    submitCommand(task),
  );
};

const missingLessonDecision: Rule = (task) => {
  const { lessons } = task.facts;
  if (isLessonDecided(lessons)) return [];
  return flaw(
    "missing-lesson-decision",
    FILE.lessons,
    0,
    `Lessons are not decided: ${lessons.issues.join(", ") || lessons.status}`,
    lessons.rows.length === 0 && lessons.issues.every((issue) => issue === "missing-no-candidate-reason")
      ? submitCommand(task)
      : lessons.status === "missing"
      ? "Restore the file from Git."
      : lessonFix(task),
  );
};

export const pendingLessons: Rule = (task) =>
  !isLessonDecided(task.facts.lessons) || !hasLessonWork(task.facts.lessons) ? [] : flaw(
    "lesson-work-pending",
    FILE.lessons,
    0,
    "A lesson is still waiting to be promoted",
    lessonFix(task),
  );

export const noWorkPhase: Rule = ({ facts: { map } }) =>
  map.phases.length === 0 || map.phases.some(isWork) ? [] : flaw(
    "missing-execution-phase",
    map.file ?? FILE.map,
    map.line,
    "No phase is work: all are init, gate or skipped",
    "Add a phase of kind execution, or take one out of skipped with task-phase.",
  );

export const noPhaseProgress: Rule = (task) => {
  const { map } = task.facts;
  const work = map.phases.filter(isWork);
  if (work[0] === undefined) return noWorkPhase(task);
  return work.some(hasProgress) ? [] : flaw(
    "phase-incomplete",
    map.file ?? FILE.map,
    work[0].line,
    "No work phase shows any progress",
    finishCommand(task, work[0]),
  );
};

export const unfinishedPhases = (task: Standing, except?: Phase): Array<Flaw> =>
  task.facts.map.phases.filter((phase) => isWork(phase) && !isFinished(phase) && phase !== except).flatMap((phase) =>
    flaw(
      "phase-unfinished",
      task.facts.map.file ?? FILE.map,
      phase.line,
      `Phase ${phase.id} is ${phase.state} at ${phase.completion}%`,
      finishCommand(task, phase),
    )
  );

export const templateText: Rule = (task) =>
  task.facts.placeholders.filter(({ file }) => {
    if (file === FILE.lessons) return task.facts.lessons.declared === "no-candidate-accepted";
    return file !== FILE.walkthrough || task.submitted || task.confirmed || task.closeoutStatus === "closed";
  }).flatMap(({ file, line }) =>
    flaw("unedited-template-material", file, line, "A [placeholder] was never filled in", "Replace it, or delete it.")
  );

export const missingAudit: Rule = ({ facts: { audit, plan } }) =>
  audit !== null || !(plan.generated || plan.provenanceRequired) ? [] : flaw(
    plan.generated ? "missing-task-audit-metadata" : "missing-scaffold-provenance",
    plan.generated ? FILE.index : FILE.brief,
    0,
    "Nothing records who made this task",
    "Restore its audit table from Git. task-start adds one to a task that never had it.",
  );

export const missingWalkthrough: Rule = (task) =>
  task.walkthrough !== ""
    ? []
    : flaw("missing-walkthrough", FILE.walkthrough, 0, "The task has no walkthrough", submitCommand(task));

export const unconfirmed: Rule = (task) => {
  if (task.confirmed) return [];
  const fix = confirmCommand(task);
  if (task.confirmation === null) return flaw("confirmation-missing", "", 0, "No person has confirmed it", fix);
  const { claim: { file, line }, verdict, gaps } = task.confirmation;
  if (gaps.includes(GAP.signature)) return unendorsed(task).map((flaw) => ({ ...flaw, fix }));
  if (gaps.includes(GAP.stale)) {
    return flaw(
      "confirmation-stale",
      file,
      line,
      `Changed since it was confirmed: ${named(verdict?.changed ?? [])}`,
      fix,
    );
  }
  const lacks = [...gaps, ...verdict?.issues ?? []].join(", ");
  return flaw("confirmation-invalid", file, line, `The confirmation does not hold up. It lacks: ${lacks}`, fix);
};

export const missingClosingRecord: Rule = (task) =>
  !task.marked || task.closeoutStatus === "closed" || !(task.state === "done" || task.saysClosed) ? [] : flaw(
    "closing-record-missing",
    FILE.progress,
    task.facts.progress.state.line,
    "The task says that it is done, and the gate never closed it",
    commandFor(task, "task-complete"),
  );

function missingMaterials(task: Standing): Array<Flaw> {
  const { brief, map } = task.facts;
  return [
    ...lacking(task, [FILE.brief, FILE.map, FILE.review, FILE.lessons]),
    ...brief.present ? [] : flaw("missing-brief", FILE.brief, 0, "The task has no brief", "Say there what it is for."),
    ...map.file ? [] : flaw("missing-visual-map", FILE.map, 0, "The task has no phases", "List its phases there."),
  ];
}

/** What a reviewer would find missing. `due` says whether the work is over. */
export function materialIssues(task: Standing, due = task.reviewStage): Array<Flaw> {
  const reviewed = task.budget !== "simple";
  return [
    ...invalidState(task),
    ...lacking(task, [FILE.progress]),
    ...reviewed ? missingMaterials(task) : [],
    ...reviewed && due ? [...missingSubmission(task), ...missingLessonDecision(task), ...noPhaseProgress(task)] : [],
    ...due ? templateText(task) : [],
    ...missingAudit(task),
    ...task.facts.audit?.flaws ?? [],
  ];
}
