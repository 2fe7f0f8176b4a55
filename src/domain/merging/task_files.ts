// Tidying a task's own files after a union merge. Nothing goes but what is said twice.
import type { Draft } from "../changes/draft.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import { hasRepeats, joinTables } from "../markdown/repeats.ts";
import { findSections } from "../markdown/sections.ts";
import { editOutline, type Splice } from "../markdown/splice.ts";
import { FILE } from "../tasks/files.ts";
import type { TaskLocation } from "../tasks/location.ts";
import { LOG_TITLES } from "../tasks/progress.ts";
import { type State, statesIn } from "../tasks/state.ts";
import { pathIn } from "../tasks/task.ts";

/** Removes the lines from `first` to `last`, with the blank ones before them. */
const removeLines = ({ text }: Outline, first: Line, last = first): Splice => (
  { start: text.slice(0, first.start).trimEnd().length, end: last.end, text: "" }
);

/** Leaves one state where the first was: the `chosen` one, as its branch wrote it. */
function oneState(outline: Outline, chosen: State | undefined): Array<Splice> {
  const [first, ...others] = statesIn(outline);
  if (first === undefined) return [];
  const kept = [first, ...others].find(({ value }) => value === chosen) ?? first;
  return [
    ...kept.line.kind === first.line.kind ? [{ ...first.line, text: kept.line.text }] : [],
    ...others.map(({ heading, line }) => removeLines(outline, heading ?? line, line)),
  ];
}

const oneLog = (outline: Outline): Array<Splice> =>
  findSections(outline, LOG_TITLES).flatMap(({ heading: { line } }, index, sections) => {
    const above = sections[index - 1];
    return above?.end === line.start && above.heading.line.text === line.text ? [removeLines(outline, line)] : [];
  });

export function tidyProgress(text: string, chosen?: State): string {
  const tidied = editOutline(editOutline(text, (outline) => oneState(outline, chosen)), oneLog);
  return hasRepeats(tidied) ? editOutline(tidied, joinTables) : tidied;
}

function withoutRepeatedLines(text: string): string {
  const seen = new Set<string>();
  return text.split(/(?<=\n)/).filter((line) => seen.size < seen.add(line.trim()).size).join("");
}

/** For a task whose states agree, or for which one is `chosen`. */
export function tidyTask(draft: Draft, task: TaskLocation, chosen?: State): void {
  const tidy = (file: string, tidied: (text: string) => string): void => {
    const before = draft.text(pathIn(task, file)) ?? "";
    const after = tidied(before);
    if (after !== before) draft.write(pathIn(task, file), after);
  };
  tidy(FILE.progress, (text) => tidyProgress(text, chosen));
  for (const file of [FILE.events, FILE.evidence]) tidy(file, withoutRepeatedLines);
}
