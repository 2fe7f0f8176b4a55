// The gate's rules for a task with a risk level.
import { isCaseId, splitTest } from "../contracts/items.ts";
import {
  countedRuns,
  coverageOf,
  greenAfter,
  lacksItsReport,
  redTests,
  reportWanted,
  traceOf,
  type TraceRow,
} from "../contracts/trace.ts";
import { testsAloneSince } from "../contracts/tests_alone.ts";
import { seenFrom } from "../project/paths.ts";
import { freshnessOf, isUnmoved, type Proof, standingRuns, standingSkips } from "../proof/proof.ts";
import { eventsOf } from "../records/records.ts";
import { type Assessment, isContracted } from "../risk/levels.ts";
import { scopeOf } from "../risk/scope.ts";
import { contractTampered } from "../risk/tampering.ts";
import { shellLine, shellWord } from "../shell.ts";
import { commandOnActive } from "../tasks/location.ts";
import { phaseCommand } from "../tasks/remedies.ts";
import type { OpenTask } from "../tasks/task.ts";
import { named } from "../text.ts";
import { type Blocker, blocker } from "./blocker.ts";
import { independentReviewBlockers } from "./handoff.ts";
import { coverCommand } from "./runs.ts";

/** Paths that the project's settings put at a level hold for every task, with a risk level or without. */
export function boundaryBlockers(task: OpenTask, { boundary }: Proof): Array<Blocker> {
  if (boundary === undefined || boundary.level <= (task.facts.risk?.level ?? "")) return [];
  const fix = commandOnActive(task, "classify", `--level ${boundary.level}`);
  return blocker(
    "risk-escalation-required",
    `The project puts these at ${boundary.level}: ${named(boundary.paths)}`,
    fix,
  );
}

function lightBlockers(task: OpenTask, proof: Proof): Array<Blocker> {
  const coverage = coverageOf(task, proof);
  const reds = redTests(task.records);
  const passing = reds.filter(({ run, test }) => greenAfter(run, test, coverage))
    .map((red) => ({ red, alone: proof.survey && testsAloneSince(red.run, red.test, proof.survey) }));
  if (passing.some(({ alone }) => alone === undefined)) return [];
  const existing = eventsOf(task.records, "existing").some(({ fingerprint }) => isUnmoved(fingerprint, proof));
  if (existing && standingRuns(task.records).length > 0) return [];
  const red = reds.at(-1);
  if (red === undefined) {
    return blocker(
      "red-missing",
      "No test has been seen to fail without the fix. If there is nothing to fix, use verify-existing",
      phaseCommand(task, "red"),
    );
  }
  const alone = passing.find((one) => one.red === red)?.alone;
  if (alone !== undefined) {
    const message = `${red.test} passes, and only tests changed since it failed: ${named(alone)}`;
    return blocker(
      "red-missing",
      `${message}. If the fault was in the test, use dangerously-skip validation`,
      phaseCommand(task, "red"),
    );
  }
  const latest = coverage.get(red.test);
  const run = !red.run.byReport && latest?.byReport ? latest : red.run;
  const { junit, cwd, byReport } = run;
  const report = junit ? ` --junit ${shellWord(seenFrom(cwd, junit))}` : byReport ? " --junit <report.xml>" : "";
  const command = !run.exact
    ? "-- <test command>"
    : run.shell
    ? `--shell -- ${shellWord(run.command)}`
    : `-- ${run.command}`;
  const fix = commandOnActive(
    task,
    "validate",
    `--phase green --covers ${shellWord(red.test)}${report} --why "it is fixed" ${command}`,
  );
  const how = reportWanted(red.run, latest);
  const where = cwd === "." ? "" : `. It was run in ${cwd}`;
  return blocker("green-missing", `${red.test} has not passed since it failed, on changed code${how}${where}`, fix);
}

