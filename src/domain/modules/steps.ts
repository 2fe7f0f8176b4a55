// The step table of a module's plan: a `T-` row for each of its tasks, and the steps that people wrote.
import { escapeText, leadingToken, plain } from "../markdown/inline.ts";
import { keepRows } from "../markdown/kept_rows.ts";
import { type Outline, readOutline } from "../markdown/outline.ts";
import { apartFrom, currentRows, type Versions } from "../markdown/repeats.ts";
import { type CellValues, editOutline, setCells } from "../markdown/splice.ts";
import { type Grid, gridsWith, type Row } from "../markdown/tables.ts";
import { parentOf } from "../project/paths.ts";
import { FILE } from "../tasks/files.ts";
import { slugOf, undated } from "../tasks/location.ts";
import { stateOf } from "../tasks/state.ts";
import { pathIn, type Task } from "../tasks/task.ts";
import type { ModuleStatus } from "./module.ts";

export const STEP_STATES = ["planned", "in-progress", "done", "blocked", "superseded"] as const;
export type StepState = typeof STEP_STATES[number];

export interface Step {
  readonly id: string;
  readonly name: string;
  /** `unknown` for a status that cannot be read, which never counts as finished. */
  readonly state: StepState | "review" | "unknown";
  /** For a row that follows a task: the name of the task's folder. */
  readonly task: string | undefined;
  readonly line: number;
}

const ID = ["step id", "步骤 id", "步骤id"];
const NAME = ["name", "名称"];
const STATUS = ["status", "状态"];
const DEPENDS_ON = ["depends on", "依赖"];
const PLAN = ["task plan", "任务计划"];

export const stepGrids = ({ tables }: Outline): Array<Grid> => gridsWith(tables, ID, STATUS);

/** What a task's row says for each state. */
const TASK_WORDS = {
  "planned": "reserved",
  "in-progress": "active",
  "review": "handoff",
  "done": "merged",
  "blocked": "blocked",
  "superseded": "superseded",
} as const;

const STEP_STATE_OF = {
  not_started: "planned",
  planned: "planned",
  unknown: "planned",
  in_progress: "in-progress",
  review: "review",
  blocked: "blocked",
  done: "done",
} as const;

function stepStateOf(written: string): Step["state"] {
  const word = leadingToken(written);
  const state = stateOf(written);
  if (state !== undefined) return STEP_STATE_OF[state];
  if (["cancelled", "canceled", "skipped", "已取消", "已取代"].includes(word)) return "superseded";
  return [...STEP_STATES, "review" as const].find((known) => TASK_WORDS[known] === word) ?? "unknown";
}

const idIn = (row: Row): string => plain(row.get(ID));

/** A row follows a task if it has a `T-` id and names a plan below the module's key, wherever that was moved to. */
function taskIn(row: Row, key: string): string | undefined {
  const plan = row.get(PLAN).replaceAll("\\|", "|");
  if (!/^T-/i.test(idIn(row)) || !plan.includes(`/${key}/`)) return undefined;
  return plan.slice(0, Math.max(plan.lastIndexOf(`/${FILE.plan}`), 0)).split("/").at(-1) || undefined;
}

const PROGRESS: ReadonlyArray<Step["state"]> = ["planned", "in-progress", "blocked", "review", "done", "superseded"];

const statusWord = (task: Task): string =>
  TASK_WORDS[task.facts.plan.tombstone && task.state !== "done" ? "superseded" : STEP_STATE_OF[task.state]];

/** Rows that differ only in status. The one that agrees with its task stands, or else the one further along. */
export const stepVersions = (key: string, taskAt?: (folder: string) => Task | undefined): Versions => ({
  keyOf: (row) =>
    taskIn(row, key) === undefined
      ? apartFrom(row, STATUS)
      : `${taskIn(row, key)} ${apartFrom(row, STATUS, NAME, PLAN)}`,
  worth: (row) => {
    const task = taskAt?.(parentOf(row.get(PLAN)));
    const agrees = task !== undefined && statusWord(task) === row.get(STATUS);
    return agrees ? PROGRESS.length : PROGRESS.indexOf(stepStateOf(row.get(STATUS)));
  },
});

export const readSteps = (text: string | undefined, key: string): Array<Step> =>
  currentRows(stepGrids(readOutline(text ?? "")).flatMap((grid) => grid.rows()), stepVersions(key)).map((row) => ({
    id: idIn(row),
    name: plain(row.get(NAME)),
    state: stepStateOf(row.get(STATUS)),
    task: taskIn(row, key),
    line: row.line.number,
  }));

/** Statuses that a person chose, and that no step changes. */
const HELD = ["paused", "cancelled", "integrating"];

/** A module's status follows from all its steps. The `declared` one stands while it is held, or no step has begun. */
export function statusFromSteps(declared: string, steps: ReadonlyArray<Step>): string {
  const states = steps.map(({ state }) => state).filter((state) => state !== "superseded");
  const finished = states.length > 0 && states.every((state) => state === "done");
  if (HELD.includes(declared) && !(declared === "integrating" && finished)) return declared;
  const rules: ReadonlyArray<readonly [boolean, ModuleStatus]> = [
    [finished, "completed"],
    [states.includes("blocked"), "blocked"],
    [states.includes("in-progress"), "in-progress"],
    [states.includes("review"), "ready-for-sync"],
    [states.includes("done"), "in-progress"],
  ];
  return rules.find(([holds]) => holds)?.[1] ?? declared;
}

/** The same after a step was set by hand: work on a step ends a hold, and an undone step takes the status back. */
export function statusAfterStep(declared: string, state: StepState, steps: ReadonlyArray<Step>): string {
  if (steps.every((step) => step.state === "superseded")) return "cancelled";
  return statusFromSteps(HELD.includes(declared) && state !== "in-progress" ? declared : "planned", steps);
}

const taskCells = (task: Task): CellValues => [
  [NAME, escapeText(task.title)],
  [STATUS, statusWord(task)],
  [PLAN, pathIn(task, FILE.plan).replaceAll("|", "\\|")],
];

/** Takes an id that no row has yet: two tasks may differ only in their dates, or past the length of an id. */
function takeId({ shortId }: Task, taken: Set<string>): string {
  const stem = `T-${slugOf(undated(shortId), 48).toUpperCase() || "TASK"}`;
  let id = stem;
  for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
  taken.add(id);
  return id;
}

/** Gives each task one row, and removes the rows of those that are `gone`. Dependencies are left to people. */
export function withTaskSteps(
  text: string,
  key: string,
  tasks: ReadonlyArray<Task>,
  gone: (shortId: string) => boolean,
  blank: string,
): string {
  const steps = readSteps(text, key);
  const taken = new Set(steps.map(({ id }) => id.toUpperCase()));
  const listed = new Set(steps.map(({ task }) => task));
  return keepRows(text, {
    blank,
    grids: stepGrids,
    keyOf: (line, grid) => taskIn(grid.row(line), key),
    rows: tasks.map((task) => ({
      keys: [task.shortId],
      cells: listed.has(task.shortId)
        ? taskCells(task)
        : [[ID, takeId(task, taken)], ...taskCells(task), [DEPENDS_ON, "none"]],
    })),
    stamp: [],
    drops: gone,
  });
}

export const withStepState = (text: string, id: string, state: StepState): string =>
  editOutline(
    text,
    (outline) =>
      stepGrids(outline).flatMap((grid) =>
        grid.rows().filter((row) => idIn(row) === id).map(({ line }) => setCells(grid, line, [[STATUS, state]]))
      ),
  );
