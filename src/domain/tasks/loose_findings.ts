// Findings that were written as a list or as prose, where only a table is read.
import { plain, withoutStruck } from "../markdown/inline.ts";
import type { Line, Outline } from "../markdown/outline.ts";
import { namesOf, sectionAt } from "../markdown/sections.ts";

const ABOUT_FINDINGS = /\bfindings?\b|发现/;
const ABOUT_NONE = /\bno\b|无/;
const MAY_BE_GRAVE = /[pＰｐ] ?[0-2０-２]/i;

/** A quote's, a heading's or a list's mark, and a check box. */
const MARKS = /^(?:[>#]+\s*|[-*+•]\s+|\d+[.)、]\s*|\[[ x]\]\s*)*/i;
/** Not the name of a phase, as `P1-A` is, nor a range or a choice, as in `P0/P1`. */
const GRAVE = /P ?[0-2](?![\w.]\w|\w|-\w\b|\s*(?:[-/~,、]|to|or|and)\s*P ?\d)/.source;
const ID = /[A-Z]{1,4}-?\d+/.source;
const NAMES_GRAVE = new RegExp(GRAVE, "i");
const leading = (): RegExp => new RegExp(`^(?:${ID}\\b)?[^\\p{L}\\d]*${GRAVE}(.*)`, "iu");
const LABELLED = new RegExp(`[([【]${GRAVE}[)\\]】]|(?:severity|priority|严重级别|优先级)\\W*${GRAVE}`, "i");
const nothing = (): RegExp =>
  /^[^\p{L}\d]*(?:(?:findings?|issues?|count)\W*)?(?:0|none(?: found| open)?|no(?: open)? (?:findings?|issues?)|n\/a|无|没有)[^\p{L}\d]*$/iu;

function statesFinding({ text }: Line, tabled: ReadonlySet<string>): boolean {
  if (!MAY_BE_GRAVE.test(text)) return false;
  const said = plain(withoutStruck(text).replace(MARKS, "")).normalize("NFKC");
  // The patterns with letters of all scripts are slow to make, and most lines can do without them.
  if (!NAMES_GRAVE.test(said)) return false;
  // A note on a row of the table.
  if (tabled.has(new RegExp(`^\\W*(${ID})`).exec(said.replace(/^\W*P\d\b/, ""))?.[1] ?? "")) return false;
  const rest = leading().exec(said)?.[1];
  return rest === undefined ? LABELLED.test(said) : !nothing().test(rest);
}

/** The lines of a findings section that state a P0 to P2 finding outside its table. `tabled` are the table's ids. */
export function looseFindings(outline: Outline, tabled: ReadonlySet<string>): Set<Line> {
  const found = new Set<Line>();
  let end = 0;
  outline.headings.forEach((heading, index) => {
    const name = namesOf(heading)[0] ?? "";
    if (heading.line.start < end || !ABOUT_FINDINGS.test(name) || ABOUT_NONE.test(name)) return;
    const section = sectionAt(outline, index);
    end = section?.end ?? end;
    for (const line of section?.lines ?? []) if (line.kind !== "row" && statesFinding(line, tabled)) found.add(line);
  });
  return found;
}
