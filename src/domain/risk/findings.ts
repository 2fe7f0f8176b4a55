// A finding's way from proposed to closed. Its row in review.md follows the record, never the other way round.
import { countedRuns, coverageOf, greenAfter, isGreen, redTests, reportWanted, traceOf } from "../contracts/trace.ts";
import { refuse, Refused } from "../errors.ts";
import { coverCommand } from "../gate/runs.ts";
import { record, type TaskDesk } from "../lifecycle/edit.ts";
import { escapeText, plain } from "../markdown/inline.ts";
import { appendBlock, appendRows, cellsFor, type CellValues, setCells } from "../markdown/splice.ts";
import { formatTable, gridsWith } from "../markdown/tables.ts";
import type { Proof } from "../proof/proof.ts";
import type { Run, Unstamped } from "../records/schemas.ts";
import { shellWord } from "../shell.ts";
import { FILE } from "../tasks/files.ts";
import { type Finding, FINDING_COLUMNS as COLUMN } from "../tasks/findings.ts";
import { commandOnActive } from "../tasks/location.ts";
import { findingFix, phaseCommand } from "../tasks/remedies.ts";
import { type OpenTask, pathIn } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { named } from "../text.ts";
import { type FindingEvent, findingHistories, isSettled } from "./facts.ts";

export type FindingStep = Omit<Unstamped<FindingEvent>, "type">;

const DISPOSITIONS: Readonly<Record<string, string>> = { closed: "closed", rejected: "not-reproducible" };

/** Records a step, and brings the finding's row in line, adding it if it is not there. */
export function takeStep(desk: TaskDesk, step: FindingStep): void {
  const { draft, task, project } = desk;
  record(desk, { type: "finding", ...step });
  const disposition = DISPOSITIONS[step.step];
  const state: CellValues = [
    [COLUMN.Open, disposition ? "no" : "yes"],
    [COLUMN.Disposition, disposition ?? "open"],
    [COLUMN["Blocks Release"], disposition || step.severity === "P3" ? "no" : "yes"],
    [COLUMN["Follow-up"], escapeText([step.step, step.note].filter(Boolean).join(": "))],
    ...step.test ? [[COLUMN["Evidence Checked"], escapeText(`${step.test} (run ${step.run})`)] as const] : [],
  ];
  const row: CellValues = [[COLUMN.ID, escapeText(step.finding)], [COLUMN.Severity, step.severity], [
    COLUMN.Finding,
    escapeText(step.summary),
  ], ...state];
  draft.edit(pathIn(task, FILE.review), (outline) => {
    const grids = gridsWith(outline.tables, COLUMN.ID, COLUMN.Severity, COLUMN.Open);
    for (const grid of grids) {
      const own = grid.rows().find((one) => plain(one.get(COLUMN.ID)) === step.finding);
      if (own !== undefined) return [setCells(grid, own.line, state)];
    }
    if (grids[0] !== undefined) return [appendRows(grids[0].table, [cellsFor(grids[0], row)])];
    const cells = Object.values(COLUMN).map((column) => row.find(([one]) => one === column)?.[1] ?? "n/a");
    return [appendBlock(outline, `## Findings\n\n${formatTable(Object.keys(COLUMN), [cells])}`)];
  }, () => render(project.locale, "review"));
}

export const proposeFinding = (
  desk: TaskDesk,
  proposal: Pick<FindingStep, "finding" | "severity" | "summary" | "target" | "source">,
): void => takeStep(desk, { ...proposal, step: "proposed", test: null, run: null, note: "" });

/** Gives out the ids that no row and no record has. */
export function findingNumberer({ facts, records }: OpenTask): () => string {
  const ids = [...facts.review.findings.map(({ id }) => id), ...findingHistories(records).keys()];
  let last = ids.reduce((most, id) => Math.max(most, Number(/^FND-(\d{1,9})$/i.exec(id)?.[1] ?? 0)), 0);
  return () => `FND-${String(++last).padStart(3, "0")}`;
}

export function findFinding(task: OpenTask, typed: string): Finding | Refused {
  const finding = task.facts.review.findings.find(({ id }) => id.toLowerCase() === typed.toLowerCase());
  const hint = `See them with: ${commandOnActive(task, "finding list")}`;
  return finding ?? new Refused({ code: "finding-not-found", message: `${task.id} has no finding "${typed}"`, hint });
}

