// What a new session is told. Agents pay for every byte, so each line has a share of a fixed budget.
import { interleave, logEntries, type Moment } from "../dashboard/log.ts";
import type { Lesson } from "../lessons/relevant.ts";
import { oneLine } from "../markdown/inline.ts";
import { eventsOf } from "../records/records.ts";
import type { OpenTask } from "../tasks/task.ts";

/** With the reply around it, this stays under 1,500 bytes. */
const MOST_BYTES = 1400;
const SHARES = { id: 130, title: 80, plan: 300, step: 100, next: 240, lesson: 90 };
const [MOST_STEPS, MOST_LESSONS] = [3, 3];

export const NO_TASK =
  'harness: no task is active. Before you change code: harness start <name> --plan "what will change"\n' +
  "To take up a task that exists: harness next";

const encoder = new TextEncoder();

/** The size of a text inside a JSON string, where the marks that reorder text are spelled out too. */
const bytesOf = (text: string): number =>
  encoder.encode(JSON.stringify(text).replace(/\p{Bidi_Control}/gu, "\\u0000")).length - 2;

function clip(text: string, most: number): string {
  const line = oneLine(text.slice(0, most * 8));
  if (bytesOf(line) <= most) return line;
  const letters = [...line].slice(0, most);
  for (let size = bytesOf(`${letters.join("")}…`); size > most;) size -= bytesOf(letters.pop() ?? "");
  return `${letters.join("")}…`;
}

/** The log, runs, notes and decisions, the newest first. */
function stepsOf({ records }: OpenTask, progress: string): Array<Moment> {
  const recorded = [
    ...records.runs.map(({ at, mode, status, command }) => ({ at, kind: `${mode} ${status}`, text: command })),
    ...eventsOf(records, "note").filter(({ kind }) => kind !== "plan"),
    ...eventsOf(records, "decision").map(({ at, text }) => ({ at, kind: "decision", text })),
  ];
  const starts = eventsOf(records, "started").map(({ at }) => ({ at, kind: "task-start" }));
  return interleave(logEntries(progress), starts, recorded);
}

export interface Situation {
  readonly task: OpenTask;
  readonly plan: string;
  /** The text of the task's progress file. */
  readonly progress: string;
  readonly next: string | undefined;
  /** The most relevant first. */
  readonly lessons: ReadonlyArray<Lesson>;
}

export function briefing({ task, plan, progress, next, lessons }: Situation): string {
  const steps = stepsOf(task, progress).slice(0, MOST_STEPS).reverse()
    .map(({ kind, text }) => `- ${clip(text && text !== kind ? `${kind}: ${text}` : kind, SHARES.step)}`);
  const title = task.id.includes(task.title) ? "" : ` ${clip(task.title, SHARES.title)}`;
  const lines = [
    `harness: the active task is ${clip(task.id, SHARES.id)} (${task.state}, ${task.budget})${title}`,
    `Plan: ${clip(plan, SHARES.plan) || 'none yet. Record one: harness plan "…"'}`,
    ...steps.length > 0 ? ["Last steps:", ...steps] : [],
    // Part of a command would be worse than none.
    ...next === undefined ? [] : [`Next: ${bytesOf(next) <= SHARES.next ? oneLine(next) : "harness next"}`],
  ];
  for (const { title, file } of lessons.slice(0, MOST_LESSONS)) {
    const said = `Lesson: ${clip(title, SHARES.lesson)}`;
    const fitting = [`${said} (${oneLine(file)})`, said].find((line) =>
      bytesOf([...lines, line].join("\n")) <= MOST_BYTES
    );
    if (fitting !== undefined) lines.push(fitting);
  }
  return lines.join("\n");
}
