import { defaultPhase } from "../gate/gate.ts";
import { writeCloseoutStatus } from "../tasks/closeout.ts";
import { FILE } from "../tasks/files.ts";
import { FINISHED, isFinished, isGateOf } from "../tasks/phases.ts";
import { pathIn } from "../tasks/task.ts";
import { keepsOwnWalkthrough, log, type Note, record, setPhase, setState, summarize, type TaskDesk } from "./edit.ts";
import { writeCloseoutRow } from "./tables.ts";
import { type Proof, standingRuns } from "../proof/proof.ts";
import { writeWalkthroughRecord } from "./evidence.ts";
import { dropClaim } from "../teams/claims.ts";

export function planComplete(desk: TaskDesk, proof: Proof, note: Note): void {
  const { task, draft } = desk;
  setState(desk, "done");
  log(desk, "task-complete", note);
  const sole = defaultPhase(task);
  setPhase(desk, (phase) => phase.id === sole?.id && !isFinished(phase), FINISHED);
  setPhase(
    desk,
    isGateOf("task-complete"),
    FINISHED,
  );
  summarize(desk, note.message);
  writeWalkthroughRecord(desk, proof);
  if (keepsOwnWalkthrough(task)) {
    draft.edit(pathIn(task, FILE.walkthrough), (outline) => writeCloseoutStatus(outline, "closed"));
  }
  writeCloseoutRow(desk, "closed");
  dropClaim(draft, task);
  const paths = proof.survey?.changed ?? {};
  const untracked = proof.survey?.snapshot.untracked.filter((path) => Object.hasOwn(paths, path)) ?? [];
  record(desk, {
    type: "closed",
    fingerprint: proof.survey?.snapshot.fingerprint ?? null,
    paths,
    evidence: standingRuns(task.records).map(({ id }) => id),
    ...untracked.length > 0 && { untracked },
  });
}
