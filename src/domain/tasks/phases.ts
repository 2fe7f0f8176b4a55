import { leadingToken, listOf, plain, remembering, unescapeText } from "../markdown/inline.ts";
import type { Outline } from "../markdown/outline.ts";
import { type CellValues, setCells, type Splice } from "../markdown/splice.ts";
import { type Grid, gridsWith, type Row } from "../markdown/tables.ts";

export const PHASE_STATES = ["planned", "in_progress", "review", "blocked", "done", "skipped"] as const;
export const EVIDENCE_STATUSES = ["missing", "partial", "present", "waived"] as const;
export const PHASE_KINDS = ["init", "execution", "gate"] as const;
export const ACTORS = ["agent", "human", "coordinator"] as const;

/** What a phase says to its reader. No check depends on it. */
export interface PhaseText {
  readonly dependsOn: ReadonlyArray<string>;
  readonly output: string;
  readonly requiredEvidence: ReadonlyArray<string>;
  readonly exitCommand: string;
  readonly blockingRisk: string;
  readonly owner: string;
}

/** `kind`, `state`, `actor` and `evidenceStatus` hold what was written when that is no known value. */
export interface Phase extends Partial<PhaseText> {
  readonly id: string;
  readonly kind: string;
  readonly state: string;
  readonly completion: number;
  readonly actor: string;
  readonly evidenceStatus: string;
  readonly line: number;
}

export interface PhaseTable {
  readonly line: number;
  readonly missingColumns: ReadonlyArray<string>;
  /** The lines of rows that have more cells than the header, so that their values are in doubt. */
  readonly overlongRows: ReadonlyArray<number>;
  readonly phases: ReadonlyArray<Phase>;
}

const COLUMN = {
  "Phase ID": ["phase id", "阶段 id"],
  "Kind": ["kind", "阶段类型", "类型"],
  "Depends On": ["depends on", "依赖"],
  "State": ["state", "状态"],
  "Completion": ["completion", "完成度"],
  "Output": ["output", "产出"],
  "Required Evidence": ["required evidence", "必要证据"],
  "Exit Command": ["exit command", "出口命令", "退出命令"],
  "Actor": ["actor", "执行者", "角色"],
  "Evidence Status": ["evidence status", "证据状态"],
  "Blocking Risk": ["blocking risk", "阻塞风险"],
  "Owner / Handoff": ["owner / handoff", "owner/handoff", "负责人 / 交接"],
};
const OPTIONAL_COLUMNS = ["Kind", "Exit Command", "Actor"];

const KIND_ALIASES = new Map([
  ["exec", "execution"],
  ["implementation", "execution"],
  ["prep", "init"],
  ["discussion", "init"],
  ["review", "gate"],
  ["closeout", "gate"],
]);

/** One of `known`, the first of them for an empty cell, or else what was written. */
function choice(cell: string, known: ReadonlyArray<string>, otherwise: string): string {
  if (known.includes(cell)) return cell;
  const value = leadingToken(cell).replaceAll("-", "_");
  return value === "" ? otherwise : known.includes(value) ? value : plain(cell);
}

const dependenciesOf = (cell: string): Array<string> =>
  plain(cell).replace(/\bn\/a\b/gi, "").split(/[,;+&/，、]|\b(?:and|AND)\b/).map((item) => item.trim())
    .filter((item) => !/^(?:none|na|[-—–]|无|same\b.*|)$/i.test(item));

const percentOf = remembering((cell) => parseInt(plain(cell).normalize("NFKC"), 10) || 0);

function barePhaseOf(row: Row): Phase {
  const kind = row.get(COLUMN.Kind);
  return {
    id: plain(row.get(COLUMN["Phase ID"])),
    kind: KIND_ALIASES.get(leadingToken(kind)) ?? choice(kind, PHASE_KINDS, "execution"),
    state: choice(row.get(COLUMN.State), PHASE_STATES, "planned"),
    completion: percentOf(row.get(COLUMN.Completion)),
    actor: choice(row.get(COLUMN.Actor), ACTORS, "agent"),
    evidenceStatus: choice(row.get(COLUMN["Evidence Status"]), EVIDENCE_STATUSES, "missing"),
    line: row.line.number,
  };
}

