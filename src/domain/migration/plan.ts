// A project's migration plan: its gaps, how deep to go, and in what order.
import { diagnosticLine } from "../checks/diagnostic.ts";
import { missingLegacyDocuments } from "../checks/project.ts";
import type { Locale } from "../project/project.ts";
import type { Reader } from "../project/reader.ts";
import type { Inspection } from "../reports/status_record.ts";
import { countGaps, CUTOVER_COUNTERS, gapsOf, isLive, migrationOf } from "./gaps.ts";
import { probeLocale } from "./locale.ts";
import { categoryOf, warningQueue } from "./warnings.ts";

/** Uncommitted files say nothing about the format, and a migration may have left them itself. */
export const apartFromWorkTree = (inspection: Inspection): Inspection => ({
  ...inspection,
  warnings: inspection.warnings.filter(({ code }) => code !== "dirty-state"),
});

export const isDeclared = ({ mode }: { readonly mode: string }): boolean =>
  mode === "declared-capability" || mode === "v2-manifest";

function recommendCapabilities({ project, capabilities, warnings }: Inspection) {
  const inUse = capabilities.filter(({ detectedBy }) => detectedBy !== undefined)
    .map(({ name, detectedBy }) => ({ name, priority: "candidate", reason: `The project has ${detectedBy}.` }));
  const wanted = [
    { name: "safe-adoption", priority: "required", reason: "It makes the gaps in older tasks warnings." },
    ...inUse.filter(({ name }) => name !== "adversarial-review"),
    ...inUse.some(({ name }) => name === "adversarial-review") || warnings.some(({ code }) => code.includes("review"))
      ? [{ name: "adversarial-review", priority: "consider", reason: "The project has reviews to bring up to date." }]
      : [],
  ];
  return wanted.filter(({ name }) => !project.capabilities.some((declared) => declared.name === name));
}

function recommendMode({ tasks }: Inspection): { recommendedMode: string; recommendedModeReason: string } {
  const mode = (recommendedMode: string, recommendedModeReason: string) => ({ recommendedMode, recommendedModeReason });
  const unknown = tasks.filter(({ state }) => state === "unknown").length;
  const live = tasks.filter((task) => isLive(task) && migrationOf(task).gaps.length > 0).length;
  if (unknown * 2 > tasks.length) {
    return mode(
      "full-semantic-rewrite",
      "Most tasks have no readable state, so live work cannot be told from history.",
    );
  }
  return live + unknown > 0
    ? mode("status-aware-rewrite", "Some tasks with gaps are not finished. Repair those, and leave history alone.")
    : mode("baseline-preserve", "No unfinished task has a gap, so no task needs to change.");
}

const PHASES = [
  ["Baseline", "Record where the project stands.", "harness migrate-run", "migrate-verify passes."],
  ["Capabilities", "Declare what is in use.", "harness add-capability <name>", "Nothing more is recommended."],
  ["Tasks", "Tell live tasks from history, and repair them.", "harness migrate-task <task>", "No live task has a gap."],
  ["Modules", "Give each module an owner and a scope.", "harness check", "No warning concerns a module."],
  ["Reviews and references", "Complete them from real evidence.", "harness check --all", "Neither has a gap."],
  ["Strict cutover", "Bring history up to date, if wanted.", "harness check --strict", "--full-cutover passes."],
] as const;

const EXAMPLES = 3;

/** `limit` cuts the lists, and never the counts. Throws `Unreadable`. */
export function migrationPlan(whole: Inspection, reader: Reader, limit: number) {
  const inspection = apartFromWorkTree(whole);
  const { project, tasks, warnings, failures } = inspection;
  const gaps = gapsOf(tasks, missingLegacyDocuments(project.layout, reader));
  const counts = {
    tasks: tasks.length,
    failures: failures.length,
    warnings: warnings.length,
    ...countGaps(tasks, gaps),
  };
  const capabilities = recommendCapabilities(inspection);
  const probe = isDeclared(project) ? undefined : probeLocale(project.layout, reader, tasks);
  const locale: Locale = probe?.suggested ?? project.locale;
  const adopted = !capabilities.some(({ priority }) => priority === "required");
  return {
    operation: "migrate-plan",
    target: project.root,
    locale,
    mode: project.mode,
    ...recommendMode(inspection),
    compatibility: {
      preserves: ["every task file", "the layout", "documents that exist already"],
      strictGate: "harness check --strict",
    },
    summary: {
      ...counts,
      recommendedCapabilities: capabilities.map(({ name }) => name),
      fullCutoverEligible: failures.length + capabilities.length === 0 &&
        CUTOVER_COUNTERS.every((counter) => counts[counter] === 0),
    },
    recommendedCapabilities: capabilities,
    phases: PHASES.map(([title, goal, action, exit], index) => (
      { id: `MP-0${index + 1}`, title, goal, actions: [action], exitCriteria: [exit], locale }
    )),
    ...Object.fromEntries(Object.entries(gaps).map(([name, list]) => [name, list.slice(0, limit)])) as typeof gaps,
    warningGroups: [...Map.groupBy(warnings, categoryOf)].map(([category, group]) => (
      { category, count: group.length, examples: group.slice(0, EXAMPLES).map(diagnosticLine) }
    )),
    warningQueue: warningQueue(project.layout, warnings.slice(0, limit)),
    nextCommands: [
      ...adopted ? [] : [`harness migrate-run --locale ${locale}`],
      ...capabilities.filter(({ priority }) => priority === "candidate").map(({ name }) =>
        `harness add-capability ${name}`
      ),
      "harness check",
    ],
  };
}

export type MigrationPlan = ReturnType<typeof migrationPlan>;
