// Template text that was never replaced. Only the places that say what a task is for, and what came of it, count.
import { isPlaceholder } from "../markdown/inline.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import { type Column, gridsWith } from "../markdown/tables.ts";
import { FILE } from "./files.ts";
import { NO_CANDIDATE_TITLES } from "./lessons.ts";
import { isSampleEntry } from "./progress.ts";
import { EVIDENCE_ID } from "./review.ts";
import { GOAL_TITLES } from "./plan.ts";

type Finder = (outline: Outline) => Line | undefined;

const under = (titles: ReadonlyArray<string>): Finder => (outline) =>
  findSection(outline, titles)?.lines.find(({ text }) => isPlaceholder(text));

const inColumn = (key: Column, column: Column): Finder => (outline) =>
  gridsWith(outline.tables, key, column)[0]?.rows().find((row) => isPlaceholder(row.get(column)))?.line;

export const SUMMARY_TITLES = ["summary", "摘要"];

const FINDERS: Readonly<Record<string, Finder>> = {
  [FILE.brief]: under(["outcome statement", "一句话结果"]),
  [FILE.plan]: under(GOAL_TITLES),
  [FILE.strategy]: under(["strategy summary"]),
  [FILE.map]: inColumn(["phase id"], ["output", "产出"]),
  [FILE.progress]: (outline) => outline.lines.find(isSampleEntry),
  [FILE.review]: inColumn(EVIDENCE_ID, ["summary", "摘要"]),
  [FILE.lessons]: under(NO_CANDIDATE_TITLES),
  [FILE.walkthrough]: under(SUMMARY_TITLES),
};

/** The line number of a task file's first placeholder that matters. */
export const placeholderIn = (file: string, outline: Outline): number | undefined =>
  outline.text.includes("[") ? FINDERS[file]?.(outline)?.number : undefined;
