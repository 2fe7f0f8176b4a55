import { plain } from "../markdown/inline.ts";
import { readOutline } from "../markdown/outline.ts";
import { sectionAt } from "../markdown/sections.ts";
import { gridOf } from "../markdown/tables.ts";
import { LOG_TIME } from "../tasks/progress.ts";

export interface Moment {
  /** To the minute, for an entry of the log. */
  readonly at: string;
  readonly kind: string;
  readonly text: string;
}

/** The entries of a progress log in either of its forms, the newest first. */
export function logEntries(progress: string): Array<Moment> {
  const outline = readOutline(progress);
  const rows = outline.tables.flatMap((table) => gridOf(table).rows()).flatMap((row) => {
    const { line, cells } = row;
    const at = LOG_TIME.exec(line.text)?.[1];
    const said = plain(row.get(["action"]) || cells.slice(1).join(" · "));
    const [, kind = "task-log", text = said] = /^([a-z]+(?:-[a-z]+)+)(?:$|: )(.*)/.exec(said) ?? [];
    return at === undefined ? [] : [{ at, kind, text }];
  });
  const sections = outline.headings.flatMap(({ line, title }, index) => {
    const at = LOG_TIME.exec(line.text)?.[1];
    const text = plain(sectionAt(outline, index)?.lines[0]?.text.replace(/^[-*][^:：]*[:：]/, "") ?? "");
    return at === undefined ? [] : [{ at, kind: plain(title.replace(/^.*?\d\d:\d\d\S*[\s-]*/, "")), text }];
  });
  return [...rows, ...sections.reverse()];
}

/** A time of the log has no zone, and is in UTC. */
export const timeOf = (at: string): number => Date.parse(at.replace(/ (\d\d:\d\d)$/, "T$1Z"));

/** The log and what was recorded as one list, the newest first. `steps` place entries within their minute. */
export function interleave(
  log: ReadonlyArray<Moment>,
  steps: ReadonlyArray<Omit<Moment, "text">>,
  recorded: ReadonlyArray<Moment>,
): Array<Moment> {
  let later = Infinity;
  const logged = log.map((moment) => {
    const minute = timeOf(moment.at);
    const latest = later >= minute ? Math.min(later, minute + 59_999) : minute + 59_999;
    const step = steps.findLast(({ kind, at }) => kind === moment.kind && timeOf(at) >= minute && timeOf(at) < latest);
    later = step ? timeOf(step.at) : latest;
    return { moment, time: later };
  });
  return [...logged, ...recorded.toReversed().map((moment) => ({ moment, time: timeOf(moment.at) }))]
    .sort((a, b) => b.time - a.time).map(({ moment }) => moment);
}