/** A run with a report, unless the last one has shown that the runner writes none. */
function coverStep(task: OpenTask, trace: ReadonlyArray<TraceRow>): string {
  const last = countedRuns(task.records).at(-1);
  const unproven = trace.flatMap(({ binding, tests }) => binding ? tests : [])
    .filter(({ test, outcome }) => outcome === "unproven" && !isCaseId(test));
  const files = [...new Set(unproven.map(({ test }) => shellWord(splitTest(test)[0])))];
  if (last === undefined || last.status !== "passed" || !lacksItsReport(last) || files.length === 0) {
    return `${coverCommand(task)}  # if it writes no report: --covers FILE in place of --junit`;
  }
  const covers = files.map((file) => `--covers ${file}`).join(" ");
  return commandOnActive(task, "validate", `${covers} --why "the contract holds" -- <test command> ${files.join(" ")}`);
}

function coverageBlockers(task: OpenTask, proof: Proof): Array<Blocker> {
  const trace = traceOf(task, proof);
  const fix = coverStep(task, trace);
  return (["requirement", "invariant"] as const).flatMap((kind) => {
    const open = trace.filter((row) => row.kind === kind && row.binding && !row.verified);
    const lacking = open.map(({ id, tests }) => {
      const left = tests.find(({ outcome }) => outcome !== "passed");
      return left === undefined ? id : `${id} (${left.test} is ${left.outcome})`;
    });
    return open.length === 0 ? [] : blocker(`${kind}-unverified`, `No fresh pass covers ${named(lacking)}`, fix);
  });
}

function buildBlockers(task: OpenTask, proof: Proof): Array<Blocker> {
  const built = countedRuns(task.records).some((run) =>
    run.kind === "build" && run.status === "passed" && freshnessOf(run, proof) === "fresh"
  );
  const fix = commandOnActive(task, "validate", '--kind build --why "it builds" -- <build command>');
  return built ? [] : blocker("build-missing", "The project requires a fresh build", fix);
}

function assessmentBlockers(task: OpenTask, proof: Proof, kind: Assessment): Array<Blocker> {
  const last = eventsOf(task.records, "assessed").findLast((event) => event.kind === kind);
  const fix = commandOnActive(task, `review ${kind}`);
  if (last === undefined) return blocker(`${kind}-review-missing`, `It has had no ${kind} review`, fix);
  const current = isUnmoved(last.fingerprint, proof) &&
    Object.entries(proof.documents).every(([file, hash]) => last.documents[file] === hash);
  if (!current) {
    return blocker(`${kind}-review-stale`, `The code, plan or contract changed after the ${kind} review`, fix);
  }
  return last.failed.length === 0 || kind === "complexity"
    ? []
    : blocker(`${kind}-review-failed`, `The ${kind} review failed: ${last.failed.join(", ")}`, fix);
}

/** What is wrong with the contract itself. */
export function contractBlockers(task: OpenTask, { risk }: Proof): Array<Blocker> {
  const tampered = contractTampered(task);
  return tampered.some(({ code }) => code === "contract-missing")
    ? [...tampered]
    : [...risk?.faults ?? [], ...tampered];
}

export function riskBlockers(task: OpenTask, proof: Proof): Array<Blocker> {
  const level = task.facts.risk?.level;
  if (level === undefined || proof.risk === undefined) return [];
  const { contract, policy } = proof.risk;
  const { touched } = scopeOf(task, proof);
  const skips = (check: "validation" | "review"): boolean =>
    standingSkips(task.records, check, proof).some(({ label }) => !proof.required.some(({ name }) => name === label));
  const reviewed = isContracted(level) && !skips("review");
  const diagnosed = level === "Q3" || contract?.observability?.required === true;
  return [
    ...contractBlockers(task, proof),
    ...proof.risk.unwritten,
    ...touched.length === 0 ? [] : blocker(
      "user-change-modified",
      `These were dirty before the task began, and have changed since: ${named(touched)}`,
      commandOnActive(task, "scope adopt", shellLine(touched)),
    ),
    ...skips("validation") ? [] : [
      ...isContracted(level) ? coverageBlockers(task, proof) : lightBlockers(task, proof),
      ...policy.build ? buildBlockers(task, proof) : [],
    ],
    ...reviewed ? independentReviewBlockers(task, proof, []) : [],
    ...reviewed && diagnosed ? assessmentBlockers(task, proof, "diagnosability") : [],
    ...reviewed && policy.complexityReview ? assessmentBlockers(task, proof, "complexity") : [],
  ];
}
