// The files that a diagnosability or complexity review hands in: proposals, which become findings only if they hold up.
import * as Schema from "effect/Schema";
import type { Assessment } from "../risk/levels.ts";
import { type Severity, SEVERITY_BY_NAME } from "../tasks/findings.ts";
import type { Fault } from "./fault.ts";
import { itemsOf } from "./items.ts";
import { type Contract, listOf, oneOf, Text } from "./schema.ts";

const CHECKS = {
  diagnosability: [
    "business_keys",
    "external_failure_context",
    "state_transitions",
    "caller_rejections",
    "sensitive_data",
    "duplicate_exception_logging",
    "low_value_logging",
  ],
  complexity: ["delete", "reuse", "stdlib", "native", "yagni", "shrink"],
} as const;

const Verdict = oneOf("pass", "fail", "not_applicable");
const Identity = { task: Text, fingerprint: Text, scope: Schema.Array(Text) };
const each = <Value extends Schema.Top>(names: ReadonlyArray<string>, value: Value) =>
  Schema.Struct(Object.fromEntries(names.map((name) => [name, value])));

export const DiagnosabilityReview = Schema.Struct({
  ...Identity,
  contract_required: Schema.optionalKey(Schema.Boolean),
  direct_dependencies: listOf(Text),
  checks: each(CHECKS.diagnosability, Verdict),
  findings: listOf(Schema.Struct({
    local_id: Schema.optionalKey(Text),
    target: Text,
    severity: oneOf("critical", "major", "minor"),
    reason_code: Schema.String.check(
      Schema.isPattern(/^DIAG_[A-Z_]+$/, { expected: "a code such as DIAG_MISSING_KEY" }),
    ),
    location: Text,
    summary: Schema.optionalKey(Text),
    required_checks: Schema.NonEmptyArray(Schema.Literals(CHECKS.diagnosability)),
  })),
});

export const ComplexityReview = Schema.Struct({
  ...Identity,
  checks: each(CHECKS.complexity, Schema.Struct({ result: Verdict, evidence: Text })),
  findings: listOf(Schema.Struct({
    id: Schema.optionalKey(Text),
    type: Schema.Literals(CHECKS.complexity),
    severity: oneOf("high", "medium", "low"),
    location: Text,
    summary: Text,
    reason: Schema.optionalKey(Text),
    evidence: Schema.optionalKey(Text),
    recommendation: Text,
  })),
});

export interface Proposal {
  /** The same for two proposals that say the same thing. */
  readonly key: string;
  readonly severity: Severity;
  readonly summary: string;
  readonly file: string;
  readonly target: string | null;
  /** The checks that must pass for it to close. */
  readonly checks: ReadonlyArray<string>;
}

/** Either kind of review. */
export interface Assessed {
  readonly task: string;
  readonly fingerprint: string;
  readonly scope: ReadonlyArray<string>;
  readonly contractRequired?: boolean | undefined;
  readonly verdicts: Readonly<Record<string, string>>;
  readonly proposals: ReadonlyArray<Proposal>;
}

