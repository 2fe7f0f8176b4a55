import { traceOf } from "../contracts/trace.ts";
import { oneLine } from "../markdown/inline.ts";
import { isWork } from "../tasks/phases.ts";
import { goalOf } from "../tasks/plan.ts";
import type { OpenTask } from "../tasks/task.ts";
import { type Proof, standingRuns } from "../proof/proof.ts";
import { standingRequest } from "../proof/request.ts";
import { eventsOf } from "../records/records.ts";
import { firstFew } from "../text.ts";

const MOST_LINES = 8;

function labelled(label: string, lines: ReadonlyArray<string>): Array<string> {
  return firstFew(lines.length > 0 ? lines : ["none"], MOST_LINES)
    .map((line, index) => `  ${(index === 0 ? label : "").padEnd(10)}${line}`);
}

/** What a person is shown before they confirm a task. */
export function describeForApproval(task: OpenTask, proof: Proof, plan: string): Array<string> {
  const { map, review, progress } = task.facts;
  const caveats = task.facts.record?.caveats ?? [];
  const reviews = eventsOf(task.records, "review").toReversed()
    .map(({ reviewer, disposition, summary }) => oneLine(`${reviewer} ${disposition}: ${summary}`));
  const required = traceOf(task, proof)
    .map(({ id, verified, statement }) => `${id} ${verified ? "verified" : "not verified"}: ${oneLine(statement)}`);
  const request = standingRequest(task.records);
  return [
    `${task.id}: ${task.title}`,
    ...labelled("Goal", goalOf(plan)),
    ...required.length > 0 ? labelled("Contract", required) : [],
    ...request ? labelled("Requested", request.reason.split("\n")) : [],
    ...labelled("Submitted", review.submission ? [review.submission.evidenceSummary] : []),
    ...labelled("Phases", map.phases.filter(isWork).map(({ id, state, output }) => `${id} ${state}: ${output}`)),
    ...labelled("Changed", Object.keys(proof.survey?.changed ?? {})),
    ...labelled("Runs", standingRuns(task.records).map(({ command, status, why }) => `${command} ${status}: ${why}`)),
    ...reviews.length > 0 ? labelled("Reviews", reviews) : [],
    ...caveats.length > 0 ? labelled("CAUTION", caveats) : [],
    ...labelled("Logged", progress.evidence.map(({ type, path, summary }) => `${type} ${path}: ${summary}`)),
    ...labelled(
      "Findings",
      review.findings.map(({ id, severity, disposition, summary }) => `${id} ${severity} ${disposition}: ${summary}`),
    ),
    ...labelled("Files", [task.folder]),
  ];
}
