// The validators that judge one task from its facts.
import { contractTampered } from "../risk/tampering.ts";
import { unendorsed } from "../signing/endorsement.ts";
import { FILE, FILES_BY_BUDGET, type Flaw } from "../tasks/files.ts";
import { DISPOSITIONS } from "../tasks/findings.ts";
import * as rules from "../tasks/materials.ts";
import { ACTORS, contradictionIn, EVIDENCE_STATUSES, PHASE_KINDS, PHASE_STATES } from "../tasks/phases.ts";
import { TASK_CONTRACT } from "../tasks/plan.ts";
import { pathIn, presetUseOf, type Task } from "../tasks/task.ts";
import type { Level, Problem } from "./diagnostic.ts";
import type { PresetUse } from "../presets/bundle.ts";
import { type Ordered, orderedOf } from "../teams/ordered.ts";

/** Collects one task's problems. */
class Report {
  readonly problems: Array<Problem> = [];

  constructor(readonly task: Task) {}

  flaws(level: Level, flaws: ReadonlyArray<Flaw>): void {
    for (const { code, file, line, message, fix } of flaws) this.add(level, code, file, line, message, fix);
  }

  add(level: Level, code: string, file: string, line: number, message: string, fix: string): void {
    this.problems.push({ code, level, file: pathIn(this.task, file), line, message, fix });
  }
}

type Validator = (task: Task, report: Report) => void;

const readability: Validator = (task, report) => {
  report.flaws("failure", [...task.facts.unreadable, ...rules.invalidTombstone(task)]);
  report.flaws("contract", rules.invalidState(task));
  const { plan, progress, files } = task.facts;
  if (plan.generated && progress.state.source === "missing" && files.includes(FILE.progress)) {
    const fix = "Restore the file from Git, or write the state under a Current Status heading.";
    report.add("contract", "missing-task-state", FILE.progress, 0, "The file names no state", fix);
  }
};

const reviewSchema: Validator = (task, report) => {
  const { review } = task.facts;
  if (task.archived || !task.facts.files.includes(FILE.review)) return;
  const add = (level: Level, code: string, line: number, message: string, fix: string): void =>
    report.add(level, code, FILE.review, line, message, fix);

  for (const section of review.missingSections) {
    add("contract", "review-section-missing", 0, `The review has no ${section} section`, "Add that section.");
  }
  if (review.evidence === null ? task.submitted : review.evidence.ids.length === 0) {
    const fix = "Add a row to its Evidence ID table. task-review does that when it submits the task.";
    add("strict-only", "review-evidence-missing", review.evidence?.line ?? 0, "The review lists no evidence", fix);
  }
  for (const lacks of review.verifierLacks) {
    add(
      "contract",
      "verifier-incomplete",
      0,
      `A verifier's review needs "${lacks}"`,
      "Add it from the verifier's report.",
    );
  }
  for (const { line, message } of review.irregular) {
    const fix = `Use Severity P0 to P3; Open and Blocks Release yes or no; Disposition ${DISPOSITIONS.join(", ")}.`;
    add("contract", "finding-format", line, message, fix);
  }
  const grave = task.blockingFindings.filter(({ severity }) => severity !== "P2");
  report.flaws("contract", rules.openFindings({ ...task, blockingFindings: grave }));
  for (const { id, disposition, followUp, cites, line } of review.findings) {
    if ((disposition === "accepted-risk" || disposition === "deferred") && /^(?:none|$)|无$/i.test(followUp)) {
      const fix = "Say under Follow-up who takes it on, or where.";
      add("contract", "finding-follow-up-missing", line, `Finding ${id} is ${disposition} with no follow-up`, fix);
    }
    for (const cited of cites.filter((cited) => !review.evidence?.ids.includes(cited))) {
      const fix = "Add that row to the Evidence ID table, or cite one that is there.";
      add("strict-only", "finding-evidence-unknown", line, `Finding ${id} cites ${cited}, which is not listed`, fix);
    }
  }
};

const PHASE_VALUES = [
  ["kind", "Kind", PHASE_KINDS],
  ["actor", "Actor", ACTORS],
  ["state", "State", PHASE_STATES],
  ["evidenceStatus", "Evidence Status", EVIDENCE_STATUSES],
] as const;

