// Everything that follows from a task's facts. Each value is derived here and nowhere else.
import type { PresetUse } from "../presets/bundle.ts";
import type { CloseoutRow } from "./closeout.ts";
import { type Claim, GAP, gapsIn, sealVerdict, type Verdict } from "./confirmation.ts";
import type { TaskFacts } from "./facts.ts";
import { type Budget, BUDGETS, FILE, type Flaw, higherBudget } from "./files.ts";
import { type Finding, isBlocking } from "./findings.ts";
import { idsOf, matchesKey, type TaskLocation } from "./location.ts";
import { materialIssues } from "./materials.ts";
import { completionOf } from "./phases.ts";
import { type Queues, queuesOf } from "./queues.ts";
import type { StateFacts } from "./state.ts";
import { isLocal } from "../project/layout.ts";
import type { Survey } from "../proof/survey.ts";
import type { Records } from "../records/records.ts";
import { type Endorsement, faultIn } from "../signing/endorsement.ts";
import { LEAST_BUDGET } from "../risk/levels.ts";

export interface Confirmation {
  readonly claim: Claim;
  readonly verdict: Verdict | undefined;
  /** Why the claim does not count. Empty when it does. */
  readonly gaps: ReadonlyArray<string>;
}

export const REVIEW_STATUSES = ["blocked-open-findings", "confirmed", "missing", "agent-reviewed", "required"] as const;

export type LifecycleState =
  | "review-blocked"
  | "closed"
  | "closed-review-pending"
  | "blocked"
  | "closing"
  | "in_review"
  | "active"
  | "ready"
  | "unknown";

/** Where a task stands, before its materials and queues are looked at. */
export interface Standing extends TaskLocation {
  readonly facts: TaskFacts;
  readonly key: string;
  readonly title: string;
  readonly state: StateFacts["value"];
  /** Never below the budget that the task was created with. */
  readonly budget: Budget;
  /** Whether this tool created or started it. */
  readonly marked: boolean;
  /** Whether commands mean this task when they name none. */
  readonly active: boolean;
  /** What it has changed, if that had to be found out in order to judge its confirmation. */
  readonly survey: Survey | undefined;
  readonly completion: number;
  readonly blockingFindings: ReadonlyArray<Finding>;
  readonly submitted: boolean;
  readonly submissionKeyMismatch: boolean;
  readonly confirmation: Confirmation | null;
  readonly confirmed: boolean;
  /** Only where the project lists its reviewers. */
  readonly endorsement: Endorsement | undefined;
  /** What its files say, which for a marked task is not enough. */
  readonly saysClosed: boolean;
  readonly closeoutStatus: "missing" | "pending" | "closed";
  /** Relative to the project; empty if there is none. */
  readonly walkthrough: string;
  readonly reviewStatus: typeof REVIEW_STATUSES[number];
  readonly lifecycleState: LifecycleState;
  /** Whether the work is over, so that the materials for a review are due. */
  readonly reviewStage: boolean;
}

export interface Task extends Standing, Queues {
  readonly materialIssues: ReadonlyArray<Flaw>;
}

/** A task that was read on its own, with its records, in order to be judged or changed. */
export interface OpenTask extends Task {
  readonly records: Records;
}

export const keysOf = (
  at: TaskLocation,
  { plan }: TaskFacts,
): Array<string> => [...idsOf(at), ...plan.key ? [plan.key] : []];

const isMarked = (facts: TaskFacts): boolean =>
  facts.audit?.values.recordFormat !== undefined || !!facts.record?.started || facts.risk !== null;

/** Whether a sealed confirmation has to be held against the product. */
export const needsSurvey = ({ sealed }: TaskFacts): boolean => !!sealed?.paths;

/** Whether a claim is in order on its face and has only its commit to bear it out. */
export const needsCommitAudit = (location: TaskLocation, facts: TaskFacts): facts is TaskFacts & { claim: Claim } =>
  facts.claim !== null && facts.sealed === null && !isMarked(facts) &&
  gapsIn(facts.claim, keysOf(location, facts), false).length === 0;

function confirmationOf(
  at: TaskLocation,
  facts: TaskFacts,
  closed: boolean,
  { audited, survey, endorsement }: Surroundings,
): Confirmation | null {
  const { claim, sealed } = facts;
  if (claim === null) return null;
  const gaps = gapsIn(claim, keysOf(at, facts), sealed !== null);
  if (gaps.length > 0) return { claim, verdict: undefined, gaps };
  const verdict = sealed ? sealVerdict(sealed, survey) : isMarked(facts) ? undefined : audited;
  if (verdict === undefined || verdict.issues.length > 0) gaps.push(sealed || isMarked(facts) ? GAP.seal : GAP.audit);
  else if (verdict.changed.length > 0 && !closed) gaps.push(GAP.stale);
  if (faultIn(endorsement, closed)) gaps.push(GAP.signature);
  return { claim, verdict, gaps };
}

