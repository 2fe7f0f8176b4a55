// A task's state in progress.md: read and written at one and the same place.
import { leadingToken, plain } from "../markdown/inline.ts";
import type { Heading, Line, Outline } from "../markdown/outline.ts";
import { appendBlock, insertAfter, type Splice } from "../markdown/splice.ts";
import { gridsWith } from "../markdown/tables.ts";

export const STATES = ["not_started", "planned", "in_progress", "review", "blocked", "done"] as const;
export type State = typeof STATES[number];

export const isUnbegun = (state: State | "unknown"): boolean => state === "planned" || state === "not_started";

export interface StateFacts {
  readonly value: State | "unknown";
  readonly source: "explicit" | "legacy-table" | "invalid" | "missing";
  readonly raw: string;
  readonly line: number;
  /** The different states that a merge left, the furthest along first. The task is blocked until one is chosen. */
  readonly rivals?: ReadonlyArray<State>;
}

/** The Chinese label first, then other spellings as tokens. */
const SPELLINGS: Readonly<Record<State, readonly [string, ...Array<string>]>> = {
  not_started: ["未开始", "not-started"],
  planned: ["计划中", "planned", "pending", "todo"],
  in_progress: ["进行中", "in-progress", "inprogress", "doing", "active", "working", "wip"],
  review: ["审查中", "review", "in-review", "reviewing"],
  blocked: ["已阻塞", "blocked", "阻塞"],
  done: ["已完成", "done", "complete", "completed", "finished", "closed", "完成"],
};

export function stateOf(markdown: string): State | undefined {
  const value = leadingToken(markdown);
  return STATES.find((state) => SPELLINGS[state].includes(value));
}

const blanked = (text: string): string => " ".repeat(text.length);

/** A value with spaces for its comments and earlier states, as in `~~planned~~ doing` and `planned → doing`. */
function withoutPast(written: string): string {
  const current = written.replace(/<!--.{0,1000}?-->|~~[^~]*~~/g, blanked);
  const steps = /^[^(（]*(?:→|[-=]>)/.exec(current)?.[0] ?? "";
  const last = current.slice(steps.length);
  return steps !== "" && stateOf(last) !== undefined ? blanked(steps) + last : current;
}

/** A number or a symbol may come before it. */
const STATE_TITLE =
  /^[^a-z\u4e00-\u9fff]{0,8}(?:current\s+status|status|当前状态|状态)\s*(?:[(（][^)）]*[)）]\s*)?(?:[:：]|[-–—]\s|$)/i;

/** A line of YAML front matter looks like an underlined heading when it is the last one. */
const endOfFrontMatter = (text: string): number =>
  /^\uFEFF?---\r?\n(?:[\w-]+:.*\r?\n(?:[ -] .*\r?\n){0,100}){1,100}---/.exec(text)?.[0].length ?? 0;

interface StatePlace {
  readonly heading: Heading;
  /** The line that holds the value, and the offset in it at which the value starts. */
  readonly line: Line | undefined;
  readonly from: number;
}

/** After a dash there must be a state, since `Status - notes` is some other section. */
function namesState(title: string): boolean {
  const label = STATE_TITLE.exec(title)?.[0];
  return label !== undefined && (!/[-–—]\s$/.test(label) || stateOf(title.slice(label.length)) !== undefined);
}

/** The heading that the state is under, then any that a merge made of the same one. */
function stateHeadings(outline: Outline): Array<Heading> {
  const body = endOfFrontMatter(outline.text);
  const titled = outline.headings
    .filter(({ level, title, line }) => level > 1 && line.start >= body && namesState(plain(title)));
  const [first, ...others] = titled.filter(({ level }) => level === 2);
  if (first === undefined) return titled.slice(0, 1);
  const labelOf = ({ title }: Heading) => STATE_TITLE.exec(plain(title))?.[0];
  return [first, ...others.filter((other) => labelOf(other) === labelOf(first))];
}

function placeUnder(outline: Outline, heading: Heading | undefined): StatePlace | undefined {
  if (heading === undefined) return undefined;
  if (plain(heading.title).replace(STATE_TITLE, "") !== "") {
    return { heading, line: heading.line, from: heading.line.text.search(/[:：]|[-–—]\s/) + 1 };
  }
  const line = outline.lines[heading.next];
  if (line?.kind !== "text") return { heading, line: undefined, from: 0 };
  return { heading, line, from: /^[-*+\s_]*(?:status|state|状态)[*_]*\s*[:：]/i.exec(line.text)?.[0].length ?? 0 };
}

export interface WrittenState {
  readonly value: State;
  readonly line: Line;
  /** The heading, if this is the first value below it. */
  readonly heading?: Line;
}

