import { type Fields, fieldsOf, valueOf } from "../markdown/fields.ts";
import { anyPhrase, isFilled, isPlaceholder, plain, unescapeText } from "../markdown/inline.ts";
import type { Outline } from "../markdown/outline.ts";
import { findSections, type Section } from "../markdown/sections.ts";
import { type Grid, gridsWith } from "../markdown/tables.ts";
import { type FindingsFacts, readFindings } from "./findings.ts";

/** The version of the rules under which a submission was made. One made under other rules must be made again. */
export const SCANNER_VERSION = "task-scanner/2026-05-25-phase-kind";

export interface Submission {
  readonly line: number;
  readonly submissionId: string;
  readonly submittedAt: string;
  readonly submittedBy: string;
  readonly taskKey: string;
  readonly materialsChecklistHash: string;
  readonly evidenceSummary: string;
  readonly openFindingsCount: number;
  readonly scannerVersion: string;
  readonly unfilled: ReadonlyArray<string>;
}

export interface ReviewFacts extends FindingsFacts {
  readonly present: boolean;
  readonly submission: Submission | null;
  /** Whether its prose says that an agent reviewed the work. */
  readonly informal: boolean;
  readonly missingSections: ReadonlyArray<string>;
  /** `null` when there is no evidence table. */
  readonly evidence: { readonly line: number; readonly ids: ReadonlyArray<string> } | null;
  /** What a review that says a verifier backs it lacks. */
  readonly verifierLacks: ReadonlyArray<string>;
}

export const SECTION = {
  "Reviewer Identity": ["reviewer identity", "reviewer 身份", "审查者身份"],
  "Confidence Challenge": ["confidence challenge", "信心挑战"],
  "Evidence Checked": ["evidence checked", "已检查 evidence", "已检查证据"],
  "Final Confidence Basis": ["final confidence basis", "最终信心依据"],
};
const SECTION_PATTERNS = Object.entries(SECTION).map(([name, all]) => [name, anyPhrase(all)] as const);

const REQUIRED_FIELDS = [
  "Submission ID",
  "Submitted At",
  "Submitted By",
  "Task Key",
  "Evidence Summary",
  "Open Findings Count",
  "Scanner Version",
];

function unfilledIn(section: Section, fields: Fields): Array<string> {
  // Agents fill in the Chinese template's bilingual section by hand. Only what a tool wrote there is a submission.
  const handWritten = /[(（]/.test(section.heading.title) &&
    !valueOf(fields, "scanner version").includes("task-scanner/");
  return REQUIRED_FIELDS.filter((name) =>
    !isFilled(valueOf(fields, name.toLowerCase())) || (handWritten && name === "Scanner Version")
  );
}

/** Of several submission sections, the one that is filled in. */
function submissionIn(outline: Outline) {
  const found = findSections(outline, ["agent review submission", "agent 审查提交", "agent 提交审查"]).map(
    (section) => {
      const fields = fieldsOf(section);
      return { section, fields, unfilled: unfilledIn(section, fields) };
    },
  );
  return found.findLast(({ unfilled }) => unfilled.length === 0) ?? found[0];
}

export const submissionSection = (outline: Outline): Section | undefined => submissionIn(outline)?.section;

function readSubmission(outline: Outline): Submission | null {
  const found = submissionIn(outline);
  if (found === undefined) return null;
  const { section, fields, unfilled } = found;
  const value = (name: string): string => plain(valueOf(fields, name));
  return {
    line: section.heading.line.number,
    submissionId: value("submission id"),
    submittedAt: value("submitted at"),
    submittedBy: value("submitted by"),
    taskKey: value("task key"),
    materialsChecklistHash: value("materials checklist hash"),
    evidenceSummary: unescapeText(valueOf(fields, "evidence summary")),
    openFindingsCount: parseInt(value("open findings count"), 10) || 0,
    scannerVersion: value("scanner version"),
    unfilled,
  };
}

function saysReviewed({ lines }: Outline): boolean {
  const verdict = lines.find(({ text }) => /^[-*+\s]*verdict[*\s]*[:：]/i.test(text));
  if (verdict !== undefined && /^yes(?:$|[-_]|\s+(?![\s/]))/i.test(plain(verdict.text.replace(/^[^:：]*[:：]/, "")))) {
    return true;
  }
  return lines.some(({ text }) => /本轮已检查|未发现阻塞目标的重要发现/.test(text) && !isPlaceholder(text));
}

export const EVIDENCE_ID = ["evidence id", "证据 id"];

export const evidenceGrid = (outline: Outline): Grid | undefined => gridsWith(outline.tables, EVIDENCE_ID)[0];

function verifierLacks(outline: Outline): Array<string> {
  if (!outline.text.includes("verifier")) return [];
  const mentions = outline.lines.filter(({ text }) =>
    /verifier-backed|\|\s*verifier\s*\|/.test(text) && !/^(?:>|\|\s*E-\d)/.test(text)
  );
  if (mentions.length === 0) return [];
  // What the tool wrote down from a message is not the review's own claim.
  const submission = new Set(submissionSection(outline)?.lines);
  const claims = mentions.some((line) => !submission.has(line));
  return !claims ? [] : Object.entries({
    "template_id: harness-verifier/v1": /template_id:\s*`?harness-verifier\/v1/,
    "verdict: pass, fail or inconclusive": /verdict:\s*`?(?:pass|fail|inconclusive)\b/i,
  }).filter(([, pattern]) => !pattern.test(outline.text)).map(([name]) => name);
}

export function readReview(outline: Outline): ReviewFacts {
  const grid = evidenceGrid(outline);
  return {
    present: outline.text.trim() !== "",
    ...readFindings(outline),
    submission: readSubmission(outline),
    informal: saysReviewed(outline),
    missingSections: SECTION_PATTERNS.filter(([, pattern]) => !pattern.test(outline.text)).map(([name]) => name),
    evidence: grid === undefined
      ? null
      : { line: grid.table.header.number, ids: grid.rows().map((row) => plain(row.get(EVIDENCE_ID))) },
    verifierLacks: verifierLacks(outline),
  };
}