/** The finding's last step, as the start of its next. */
export function stepSoFar(task: OpenTask, { id, severity, summary }: Finding): FindingStep {
  const last = findingHistories(task.records).get(id)?.at(-1);
  const { step = "proposed", test = null, run = null, source = null, target = null } = last ?? {};
  return { finding: id, severity, summary, step, test, run, source, target, note: "" };
}

export const MOVES = ["reproduce", "fix", "verify", "reject", "resume-review"] as const;
export type Move = typeof MOVES[number];

const COMES_AFTER: Readonly<Record<Move, ReadonlyArray<FindingStep["step"]>>> = {
  "reproduce": ["proposed", "confirmed", "fixed", "resumed"],
  "fix": ["confirmed"],
  "verify": ["fixed", "resumed"],
  "resume-review": ["fixed"],
  "reject": ["proposed", "confirmed", "fixed", "resumed"],
};

/** The step that a move would take, or why it cannot. `run` is the evidence that the caller named, if any. */
export function nextStepOf(
  task: OpenTask,
  proof: Proof,
  finding: Finding,
  move: Move,
  note: string,
  run: Run | undefined,
): FindingStep | Refused {
  const soFar = { ...stepSoFar(task, finding), note };
  const { finding: id, test } = soFar;
  if (!COMES_AFTER[move].includes(soFar.step)) {
    const settled = isSettled(findingHistories(task.records).get(id));
    return refuse(
      "finding-step",
      `${id} is ${soFar.step}`,
      settled ? "Add a new finding if it is back." : findingFix(task, finding),
    );
  }
  if (move === "reject") return { ...soFar, step: "rejected" };
  if (move === "resume-review") {
    const earlier = task.blockingFindings.find(({ provenTo }) => provenTo === "proposed" || provenTo === "confirmed");
    return earlier
      ? refuse("finding-step", `${earlier.id} is not fixed yet`, findingFix(task, earlier))
      : { ...soFar, step: "resumed" };
  }
  if (move === "reproduce") {
    const red = redTests(task.records).findLast((one) =>
      run ? one.run === run && (run.finding ?? id) === id : one.run.finding === id
    );
    return red
      ? { ...soFar, step: "confirmed", test: red.test, run: red.run.id }
      : refuse("red-missing", `No RED run shows a test failing for ${id}`, phaseCommand(task, "red", id));
  }
  const coverage = coverageOf(task, proof);
  const confirmed = findingHistories(task.records).get(id)?.findLast(({ step }) => step === "confirmed");
  const red = countedRuns(task.records).find((one) => one.id === confirmed?.run);
  if (red === undefined || test === null) {
    return refuse("red-missing", `The RED run of ${id} was dismissed`, findingFix(task, { id, provenTo: "proposed" }));
  }
  const green = greenAfter(red, test, coverage);
  if (green === undefined || (run !== undefined && !isGreen(new Map([[test, run]]), test))) {
    const message = `${test} has no fresh pass, on changed code, since it failed${
      reportWanted(red, coverage.get(test))
    }`;
    return refuse("green-missing", message, phaseCommand(task, "green", id));
  }
  if (move === "fix") return { ...soFar, step: "fixed", run: green.id };
  const open = traceOf(task, proof).filter(({ binding, verified }) => binding && !verified).map((row) => row.id);
  return open.length === 0 ? { ...soFar, step: "closed", run: green.id } : refuse(
    "requirement-unverified",
    `The fix may have broken these, which have no fresh pass: ${named(open)}`,
    coverCommand(task),
  );
}

const MOVE_FROM: Readonly<Record<string, Move>> = {
  proposed: "reproduce",
  confirmed: "fix",
  fixed: "verify",
  resumed: "verify",
};

/** What to run for the first blocking finding that a test must close. While it is open, other runs would be in vain. */
export function stepTowardsProof(task: OpenTask, proof: Proof): string | undefined {
  for (const finding of task.blockingFindings) {
    const move = MOVE_FROM[finding.provenTo ?? ""];
    if (move === undefined) continue;
    const step = nextStepOf(task, proof, finding, move, "", undefined);
    return step instanceof Refused ? step.hint : commandOnActive(task, `finding ${move}`, shellWord(finding.id));
  }
}
