import { fieldsOf, metadataOf, pick, valueOf } from "../markdown/fields.ts";
import {
  isFilled,
  isPlaceholder,
  leadingToken,
  listOf,
  plain,
  quote,
  token,
  unescapeText,
} from "../markdown/inline.ts";
import { type Outline, readOutline } from "../markdown/outline.ts";
import { findSection } from "../markdown/sections.ts";
import { wordingOf } from "../markdown/wording.ts";
import { withoutTarget } from "../project/paths.ts";
import { type Budget, BUDGETS } from "./files.ts";
import { supersededIn, SUPERSEDES, TOMBSTONE_TITLES, withoutMarks } from "../tombstones/marks.ts";
import { titleOf } from "./brief.ts";
import { dependencyList } from "../teams/dependency_line.ts";

export const TASK_CONTRACT = "harness-task/v1";
const DELETION_STATES = ["soft-deleted", "superseded", "archived"] as const;

export interface Tombstone {
  readonly line: number;
  readonly state: typeof DELETION_STATES[number];
  /** The state as written, when it is none of the known ones. */
  readonly invalidState: string | null;
  readonly supersededBy: string;
  readonly supersedes: ReadonlyArray<string>;
  readonly reason: string;
  readonly reopenEligible: boolean;
  readonly archiveEligible: boolean;
  readonly originalPath: string;
  readonly metadata: Readonly<Record<string, string>>;
}

export interface PlanFacts {
  readonly contractVersion: string;
  readonly generated: boolean;
  readonly indexRequired: boolean;
  readonly provenanceRequired: boolean;
  /** Whether the goal says more than the title. */
  readonly hasGoal: boolean;
  readonly budget: Budget;
  readonly budgetLine: number;
  readonly key: string;
  readonly kind: string;
  readonly preset: string;
  readonly presetLine: number;
  readonly presetVersion: string;
  readonly targetLevel: string;
  readonly achievedLevel: string;
  readonly evidenceBundle: string;
  readonly supersedes: ReadonlyArray<string>;
  /** The tasks that it waits for, as they are written. */
  readonly dependsOn: ReadonlyArray<string>;
  readonly dependsOnLine: number;
  readonly tombstone: Tombstone | null;
}

const REQUIRED = new Set(["required", "yes", "true", "必需", "必须"]);
const AFFIRMED = new Set(["yes", "true", "open", "blocked", "是", "开放", "阻塞", "阻塞确认", "阻塞发布"]);
const COMPLEX = new Set(["long-running", "longrunning", "module-parallel"]);

function budgetOf(markdown: string): Budget | undefined {
  const value = leadingToken(markdown);
  return COMPLEX.has(value) ? "complex" : BUDGETS.find((budget) => budget === value);
}

export const TOMBSTONE_KEYS = {
  state: ["state", "状态"],
  supersededBy: ["superseded by", "替代任务"],
  supersedes: SUPERSEDES,
  reason: ["reason", "原因"],
  reopen: ["reopen eligible", "可重新打开"],
  archive: ["archive eligible", "可归档"],
};

function readTombstone(outline: Outline): Tombstone | null {
  const section = findSection(outline, TOMBSTONE_TITLES);
  const fields = section && fieldsOf(section);
  if (section === undefined || !fields?.size) return null;
  const value = (key: keyof typeof TOMBSTONE_KEYS): string => valueOf(fields, ...TOMBSTONE_KEYS[key]);
  const state = DELETION_STATES.find((known) => known === leadingToken(value("state")));
  const known = Object.values(TOMBSTONE_KEYS).flat();
  return {
    line: (pick(fields, ...TOMBSTONE_KEYS.state)?.line ?? section.heading.line).number,
    state: state ?? "soft-deleted",
    invalidState: state === undefined && value("state") !== "" ? plain(value("state")) : null,
    supersededBy: plain(value("supersededBy")),
    supersedes: listOf(plain(value("supersedes"))),
    reason: unescapeText(value("reason")),
    reopenEligible: AFFIRMED.has(leadingToken(value("reopen"))),
    archiveEligible: AFFIRMED.has(leadingToken(value("archive"))),
    originalPath: withoutTarget(plain(valueOf(fields, "original path"))),
    metadata: Object.fromEntries(
      [...fields].filter(([key]) => !known.includes(key)).map(([key, field]) => [key, plain(field.value)]),
    ),
  };
}

export const GOAL_TITLES = ["goal", "目标"];

/** Whether a line only holds the place of a goal. */
export const isStandInGoal = (plan: Outline, line: string): boolean =>
  isPlaceholder(line) || (line[0] === ">" && line === quote(titleOf(plan)));

/** The lines of a plan's goal, as plain text. */
export const goalOf = (plan: string): Array<string> =>
  (findSection(readOutline(plan), GOAL_TITLES)?.lines ?? []).map(({ text }) => unescapeText(text.replace(/^> ?/, "")));

export function readPlan(outline: Outline): PlanFacts {
  const lines = metadataOf(outline);
  const value = (...names: ReadonlyArray<string>): string => {
    const written = valueOf(lines, ...names);
    return isFilled(written) ? plain(written) : "";
  };
  const budget = pick(lines, "selected budget", "选择预算");
  const preset = pick(lines, "task preset", "preset", "任务预设");
  const contractVersion = value("task contract", "任务合同");
  const tombstone = readTombstone(outline);
  const dependencies = dependencyList(outline, lines);
  return {
    contractVersion,
    generated: contractVersion.toLowerCase().startsWith(TASK_CONTRACT) ||
      outline.text.includes(`Task Contract: ${TASK_CONTRACT}`),
    indexRequired: REQUIRED.has(leadingToken(value("task package index"))),
    provenanceRequired: REQUIRED.has(leadingToken(value("scaffold provenance", "脚手架来源"))),
    hasGoal: findSection(outline, GOAL_TITLES)?.lines.some(({ text }) => !isStandInGoal(outline, text)) ?? false,
    budget: budgetOf(budget?.value ?? "") ?? "standard",
    budgetLine: budget?.line.number ?? 0,
    key: value("task key", "任务主键", "task id", "任务 id"),
    kind: token(value("task kind", "任务类型")) || "general",
    preset: preset && isFilled(preset.value) ? leadingToken(preset.value) : "none",
    presetLine: preset?.line.number ?? 0,
    presetVersion: value("preset version", "预设版本"),
    targetLevel: token(value("migration target level", "target level", "迁移目标等级", "目标等级")),
    achievedLevel: token(value("migration achieved level", "achieved level", "迁移实际完成等级", "实际完成等级")),
    evidenceBundle: withoutTarget(value("evidence bundle", "证据包")),
    supersedes: [...new Set([...supersededIn(outline, lines), ...tombstone?.supersedes ?? []])],
    dependsOn: dependencies?.ids ?? [],
    dependsOnLine: dependencies?.field.line.number ?? 0,
    tombstone,
  };
}

/** What a reviewer approves of a plan. */
export const reviewedPlan = (text: string): string => wordingOf(withoutMarks(text));
