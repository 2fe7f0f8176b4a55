// When a turn may not end yet, and how to say so only once.
import { digest } from "../digest.ts";
import { type Blocker, blockerLines } from "../gate/blocker.ts";
import { evaluateGate } from "../gate/gate.ts";
import type { Proof } from "../proof/proof.ts";
import type { OpenTask } from "../tasks/task.ts";
import type { HookCall } from "./protocol.ts";

/** The blockers that a run clears. The others wait for a review or a person, and are no reason to hold a turn. */
const CLEARED_BY_A_RUN = /^run-|^(?:profile-check|red|green|build)-missing$|-unverified$/;

const MOST_BLOCKERS = 4;
const MOST_SESSIONS = 32;

/** Classifying takes a started task back to `planned`, where its code can be changed all the same. */
export const isUnderWay = ({ state, facts }: OpenTask): boolean =>
  (state === "in_progress" || state === "review" || (state === "planned" && Boolean(facts.record?.started))) &&
  facts.plan.tombstone === null;

export const missingProof = (task: OpenTask, proof: Proof): Array<Blocker> =>
  proof.code.length === 0 ? [] : evaluateGate(task, proof, "submit").filter(({ code }) => CLEARED_BY_A_RUN.test(code));

export const stopReason = (task: OpenTask, blockers: ReadonlyArray<Blocker>): string =>
  [
    `harness: ${task.id} has changed code and no fresh proof.`,
    ...blockerLines(blockers.slice(0, MOST_BLOCKERS)),
    "Clear this, or tell the user that the work is unproven.",
  ].join("\n");

/**
 * Whether to block, and the `memory` to keep: a line for each session, with the work that it last stopped at. The same
 * work is never blocked twice, and an agent that does not say whether it was just blocked never twice in a row.
 */
export function blockOnce(memory: string, call: HookCall, task: OpenTask, proof: Proof) {
  const [session, work] = [[call.dialect, call.session], [task.id, proof.survey?.snapshot.fingerprint]]
    .map((facts) => digest(facts.join("\n")).slice(0, 16));
  const lines = memory.split("\n").filter(Boolean);
  const own = lines.find((line) => line.startsWith(`${session} `));
  const [, lastWork, lastAnswer] = own?.split(" ") ?? [];
  const blocks = lastWork !== work && !(call.continued === undefined && lastAnswer === "blocked");
  const kept = [`${session} ${work} ${blocks ? "blocked" : "passed"}`, ...lines.filter((line) => line !== own)];
  return { blocks, memory: `${kept.slice(0, MOST_SESSIONS).join("\n")}\n` };
}