const LIFECYCLE_BY_STATE: Readonly<Record<StateFacts["value"], LifecycleState>> = {
  blocked: "blocked",
  done: "closing",
  review: "in_review",
  in_progress: "active",
  planned: "ready",
  not_started: "ready",
  unknown: "unknown",
};

/** What is known about a task from outside its folder. */
export interface Surroundings {
  readonly closeoutRow?: CloseoutRow | undefined;
  readonly audited?: Verdict | undefined;
  readonly endorsement?: Endorsement | undefined;
  readonly survey?: Survey | undefined;
  readonly active?: boolean | undefined;
}

export function deriveTask(location: TaskLocation, facts: TaskFacts, surroundings: Surroundings): Task {
  const { closeoutRow, survey, active = false } = surroundings;
  const marked = isMarked(facts);
  const { plan, review } = facts;
  const state = facts.progress.state.value;
  const recorded =
    BUDGETS.findLast((known) =>
      known === facts.audit?.values.budget || known === facts.record?.started?.budget ||
      known === (facts.risk && LEAST_BUDGET[facts.risk.level])
    ) ??
      "simple";
  // Another tool's plan that names no budget is standard, which skips no gate.
  const budget = plan.budgetLine > 0 || marked ? higherBudget(plan.budget, recorded) : plan.budget;
  const completion = completionOf(facts.map.phases);

  const ownWalkthrough = facts.files.includes(FILE.walkthrough) ? `${location.folder}/${FILE.walkthrough}` : "";
  // A merge, or a table that is left to the rebuild, can leave a row that the records have overtaken.
  const rowSays = facts.record?.closedAt || facts.record?.started?.reopens ? undefined : closeoutRow?.closed;
  const saysClosed = !!facts.record?.closedAt || (rowSays ?? facts.walkthroughClosed) ||
    (budget === "simple" && state === "done" && completion === 100);
  // Anyone can type "closed". For a task of ours, only the gate's own record says so.
  const closed = marked ? !!facts.record?.closedAt : saysClosed;
  const confirmation = confirmationOf(location, facts, closed, surroundings);
  const confirmed = confirmation?.gaps.length === 0;

  const blockingFindings = review.findings.filter(isBlocking);
  const reviewBlocked = blockingFindings.length > 0 || facts.unreadable.some(({ file }) => file === FILE.review);
  const { submission } = review;
  const submissionKeyMismatch = submission !== null && !submission.unfilled.includes("Task Key") &&
    !keysOf(location, facts).some((key) => matchesKey(submission.taskKey, key));
  const submitted = submission?.unfilled.length === 0 && !submissionKeyMismatch;

  const reviewStatus = (): Standing["reviewStatus"] => {
    if (reviewBlocked) return "blocked-open-findings";
    if (confirmed) return "confirmed";
    if (!review.present) return "missing";
    return submitted || review.informal ? "agent-reviewed" : "required";
  };
  const lifecycleState = (): LifecycleState => {
    if (reviewBlocked) return "review-blocked";
    if (facts.progress.state.rivals) return "blocked";
    if (closed) return budget === "simple" || confirmed ? "closed" : "closed-review-pending";
    return LIFECYCLE_BY_STATE[state];
  };

  const standing: Standing = {
    id: location.id,
    shortId: location.shortId,
    folder: location.folder,
    module: location.module,
    archived: location.archived,
    facts,
    key: plan.key || location.id,
    title: facts.title,
    state,
    budget,
    marked,
    active,
    survey,
    completion,
    blockingFindings,
    submitted,
    submissionKeyMismatch,
    confirmation,
    confirmed,
    endorsement: surroundings.endorsement,
    saysClosed,
    closeoutStatus: closed ? "closed" : closeoutRow !== undefined || ownWalkthrough !== "" ? "pending" : "missing",
    walkthrough: closeoutRow?.walkthrough || ownWalkthrough,
    reviewStatus: reviewStatus(),
    lifecycleState: lifecycleState(),
    reviewStage: state === "review" || state === "done" || reviewBlocked || closed,
  };
  const issues = materialIssues(standing);
  return Object.assign(standing, { materialIssues: issues }, queuesOf(standing, issues));
}

export const pathIn = ({ folder }: Pick<TaskLocation, "folder">, file: string): string =>
  isLocal(file) ? file : `${folder}/${file}`;

export function presetUseOf(task: Standing): PresetUse | undefined {
  const { plan, bundle } = task.facts;
  return bundle === null ? undefined : {
    folder: task.folder,
    planFile: pathIn(task, FILE.plan),
    line: plan.presetLine,
    preset: plan.preset,
    version: plan.presetVersion,
    kind: plan.kind,
    budget: task.budget,
    evidenceBundle: plan.evidenceBundle,
    targetLevel: plan.targetLevel,
    achievedLevel: plan.achievedLevel,
    bundle,
  };
}