const fileOf = (location: string): string => location.replace(/(?::\d+){1,2}(?:-\d+)?$|#.*/s, "").replace(/^\.\//, "");
const SEVERITIES = { ...SEVERITY_BY_NAME, high: "P1", medium: "P3", low: "P3" } as const;

export const fromDiagnosability = (
  { findings = [], checks, ...review }: typeof DiagnosabilityReview.Type,
): Assessed => ({
  ...review,
  contractRequired: review.contract_required,
  verdicts: checks,
  proposals: findings.map(({ reason_code, location, severity, summary, target, required_checks }) => ({
    key: `${reason_code} ${target} ${fileOf(location)}`,
    severity: required_checks.includes("sensitive_data") ? "P0" : SEVERITIES[severity],
    summary: `${reason_code} at ${location}${summary ? `: ${summary}` : ""}`,
    file: fileOf(location),
    target,
    checks: required_checks,
  })),
});

export const fromComplexity = ({ findings = [], checks, ...review }: typeof ComplexityReview.Type): Assessed => ({
  ...review,
  verdicts: Object.fromEntries(Object.entries(checks).map(([name, { result }]) => [name, result])),
  proposals: findings.map(({ type, location, severity, summary, recommendation }) => ({
    key: `${type} ${fileOf(location)} ${summary}`,
    severity: SEVERITIES[severity],
    summary: `${summary} (${location}). ${recommendation}`,
    file: fileOf(location),
    target: null,
    checks: [type],
  })),
});

/** What a review must be a review of. */
export interface Subject {
  readonly taskNames: ReadonlyArray<string>;
  readonly fingerprint: string;
  readonly scope: ReadonlyArray<string>;
  readonly contract: Contract;
}

export function faultsOfReview(review: Assessed, { taskNames, fingerprint, scope, contract }: Subject): Array<Fault> {
  const faults: Array<Fault> = [];
  const unless = (holds: boolean, message: string, ...path: Fault["path"]): unknown =>
    holds || faults.push({ code: "review-invalid", path, message });
  const { observability: declared } = contract;
  unless(taskNames.includes(review.task), `must be ${taskNames[0]}`, "task");
  unless(
    review.fingerprint === fingerprint,
    "is not that of the code as it is now, so the review is of other code",
    "fingerprint",
  );
  for (const path of scope) unless(review.scope.includes(path), `lacks ${path}`, "scope");
  review.scope.forEach((path, index) =>
    unless(scope.includes(path), `${path} is not code that the task changed`, "scope", index)
  );
  unless(
    [undefined, declared?.required === true].includes(review.contractRequired),
    "is not what the contract says",
    "contract_required",
  );
  const applicable = {
    business_keys: declared?.business_keys,
    external_failure_context: declared?.external_dependencies,
    state_transitions: declared?.state_transitions,
    sensitive_data: declared?.sensitive_data && [declared.sensitive_data],
  };
  for (const [check, list] of Object.entries(applicable)) {
    unless(
      !list?.length || review.verdicts[check] !== "not_applicable",
      "applies, since the contract declares it",
      "checks",
      check,
    );
  }
  for (const [check, verdict] of Object.entries(review.verdicts)) {
    unless(
      verdict !== "fail" || review.proposals.some(({ checks }) => checks.includes(check)),
      "failed, and no finding names it",
      "checks",
      check,
    );
  }
  const targets = itemsOf(contract).map(({ id }) => id);
  review.proposals.forEach(({ file, target, checks }, index) => {
    unless(scope.includes(file), `${file} is not in the scope`, "findings", index, "location");
    unless(
      target === null || targets.includes(target),
      `${target} is not in the contract`,
      "findings",
      index,
      "target",
    );
    unless(
      checks.some((check) => review.verdicts[check] === "fail"),
      "belongs to no check that failed",
      "findings",
      index,
    );
  });
  return faults;
}

const HEADING = "# Judge each check: pass, fail or not_applicable.";

/** Whether a file began as a blank review. */
export const isReviewFile = (text: string): boolean => text.trimStart().startsWith(HEADING);

/** A review file with all filled in but the judgement. */
export function blankReview(kind: Assessment, { taskNames, fingerprint, scope }: Subject): string {
  const example = kind === "diagnosability"
    ? "{ target: REQ-1, severity: major, reason_code: DIAG_MISSING_KEY, location: src/file.ts:12, summary: ..., required_checks: [business_keys] }"
    : "{ type: reuse, severity: high, location: src/file.ts:12, summary: ..., recommendation: ... }";
  return [
    `${HEADING} Then run: harness review ${kind} --file <this file>`,
    `task: ${JSON.stringify(taskNames[0])}`,
    `fingerprint: "${fingerprint}"`,
    `scope: ${JSON.stringify(scope)}`,
    "checks:",
    ...CHECKS[kind].map((check) => kind === "complexity" ? `  ${check}: { result: , evidence: }` : `  ${check}:`),
    "findings: # One for each check that fails",
    `#  - ${example}`,
  ].join("\n");
}