function phaseOf(row: Row): Phase & PhaseText {
  const { id, kind, state, completion, actor, evidenceStatus, line } = barePhaseOf(row);
  return {
    id,
    kind,
    dependsOn: dependenciesOf(row.get(COLUMN["Depends On"])),
    state,
    completion,
    output: unescapeText(row.get(COLUMN.Output)),
    requiredEvidence: listOf(row.get(COLUMN["Required Evidence"])),
    exitCommand: row.get(COLUMN["Exit Command"]),
    actor,
    evidenceStatus,
    blockingRisk: row.get(COLUMN["Blocking Risk"]),
    owner: row.get(COLUMN["Owner / Handoff"]),
    line,
  };
}

function phaseGrid(outline: Outline): Grid | undefined {
  const grids = gridsWith(outline.tables, COLUMN["Phase ID"]);
  return grids.find((grid) => grid.has(COLUMN.State)) ?? grids[0];
}

export function readPhases(outline: Outline, full: boolean): PhaseTable {
  const grid = phaseGrid(outline);
  if (grid === undefined) return { line: 0, missingColumns: [], overlongRows: [], phases: [] };
  const rows = grid.rows();
  return {
    line: grid.table.header.number,
    missingColumns: Object.entries(COLUMN)
      .filter(([name, column]) => !OPTIONAL_COLUMNS.includes(name) && !grid.has(column)).map(([name]) => name),
    overlongRows: rows.filter(({ cells }) => cells.slice(grid.columns.length).some(Boolean)).map((r) => r.line.number),
    phases: rows.map(full ? phaseOf : barePhaseOf),
  };
}

export const isWork = (phase: Phase): boolean => phase.kind === "execution" && phase.state !== "skipped";

/** Whether a phase is the gate that an agent passes by running `command`. */
export const isGateOf = (command: "task-review" | "task-complete") => (phase: Phase): boolean =>
  phase.kind === "gate" && phase.actor === "agent" &&
  (phase.exitCommand?.includes(command) === true ||
    (command === "task-review" && phase.output?.includes("Agent Review Submission") === true));

export const isHumanGate = ({ kind, actor }: Phase): boolean => kind === "gate" && actor === "human";

export const isFinished = (phase: Phase): boolean => phase.state === "done" && phase.completion === 100;

export const hasProgress = (phase: Phase): boolean =>
  phase.completion > 0 || ["in_progress", "review", "blocked", "done"].includes(phase.state) ||
  ["partial", "present", "waived"].includes(phase.evidenceStatus);

export function completionOf(phases: ReadonlyArray<Phase>): number {
  const work = phases.filter(isWork);
  return work.length === 0 ? 0 : Math.round(work.reduce((sum, phase) => sum + phase.completion, 0) / work.length);
}

export type PhaseValues = Partial<Pick<Phase, "state" | "completion" | "evidenceStatus">>;

export const FINISHED: PhaseValues = { state: "done", completion: 100, evidenceStatus: "present" };

/** Why a state and a completion cannot both be true, if they cannot. */
export function contradictionIn({ state, completion }: Pick<Phase, "state" | "completion">): string | undefined {
  if (completion < 0 || completion > 100) return `completion ${completion} is not from 0 to 100`;
  if (state === "done" && completion !== 100) return `it is done at ${completion}%, not 100%`;
  if (state === "planned" && completion !== 0) return `it is planned at ${completion}%, not 0%`;
}

/** Changes the first phase that `matches`, or the first `most`. */
export function writePhase(
  outline: Outline,
  matches: (phase: Phase) => boolean,
  values: PhaseValues,
  most = 1,
): Array<Splice> {
  const grid = phaseGrid(outline);
  if (grid === undefined) return [];
  const rows = grid.rows().values().filter((row) => matches(phaseOf(row))).take(most);
  const cells: CellValues = ([
    [COLUMN.State, values.state],
    [COLUMN.Completion, values.completion],
    [COLUMN["Evidence Status"], values.evidenceStatus],
  ] as const).flatMap(([column, value]) => value === undefined ? [] : [[column, String(value)] as const]);
  return rows.map(({ line }) => setCells(grid, line, cells)).toArray();
}
