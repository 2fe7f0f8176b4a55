import { metadataOf, valueOf } from "../markdown/fields.ts";
import { leadingToken, unescapeText } from "../markdown/inline.ts";
import type { Outline } from "../markdown/outline.ts";

export interface BriefFacts {
  readonly present: boolean;
  readonly issues: ReadonlyArray<string>;
  readonly mapNotNeeded: boolean;
}

const SHORTEST_BRIEF = 120;
const UNFILLED = /\[(?:outcome|scope|risk|evidence|next|目标|范围|风险|证据|下一步)[^\][]*\](?!\()/i;

export function readBrief(outline: Outline): BriefFacts {
  const text = outline.text.trim();
  const issues = Object.entries({
    "missing-standalone-brief": text === "",
    "too-short": text.length < SHORTEST_BRIEF,
    "missing-sections": !outline.headings.some(({ level }) => level === 2),
    "unfilled-placeholder": UNFILLED.test(text),
  }).filter(([, applies]) => applies).map(([issue]) => issue);
  const mapNotNeeded = /visual\smap\sstatus/i.test(text) &&
    leadingToken(valueOf(metadataOf(outline), "visual map status")) === "not-needed";
  return { present: text !== "", issues, mapNotNeeded };
}

export const titleOf = (outline: Outline): string =>
  unescapeText(outline.headings.find(({ level }) => level === 1)?.title ?? "");