/** A state alone or with a note in brackets. A sentence that starts with one, such as `Done: the parser`, is not. */
const isBareState = (text: string): boolean =>
  /^\P{L}*\p{L}(?:[_\\ -]*\p{L})*[^\p{L}:：(（]*(?:[(（].*)?$/su.test(text);

function statesUnder(outline: Outline, heading: Heading): Array<WrittenState> {
  const { line, from = 0 } = placeUnder(outline, heading) ?? {};
  const valueIn = ({ text }: Line) => stateOf(withoutPast(text.slice(from)));
  const value = line && valueIn(line);
  if (line === undefined || value === undefined) return [];
  const found: Array<WrittenState> = [{ value, line, heading: heading.line }];
  const around = ({ text }: Line): string => text.slice(0, from) + text.slice(from).replace(valueRun(), "");
  for (let count = 1; line !== heading.line; count++) {
    const next = outline.lines[heading.next + count];
    const value = next?.kind === "text" && next.number === line.number + count ? valueIn(next) : undefined;
    if (next === undefined || value === undefined) break;
    if (around(next) !== around(line) && !(from === 0 && isBareState(next.text))) break;
    found.push({ value, line: next });
  }
  return found;
}

/** The state, and then each that a union merge left beside it: on the next line, or under the same heading again. */
export function statesIn(outline: Outline, headings = stateHeadings(outline)): Array<WrittenState> {
  const found = headings.map((heading) => statesUnder(outline, heading));
  return found[0]?.length ? found.flat() : [];
}

/** In the order in which they classify a cell and then decide for the table. */
const TABLE_WORDS: ReadonlyArray<readonly [State, RegExp]> = [
  ["blocked", /block|阻塞/],
  ["in_progress", /in[-_ ]?progress|doing|active|working|进行中|当前/],
  ["review", /review|审查|审核|验证中/],
  ["planned", /incomplete|not[-_ ](?:done|complete)|未完成/],
  ["done", /done|complete|merged|closed|完成/],
  ["planned", /pending|planned|todo|未开始|计划|not[-_ ]?started/],
];

/** Older tasks have no one state, but a table of steps with a status each. */
function stateFromTable(outline: Outline): StateFacts {
  const column = ["status", "状态"];
  const [grid] = gridsWith(outline.tables, column);
  const found = new Set(
    grid?.rows().map((row) => TABLE_WORDS.find(([, words]) => words.test(row.get(column).toLowerCase()))?.[0]),
  );
  const value = (["blocked", "in_progress", "review", "planned", "done"] as const).find((state) => found.has(state));
  return value === undefined
    ? { value: "unknown", source: "missing", raw: "", line: 0 }
    : { value, source: "legacy-table", raw: value, line: grid?.table.header.number ?? 0 };
}

export function readState(outline: Outline): StateFacts {
  const headings = stateHeadings(outline);
  const [first, ...others] = statesIn(outline, headings);
  const rival = others.find(({ value }) => value !== first?.value);
  if (rival !== undefined) {
    const rivals = STATES.filter((state) => [first, ...others].some((one) => one?.value === state)).reverse();
    return { value: "blocked", source: "explicit", raw: rivals.join(" / "), line: rival.line.number, rivals };
  }
  const place = placeUnder(outline, headings[0]);
  if (place?.line === undefined) return stateFromTable(outline);
  const written = place.line.text.slice(place.from);
  const value = stateOf(withoutPast(written));
  if (value === undefined && /^[-*+]\s|\|/.test(written)) return stateFromTable(outline);
  return {
    value: value ?? "unknown",
    source: value ? "explicit" : "invalid",
    raw: plain(written),
    line: place.line.number,
  };
}

const valueRun = (): RegExp => /[\p{L}\p{N}]+(?:(?:\s+|\\?[_-])[\p{L}\p{N}]+)*/u;

/** Sets the state, in the language of its heading. Emphasis and a note around the old value stay. */
export function writeState(outline: Outline, state: State): Splice {
  const place = placeUnder(outline, stateHeadings(outline)[0]);
  if (place === undefined) return appendBlock(outline, `## Current Status\n\n${state}`);
  const { heading, line, from } = place;
  const label = heading.title.includes("状态") ? SPELLINGS[state][0] : state;
  const written = line?.text.slice(from) ?? "";
  const current = withoutPast(written);
  const old = stateOf(current) && valueRun().exec(current.replace(/<\/?[a-z]+>|&\w+;/g, blanked));
  if (line !== undefined && old) {
    const start = line.start + from + old.index;
    return { start, end: start + old[0].length, text: label };
  }
  if (line === heading.line) return { start: line.start + from, end: line.end, text: ` ${label}\n\n${written.trim()}` };
  return insertAfter(outline.lines[heading.next - 1] ?? heading.line, `\n${label}\n`);
}
