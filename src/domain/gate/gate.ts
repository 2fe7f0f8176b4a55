// The one gate. Every command and view that asks "may this task go on?" asks here.
import { excludedPaths } from "../proof/checkpoint.ts";
import type { Proof } from "../proof/proof.ts";
import { FILE, type Flaw } from "../tasks/files.ts";
import { commandFor } from "../tasks/location.ts";
import * as rules from "../tasks/materials.ts";
import { isWork, type Phase } from "../tasks/phases.ts";
import { type OpenTask, pathIn, type Task } from "../tasks/task.ts";
import { type Blocker, blocker, GateRefused, type Purpose } from "./blocker.ts";
import {
  decisionBlockers,
  independentReviewBlockers,
  planBlockers,
  profileReviewBlockers,
  syncBlockers,
} from "./handoff.ts";
import { runBlockers } from "./runs.ts";
import { boundaryBlockers, contractBlockers, riskBlockers } from "./risk.ts";

/** The one work phase of a task that has not split its work. Submitting or completing the task finishes it. */
export function defaultPhase(task: Task): Phase | undefined {
  const work = task.facts.map.phases.filter(isWork);
  return task.marked && work.length === 1 && work[0]?.state !== "blocked" ? work[0] : undefined;
}

function wrongState(task: Task, allowed: ReadonlyArray<Task["state"]>, fix: string): Array<Flaw> {
  if (task.marked && !task.facts.record?.started) {
    return blocker("wrong-state", "The task was never started", commandFor(task, "task-start"));
  }
  return allowed.includes(task.state)
    ? []
    : blocker("wrong-state", `The task is ${task.state}, and must be ${allowed[0]}`, fix);
}

function proofBlockers(task: OpenTask, proof: Proof, excused: ReadonlyArray<string> = []): Array<Blocker> {
  // Another tool's task keeps that tool's gates, until something is recorded for it here.
  if (!task.marked && task.records.runs.length === 0) return [];
  if (proof.survey === undefined && task.facts.record?.started?.inRepository) {
    return blocker(
      "repository-missing",
      "The task began in a Git repository, and this is none",
      "Run this in the repository.",
    );
  }
  const ofRisk = [...boundaryBlockers(task, proof), ...riskBlockers(task, proof)];
  // A risk level asks for particular runs, which says more than that there is none.
  const particular = ofRisk.some(({ code }) => /^(?:red|green)-missing$|-unverified$/.test(code));
  const ofRuns = runBlockers(task, proof, excused).filter(({ code }) => !(particular && code === "run-missing"));
  return [...ofRuns, ...ofRisk, ...profileReviewBlockers(task, proof, excused)];
}

/** What must be in order before anyone signs the work off. */
const signOff = (task: Task): Array<Flaw> => [
  ...rules.openFindings(task),
  ...rules.materialIssues(task, true),
  ...rules.noWorkPhase(task),
  ...rules.unfinishedPhases(task, defaultPhase(task)),
  ...task.budget === "simple" ? [] : [...rules.missingWalkthrough(task), ...rules.pendingLessons(task)],
];

const CHECKS: Readonly<Record<Purpose, (task: OpenTask, proof: Proof) => Array<Flaw>>> = {
  "submit": (task, proof) => [
    ...wrongState(task, ["in_progress"], commandFor(task, "task-start")),
    ...proofBlockers(task, proof),
    ...task.budget === "simple" ? [] : [...rules.lacking(task, [FILE.lessons]), ...rules.noPhaseProgress(task)],
  ],
  "confirm": (task, proof) => [
    ...wrongState(task, ["review", "done"], rules.submitCommand(task)),
    ...task.facts.record?.closedAt ? [] : proofBlockers(task, proof),
    ...signOff(task),
    ...rules.missingSubmission(task),
    ...rules.staleSubmission(task),
  ],
  "complete": (task, proof) => {
    const simple = task.budget === "simple";
    return [
      ...simple
        ? wrongState(task, ["in_progress", "not_started", "planned", "review", "done"], commandFor(task, "task-start"))
        : wrongState(task, ["review", "done"], rules.submitCommand(task)),
      ...proofBlockers(task, proof),
      ...signOff(task),
      ...simple ? [] : rules.unconfirmed(task),
    ];
  },
  "hand off": (task, proof) => {
    // A closed task is judged by its closing record, and never goes stale.
    if (task.facts.record?.closedAt) return [...rules.openFindings(task)];
    const excused = excludedPaths(task.records, proof);
    return [
      ...task.marked ? wrongState(task, [task.state], "") : [],
      ...rules.openFindings(task),
      ...planBlockers(task),
      ...proofBlockers({ ...task, marked: true }, proof, excused),
      ...independentReviewBlockers(task, proof, excused),
      ...task.budget === "simple" ? [] : [...decisionBlockers(task), ...syncBlockers(task, proof, excused)],
    ];
  },
};

/** Blockers that only come of not having submitted yet, which `wrong-state` says already. */
const SUBMITTING_CLEARS = ["missing-review-submission", "missing-lesson-decision", "missing-walkthrough"];

/** What stands between a task and a purpose, in the order in which to clear it. Empty means go ahead. */
export function evaluateGate(task: OpenTask, proof: Proof, purpose: Purpose): Array<Blocker> {
  // A task that was dropped passes no gate. One that was archived after it was closed is judged as it was then.
  const putAway = task.facts.plan.tombstone?.state === "archived" && task.closeoutStatus === "closed";
  const found = [
    ...putAway ? [] : rules.tombstoned(task),
    ...task.facts.unreadable,
    ...proof.lostMark ? [proof.lostMark] : [],
    ...rules.budgetLowered(task),
    ...CHECKS[purpose](task, proof),
  ];
  const has = (wanted: string): boolean => found.some(({ code }) => code === wanted);
  const implied = ({ code, fix }: Flaw): boolean =>
    (SUBMITTING_CLEARS.includes(code) && has("wrong-state") && fix === rules.submitCommand(task)) ||
    // A passing run is progress; and with the records gone, nothing that rests on them is worth saying.
    (code === "phase-incomplete" && (has("run-missing") || has("requirement-unverified"))) ||
    (code === "wrong-state" && has("records-missing"));
  const distinct = new Map(
    found.filter((flaw) => !implied(flaw)).map((
      flaw,
    ) => [`${flaw.code} ${flaw.file} ${flaw.line} ${flaw.message}`, flaw]),
  );
  return [...distinct.values()].map((flaw) => ({ ...flaw, file: flaw.file && pathIn(task, flaw.file) }));
}

export function refusalByGate(task: OpenTask, proof: Proof, purpose: Purpose): GateRefused | undefined {
  const blockers = evaluateGate(task, proof, purpose);
  return blockers.length === 0 ? undefined : new GateRefused({ task: task.id, purpose, blockers });
}

/** Refuses for what is wrong with the contract alone. `recording` is for the commands that take down its present terms. */
export function contractRefusal(
  task: OpenTask,
  proof: Proof,
  purpose: string,
  recording = false,
): GateRefused | undefined {
  const blockers = contractBlockers(task, proof)
    .filter(({ code }) => !recording || !["contract-changed", "contract-not-accepted"].includes(code))
    .map((flaw) => ({ ...flaw, file: pathIn(task, flaw.file) }));
  return blockers.length === 0 ? undefined : new GateRefused({ task: task.id, purpose, blockers });
}
