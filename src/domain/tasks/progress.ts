import { escapeText, leadingToken, oneLine, unescapeText } from "../markdown/inline.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import { appendBlock, cellsFor, insertAfter, removeLine, type Splice } from "../markdown/splice.ts";
import { formatRow, formatTable, gridsWith } from "../markdown/tables.ts";
import { FILE, type Flaw } from "./files.ts";
import { commandFor } from "./location.ts";
import { readState, type StateFacts } from "./state.ts";

/** A `type:ROOT:path:summary` reference in the log. */
export interface EvidenceNote {
  readonly type: string;
  readonly path: string;
  readonly summary: string;
}

export interface ProgressFacts {
  readonly state: StateFacts;
  readonly evidence: ReadonlyArray<EvidenceNote>;
  readonly handoffPending: boolean;
  /** The latest time in the log, as written there; empty if there is none. */
  readonly lastLogged: string;
}

const EVIDENCE =
  /\b(command|diff|fixture|screenshot|review|report):((?:PUBLIC|PRIVATE|TARGET|EXTERNAL|URL):[^:\s|]+):/g;
export const LOG_TIME = /^(?:\||#{3,})\s*\\?\[?(\d{4}-\d\d-\d\d \d\d:\d\d)/;
export const HANDOFF_PENDING = "pending-coordinator-pass";

export function evidenceNotes(text: string): Array<EvidenceNote> {
  return text.replace(/ <!-- [0-9a-f]+ -->$/, "").split(/(?<!\\)\|/).filter((cell) => cell.includes(":")).flatMap(
    (cell) => {
      const found = [...cell.matchAll(EVIDENCE)];
      return found.map((match, index) => ({
        type: match[1] ?? "",
        path: unescapeText(match[2] ?? ""),
        summary: unescapeText(cell.slice(match.index + match[0].length, found[index + 1]?.index).trim()),
      }));
    },
  );
}

/** The lines whose chosen value says that a worker waits for the coordinator. */
export const pendingHandoffs = ({ text, lines }: Outline): Array<Line> =>
  !/pending-coordinator-pass/i.test(text)
    ? []
    : lines.filter(({ kind, text }) =>
      kind === "text" && /pending/i.test(text) && leadingToken(text.replace(/^[^:：]*[:：]/, "")) === HANDOFF_PENDING
    );

export function readProgress(outline: Outline, full: boolean): ProgressFacts {
  let lastLogged = "";
  for (const line of outline.lines) {
    const time = line.kind === "text" ? undefined : LOG_TIME.exec(line.text)?.[1];
    if (time !== undefined && time > lastLogged) lastLogged = time;
  }
  return {
    state: readState(outline),
    evidence: !full
      ? []
      : outline.lines.filter(({ text }) => /:[A-Z]{3,8}:/.test(text)).flatMap(({ text }) => evidenceNotes(text)),
    handoffPending: pendingHandoffs(outline).length > 0,
    lastLogged,
  };
}

/** If one branch reopens a task while another reopens and closes it, only the first has changed the state's line. */
export function besideClosing(progress: ProgressFacts): ProgressFacts {
  const { value, rivals, source } = progress.state;
  if (value === "done" || value === "unknown" || rivals !== undefined || source !== "explicit") return progress;
  return { ...progress, state: { ...progress.state, value: "blocked", rivals: ["done", value] } };
}

export const stateConflict = ({ state: { rivals, line } }: ProgressFacts, folder: string): Array<Flaw> =>
  rivals === undefined ? [] : [{
    code: "state-conflict",
    file: FILE.progress,
    line,
    message: `A merge left different states: ${rivals.join(" and ")}`,
    fix: commandFor({ id: folder }, "task-resolve", `--state ${rivals[0]}  # or ${rivals.slice(1).join(", or ")}`),
  }];

export const LOG_TITLES = ["log", "进度记录"];

export interface LogEntry {
  /** Something that no other entry has. */
  readonly mark: string;
  readonly time: string;
  readonly actor: string;
  readonly event: string;
  readonly message: string | undefined;
  readonly evidence: string | undefined;
  readonly last: boolean;
}

/** Text whose only markup is underscores is set as code, so that a search for `__init__.py` still finds it. */
function logText(text: string): string {
  const escaped = escapeText(text);
  return escaped.includes("\\_") && escaped.replaceAll("\\_", "_") === oneLine(text) ? `\`${oneLine(text)}\`` : escaped;
}

/** Whether a line is a template's sample log entry. */
export const isSampleEntry = ({ text }: Line): boolean => /^(?:\||#{3,})\s*\[?YYYY-MM-DD HH:MM/.test(text);

function prependRow(outline: Outline, entry: LogEntry): Array<Splice> {
  const values = {
    Time: entry.time,
    Actor: escapeText(entry.actor),
    Action: entry.message ? `${entry.event}: ${logText(entry.message)}` : entry.event,
    Evidence: escapeText(entry.evidence ?? "") || "n/a",
    Next: entry.last ? "done" : "continue",
  };
  const table = formatTable(Object.keys(values), [Object.values(values)]);
  const section = findSection(outline, ["log"]);
  if (section === undefined) return [appendBlock(outline, `## Log\n\n${table}`)];
  const [grid] = gridsWith(section.tables, ["time"], ["action"], ["evidence"]);
  if (grid === undefined) {
    return [insertAfter(outline.lines[section.heading.next - 1] ?? section.heading.line, `\n${table}\n`)];
  }
  const cells = cellsFor(grid, Object.entries(values).map(([name, value]) => [[name.toLowerCase()], value]));
  return [
    insertAfter(grid.table.delimiter ?? grid.table.header, formatRow(cells)),
    ...grid.table.rows.filter(isSampleEntry).map((line) => removeLine(outline, line)),
  ];
}

/**
 * Chinese logs are a list of entries, the newest last. A union merge keeps only once the lines that two branches' entries
 * start or end with, and any run of more than three between. With a mark on its first and last line, an entry has none.
 */
function appendEntry(outline: Outline, entry: LogEntry): Array<Splice> {
  const text = [
    `### [${entry.time}] - ${entry.event} <!-- ${entry.mark} -->`,
    "",
    `- 做了什么：${logText(entry.message || entry.event)}`,
    `- 下一步：${entry.last ? "完成" : "继续执行"}`,
    `- 证据：${escapeText(entry.evidence ?? "") || "n/a"} <!-- ${entry.mark} -->`,
  ].join("\n");
  return [appendBlock(outline, text)];
}

export const writeLogEntry = (outline: Outline, entry: LogEntry): Array<Splice> =>
  findSection(outline, ["log"]) === undefined && findSection(outline, ["进度记录"]) !== undefined
    ? appendEntry(outline, entry)
    : prependRow(outline, entry);
