// The record of one `migrate-run`.
import { diagnosticLine } from "../checks/diagnostic.ts";
import { Refused } from "../errors.ts";
import { escapeText } from "../markdown/inline.ts";
import { formatTable } from "../markdown/tables.ts";
import type { Locale, Project } from "../project/project.ts";
import { type Inspection, legacyStatusOf, verdictOf, type WorkTree } from "../reports/status_record.ts";
import { CUTOVER_COUNTERS } from "./gaps.ts";
import type { Probe } from "./locale.ts";
import { apartFromWorkTree, isDeclared, type MigrationPlan } from "./plan.ts";

export const ADOPTED_CAPABILITIES = ["safe-adoption", "dashboard"] as const;

export interface LocaleWish {
  readonly locale: Locale | undefined;
  readonly assumeLocale: boolean;
}

export function decideLocale(project: Project, probe: Probe, { locale, assumeLocale }: LocaleWish) {
  if (isDeclared(project)) {
    if (locale === undefined || locale === project.locale) {
      return { selected: project.locale, source: "declared", probe };
    }
    const message = `The project declares the locale ${project.locale}`;
    return new Refused({
      code: "locale-differs",
      message,
      hint: `Leave out --locale, or edit ${project.layout.manifest}.`,
    });
  }
  if (locale !== undefined) return { selected: locale, source: "explicit", probe };
  if (assumeLocale || !probe.mixedLanguageDetected) {
    return { selected: probe.suggested, source: assumeLocale ? "assumed-from-probe" : "probe", probe };
  }
  return new Refused({
    code: "locale-mixed",
    message:
      `The documents mix Chinese and English: ${probe.totals.hanChars} characters and ${probe.totals.latinWords} words`,
    hint: `Choose --locale zh-CN or --locale en-US, or take ${probe.suggested} with --assume-locale.`,
  });
}

export const gitRecord = ({ inGit, entries }: WorkTree, branch: string | null) => ({
  inGit,
  branch: branch ?? "",
  entries: entries.map(({ index, worktree, path }) => `${index}${worktree} ${path}`),
  staged: entries.filter(({ index }) => !" ?".includes(index)).map(({ path }) => path),
  dirty: entries.length > 0,
  error: "",
});

/** A session is copied into a task's evidence, so it holds the first of a check's lines and not thousands. */
export const MOST_DETAILS = 50;

export function checkRecord(whole: Inspection) {
  const inspection = apartFromWorkTree(whole);
  const { failures, warnings } = inspection;
  return {
    status: verdictOf(inspection),
    failures: failures.length,
    warnings: warnings.length,
    legacyStatus: legacyStatusOf(inspection),
    failureDetails: failures.slice(0, MOST_DETAILS).map(diagnosticLine),
    warningDetails: warnings.slice(0, MOST_DETAILS).map(diagnosticLine),
  };
}

type Check = ReturnType<typeof checkRecord>;

export const deferralOf = ({ status, failures, failureDetails }: Check) =>
  status !== "fail" ? null : {
    owner: "migration-owner",
    trigger: "strict-cutover",
    nextAction: "Clear what harness check --strict reports, then run harness migrate-run again.",
    reason: "Older files do not meet the present format.",
    failureCount: failures,
    failures: failureDetails,
  };

interface Reported {
  readonly result: string;
  readonly generatedAt: string;
  readonly plan: MigrationPlan;
  readonly checks: Readonly<Record<"normal" | "strict", Check>>;
}

/** A session for a person to read. */
export function sessionReport({ result, generatedAt, plan, checks }: Reported): string {
  const failures = [...new Set([...checks.normal.failureDetails, ...checks.strict.failureDetails])];
  return [
    "# Migration report",
    `Result: ${result}, with ${plan.summary.tasks} tasks in view, at ${generatedAt}.`,
    `Recommended mode: ${plan.recommendedMode}. ${plan.recommendedModeReason}`,
    "## Checks",
    formatTable(
      ["Check", "Status", "Failures", "Warnings"],
      Object.entries(checks).map(([name, check]) => [name, check.status, `${check.failures}`, `${check.warnings}`]),
    ),
    "## Gaps",
    formatTable(["Kind", "Count"], CUTOVER_COUNTERS.map((counter) => [counter, `${plan.summary[counter]}`])),
    ...failures.length === 0 ? [] : ["## First failures", failures.map((line) => `- ${escapeText(line)}`).join("\n")],
  ].join("\n\n") + "\n";
}