const visualMap: Validator = (task, report) => {
  const { map } = task.facts;
  if (map.file === null) return;
  const add = (level: Level, code: string, line: number, message: string, fix: string): void =>
    report.add(level, code, map.file ?? FILE.map, line, message, fix);

  for (const column of map.missingColumns) {
    add("failure", "phase-column-missing", map.line, `The phase table has no ${column} column`, "Add that column.");
  }
  for (const line of map.overlongRows) {
    add(
      "failure",
      "phase-row-overlong",
      line,
      "The row has more cells than columns",
      "Write a | inside a cell as \\|.",
    );
  }
  for (const phase of map.phases) {
    for (const [key, column, known] of PHASE_VALUES) {
      if (known.some((value) => value === phase[key])) continue;
      const message = `Phase ${phase.id} says "${phase[key]}" under ${column}`;
      add("failure", "phase-value-invalid", phase.line, message, `${column} is one of ${known.join(", ")}.`);
    }
    const contradiction = contradictionIn(phase);
    if (contradiction !== undefined) {
      const fix = "Set it with: harness task-phase <task> <phase> --state <state>";
      add("failure", "phase-completion-invalid", phase.line, `Phase ${phase.id}: ${contradiction}`, fix);
    }
  }
  if (map.file !== FILE.map) {
    if (map.file === FILE.roadmap || map.phases.length > 0) {
      add("warning", "visual-map-legacy", map.line, `The phases are not in ${FILE.map}`, "Move the phase table there.");
    }
    return;
  }
  if (!map.hasContract) {
    add(
      "failure",
      "visual-map-contract-missing",
      0,
      "The map has no version",
      'Add the line "Visual Map Contract: v1.0".',
    );
  }
  if (map.phases.length === 0) add("warning", "visual-map-empty", 0, "The map has no phases", "Add a Phase ID table.");
  if (task.budget !== "simple") report.flaws("failure", rules.noWorkPhase(task));
};

const planContract: Validator = (task, report) => {
  const { plan, audit } = task.facts;
  if (!plan.generated) {
    const fix = `Add the line "Task Contract: ${TASK_CONTRACT}" once the task has its budget's files.`;
    report.add("adoption", "task-contract-missing", FILE.plan, 0, "The plan names no task contract", fix);
  }
  report.flaws(plan.provenanceRequired ? "failure" : "strict-only", rules.missingAudit(task));
  report.flaws("failure", [...audit?.flaws ?? [], ...rules.budgetLowered(task), ...contractTampered(task)]);
  const required = FILES_BY_BUDGET[task.budget]
    .filter((file) => file !== FILE.walkthrough && (file !== FILE.index || plan.indexRequired));
  report.flaws(plan.generated ? "failure" : "contract", rules.lacking(task, required));
  if (task.reviewStage) report.flaws(task.confirmation === null ? "contract" : "failure", rules.templateText(task));
};

const subagentAuthorization: Validator = (task, report) => {
  if (!task.archived) report.flaws("contract", task.facts.delegation);
};

const completionConsistency: Validator = (task, report) => {
  report.flaws("failure", rules.missingClosingRecord(task));
  if (task.state !== "done") return;
  const left = [...rules.unfinishedPhases(task), ...rules.noWorkPhase(task)];
  const level = task.closeoutStatus === "closed" ? "failure" : "warning";
  report.flaws(level, left.map((flaw) => ({ ...flaw, message: `The task says done. ${flaw.message}` })));
};

const confirmationAudit: Validator = (task, report) => {
  const { confirmation } = task;
  const dropped = task.facts.plan.tombstone !== null;
  const unsigned = dropped && task.closeoutStatus !== "closed" ? [] : unendorsed(task);
  report.flaws("failure", unsigned);
  if (confirmation === null || dropped || unsigned.length > 0) return;
  const fix = "Have a person confirm it again, with: harness review-confirm <task>";
  report.flaws("warning", rules.unconfirmed(task).map((flaw) => ({ ...flaw, fix })));
  for (const file of task.confirmed ? confirmation.verdict?.changed ?? [] : []) {
    const fix = "If the change matters, return the task to work with: harness task-reopen <task>";
    report.add("warning", "changed-after-confirmation", file, 0, "This changed after the task was confirmed", fix);
  }
};

const VALIDATORS = [
  readability,
  reviewSchema,
  visualMap,
  planContract,
  subagentAuthorization,
  completionConsistency,
  confirmationAudit,
];

export function checkTask(task: Task): Array<Problem> {
  const report = new Report(task);
  for (const validate of VALIDATORS) validate(task, report);
  // What seems to be missing from a file that could not be read is not worth saying.
  const unread = task.facts.unreadable.filter(({ code }) => code === "unreadable-file").map((f) =>
    pathIn(task, f.file)
  );
  return report.problems.filter(({ code, file }) => code === "unreadable-file" || !unread.includes(file));
}

/** A task's own problems, and what the validators that look beyond its folder need of it. */
export interface CheckedTask extends Pick<Task, "key">, Ordered {
  readonly problems: ReadonlyArray<Problem>;
  readonly presetUse: PresetUse | null;
}

export const checkedTask = (task: Task): CheckedTask => ({
  ...orderedOf(task),
  key: task.key,
  problems: checkTask(task),
  presetUse: presetUseOf(task) ?? null,
});

/** Tasks that another one's key would be mistaken for. */
export function checkDuplicateKeys(tasks: ReadonlyArray<Pick<Task, "key" | "folder">>): Array<Problem> {
  const first = new Map<string, string>();
  return tasks.flatMap((task): Array<Problem> => {
    const other = first.get(task.key);
    if (other === undefined) first.set(task.key, task.folder);
    return other === undefined ? [] : [{
      code: "duplicate-task-key",
      level: "warning",
      file: pathIn(task, FILE.plan),
      line: 0,
      message: `The task key ${task.key} is also that of ${other}`,
      fix: "Give one of the two another Task Key or folder name.",
    }];
  });
}
