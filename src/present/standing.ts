// How a task stands, as `status`, `summary`, `ready` and `gate` tell it.
import { type Blocker, blockerLines } from "../domain/gate/blocker.ts";
import { coach } from "../domain/gate/next_step.ts";
import { readinessOf } from "../domain/gate/readiness.ts";
import { releaseOf, stageOf } from "../domain/gate/release.ts";
import type { Handoff } from "../domain/handoff/handoff.ts";
import { lastRuns, outcomeOf, reviewOutcomeOf } from "../domain/handoff/markdown.ts";
import { oneLine } from "../domain/markdown/inline.ts";
import type { Proof } from "../domain/proof/proof.ts";
import { standingRequest } from "../domain/proof/request.ts";
import type { OpenTask } from "../domain/tasks/task.ts";
import { nextLines, warningLines } from "./words.ts";

export function activeRecord(task: OpenTask, proof: Proof) {
  const { id, lifecycleState } = task;
  return {
    id,
    level: task.facts.risk?.level ?? null,
    stage: stageOf(task, proof) ?? null,
    lifecycleState,
    requestedChanges: standingRequest(task.records)?.reason ?? null,
    changedPaths: Object.keys(proof.survey?.changed ?? {}),
    ...coach(task, proof),
    handoff: readinessOf(task, proof),
  };
}

/** A handoff asks for more than completing does, which would otherwise look like a contradiction. */
const handoffAside = (own: ReadonlyArray<Blocker>, handoff: ReadonlyArray<Blocker>): string =>
  handoff.some(({ code }) => own.some((blocker) => blocker.code === code))
    ? ""
    : ". That holds up only a handoff, not the next step. See: harness ready";

export const activeLines = (
  { id, level, stage, lifecycleState, requestedChanges, blockers, handoff, next }: ReturnType<typeof activeRecord>,
): Array<string> => [
  `active: ${id} (${level ? `${level}, ${stage}` : lifecycleState})`,
  ...warningLines(handoff.caveats),
  ...requestedChanges === null ? [] : [`requested: ${oneLine(requestedChanges)}`],
  ...blockerLines(blockers),
  `handoff: ${handoff.status}${
    handoff.ready
      ? ""
      : ` (${[...new Set(handoff.blockers.map(({ code }) => code))].join(", ")})${
        handoffAside(blockers, handoff.blockers)
      }`
  }`,
  ...nextLines(next),
];

const MOST_SHOWN = 200;

const labelled = (label: string, items: ReadonlyArray<string>): Array<string> =>
  items.map(oneLine).map((item) =>
    `${label}: ${item.length > MOST_SHOWN ? `${item.slice(0, MOST_SHOWN).toWellFormed()}…` : item}`
  );

/** What a task has on record. `none` stands for a kind of which it has nothing. */
export function workLines(handoff: Handoff, none: ReadonlyArray<string>): Array<string> {
  const lines = (label: string, items: ReadonlyArray<string>) => labelled(label, items.length > 0 ? items : none);
  return [
    ...lines("plan", handoff.plan === "" ? [] : [handoff.plan]),
    ...lines("decision", handoff.decisions.map(({ text }) => text)),
    ...lines("validation", lastRuns(handoff).map((run) => `${outcomeOf(run)}: ${run.command}`)),
    ...lines("review", handoff.reviews.map((one) => `${reviewOutcomeOf(one)}: ${one.reviewer} through ${one.backend}`)),
    ...lines("artifact", handoff.artifacts.map(({ name, kind }) => `${name} (${kind})`)),
  ];
}

export function summaryLines(handoff: Handoff): Array<string> {
  const { task, readiness, sync } = handoff;
  return [
    `${task.id}: ${readiness.status} (${task.closedAt === null ? task.state : "closed"}, ${task.budget})`,
    ...warningLines(readiness.caveats.map(oneLine)),
    ...handoff.requestedChanges === null ? [] : labelled("requested", [handoff.requestedChanges]),
    ...workLines(handoff, ["none"]),
    `sync: ${sync.status}`,
    ...blockerLines(readiness.blockers),
  ];
}

export function gateRecord(task: OpenTask, proof: Proof) {
  const { quality, readiness, blockers, reasons } = releaseOf(task, proof);
  return {
    task: task.id,
    level: task.facts.risk?.level ?? null,
    stage: stageOf(task, proof, blockers) ?? null,
    quality,
    releaseReadiness: readiness,
    blockers,
    reasons,
    caveats: [...task.facts.record?.caveats ?? [], ...proof.risk?.doubts ?? []],
    authorizations: proof.authorizations,
    fingerprint: proof.survey?.snapshot.fingerprint ?? null,
  };
}

export const gateLines = (
  { task, level, stage, quality, releaseReadiness, caveats, reasons, blockers }: ReturnType<typeof gateRecord>,
): Array<string> => [
  `${task}${level ? ` (${level}, ${stage})` : ""}: quality ${quality}, release ${releaseReadiness}`,
  ...warningLines(caveats),
  ...quality === "PASS" ? reasons.map((reason) => `- ${reason}`) : blockerLines(blockers),
];

export const readinessLines = (
  { id }: OpenTask,
  { status, caveats, blockers }: ReturnType<typeof readinessOf>,
): Array<string> => [`${id}: ${status}`, ...warningLines(caveats), ...blockerLines(blockers)];
