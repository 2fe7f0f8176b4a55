// From a requirement to its tests, and from each test to the run that proves it.
import { freshnessOf, type Proof } from "../proof/proof.ts";
import { eventsOf, type Records } from "../records/records.ts";
import type { Run } from "../records/schemas.ts";
import { closingOf } from "../records/summary.ts";
import type { OpenTask } from "../tasks/task.ts";
import { bindingsOf, isCaseId, type Item, itemsOf } from "./items.ts";

/** The validated runs that have not been dismissed. */
export function countedRuns(records: Records): Array<Run> {
  const dismissed = new Set(eventsOf(records, "dismissed").map(({ run }) => run));
  return records.runs.filter(({ mode, id }) => mode === "validate" && !dismissed.has(id));
}

/**
 * For each test, the last fresh run that says anything of it. Coverage is pooled over all runs. A skipped test exits 0
 * too, so a pass by exit code does not overrule a report.
 */
export function coverageOf({ records, facts }: OpenTask, proof: Proof): Map<string, Run> {
  const closedOn = closingOf({ records, facts })?.fingerprint;
  const coverage = new Map<string, Run>();
  for (const run of countedRuns(records)) {
    if (
      run.tests === undefined ||
      !(closedOn ? run.before === closedOn && run.after === closedOn : freshnessOf(run, proof) === "fresh")
    ) continue;
    for (const [test, outcome] of Object.entries(run.tests)) {
      const earlier = coverage.get(test);
      const saysLess = outcome === "skipped" ||
        (outcome === "passed" && earlier?.byReport && !run.byReport && !isCaseId(test));
      if (earlier === undefined || !saysLess) coverage.set(test, run);
    }
  }
  return coverage;
}

/** Whether a run was to write a report, and left none that was read. */
export const lacksItsReport = ({ byReport, junit, tests = {} }: Run): boolean =>
  byReport === true && !junit && Object.keys(tests).every(isCaseId);

export const isGreen = (coverage: ReadonlyMap<string, Run>, test: string): boolean =>
  coverage.get(test)?.tests?.[test] === "passed";

/** The RED runs, each with a test that really failed in it: no report shows that on this content it does not load. */
export function redTests(records: Records): Array<{ readonly run: Run; readonly test: string }> {
  const runs = countedRuns(records);
  const isBroken = (test: string, content: string | null): boolean =>
    runs.some(({ byReport, before, tests }) => byReport && before === content && tests?.[test] === "broken");
  return runs.filter(({ phase }) => phase === "red").flatMap((run) =>
    Object.entries(run.tests ?? {})
      .filter(([test, outcome]) => outcome === "failed" && (run.byReport || !isBroken(test, run.before)))
      .map(([test]) => ({ run, test }))
  );
}

/** The fresh run in which a test passes that failed, before, on other content. A report's RED needs a report's GREEN. */
export function greenAfter(red: Run, test: string, coverage: ReadonlyMap<string, Run>): Run | undefined {
  const green = coverage.get(test);
  if (green === undefined || !isGreen(coverage, test) || (red.byReport && !green.byReport)) return undefined;
  return green.at > red.at && green.before !== red.before ? green : undefined;
}

/** What to add to a refusal, if the latest run of a test has no report and its RED run had one. */
export const reportWanted = (red: Run, latest: Run | undefined): string =>
  red.byReport && latest !== undefined && !latest.byReport ? ", in a run with a report" : "";

export interface TraceRow extends Pick<Item, "id" | "kind" | "statement" | "weight" | "binding"> {
  readonly verified: boolean;
  readonly tests: ReadonlyArray<{
    readonly case: string;
    readonly test: string;
    /** `unproven` where no fresh run mentions it. */
    readonly outcome: string;
    readonly run: string | null;
  }>;
}

/** Empty for a task with no contract. */
export function traceOf(task: OpenTask, proof: Proof): Array<TraceRow> {
  const contract = proof.risk?.contract;
  if (contract === undefined) return [];
  const coverage = coverageOf(task, proof);
  return itemsOf(contract).map((item) => {
    const { id, kind, statement, weight, binding } = item;
    const tests = bindingsOf(item).map((bound) => ({
      ...bound,
      outcome: coverage.get(bound.test)?.tests?.[bound.test] ?? "unproven",
      run: coverage.get(bound.test)?.id ?? null,
    }));
    return {
      id,
      kind,
      statement,
      weight,
      binding,
      tests,
      verified: tests.length > 0 && tests.every(({ outcome }) => outcome === "passed"),
    };
  });
}
