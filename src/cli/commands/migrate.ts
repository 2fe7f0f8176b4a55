// Adopting the task format in an older project: plan, run, verify.
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { asText } from "../../domain/objects.ts";
import { planMigration } from "../../app/migration/plan.ts";
import { adoptProject, recordSession } from "../../app/migration/run.ts";
import { openSession, verifyMigration } from "../../app/migration/verify.ts";
import { BadUsage } from "../../domain/errors.ts";
import { CUTOVER_COUNTERS } from "../../domain/migration/gaps.ts";
import type { MigrationPlan } from "../../domain/migration/plan.ts";
import { shellLine } from "../../domain/shell.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { argument, common, locale, optional, reads, text, toggle } from "../flags.ts";
import { inProject, onHost } from "../in_project.ts";
import { exitWith, isPiped, printJson, printLines, printNotes, showProgress } from "../output.ts";

const DEFAULT_LIMIT = 20;

function planLines(plan: MigrationPlan): Array<string> {
  const { summary, taskActions } = plan;
  const counts = (["failures", ...CUTOVER_COUNTERS] as const).filter((counter) => summary[counter] > 0);
  const more = summary.taskActions - taskActions.length;
  return [
    `${counted(summary.tasks, "task")}. Recommended mode: ${plan.recommendedMode}. ${plan.recommendedModeReason}`,
    `Gaps: ${counts.map((counter) => `${counter} ${summary[counter]}`).join(", ") || "none"}`,
    ...taskActions.length > 0 && plan.recommendedMode === "baseline-preserve" ? ["Optional, for finished tasks:"] : [],
    ...taskActions.map(({ taskId, files, commands }) => `  ${taskId}: ${[files.join(", "), ...commands].join("  ")}`),
    ...more > 0 ? [`  and ${more} more (see them with --limit)`] : [],
    ...plan.recommendedCapabilities.map(({ name, priority, reason }) => `Capability ${name} (${priority}): ${reason}`),
    ...plan.nextCommands.map((command, index) => `${index === 0 ? "next" : "then"}: ${command}`),
  ];
}

export const migratePlan = Command.make(
  "migrate-plan",
  { limit: optional(Flag.Int("limit"), `The most items in each list (default: ${DEFAULT_LIMIT})`), ...reads },
  Effect.fnUntraced(function* (input) {
    const { limit = DEFAULT_LIMIT } = input;
    if (limit < 0) return yield* new BadUsage({ message: "--limit cannot be negative", hint: "Give 0 or more." });
    yield* showProgress("Reading the project");
    const plan = yield* planMigration(limit).pipe(inProject(input));
    yield* input.json ? printJson(plan) : printLines(planLines(plan));
  }),
).pipe(describe("List what an older project lacks, and how deep a migration should go", "harness migrate-plan"));

export const migrateRun = Command.make(
  "migrate-run",
  {
    locale,
    assumeLocale: toggle("assume-locale", "Take the likelier language where the documents mix two"),
    allowDirty: toggle("allow-dirty", "Run even with uncommitted changes, which stay uncommitted"),
    planOnly: toggle("plan-only", "Write the session, and nothing in the project"),
    sessionDir: text("session-dir", "Where to write the session (default: a new temporary folder)"),
    outDir: text("out-dir", "Where to write the dashboard (default: in the session's folder)"),
    ...common,
  },
  Effect.fnUntraced(function* (input) {
    const { checkFolder, writeFolder } = yield* Effect.promise(() => import("../../web/snapshot/write.ts"));
    const outDir = input.outDir ?? (input.sessionDir && `${input.sessionDir}/dashboard`);
    if (outDir && !input.planOnly) yield* checkFolder(outDir).pipe(inProject(input));
    const adoption = yield* adoptProject(input, showProgress).pipe(inProject(input));
    const dashboard = adoption.outcome &&
      (yield* showProgress("Writing the dashboard").pipe(
        Effect.andThen(writeFolder(outDir || `${adoption.sessionDir}/dashboard`, {})),
        inProject(input),
      ));
    const session = yield* recordSession(adoption, dashboard, showProgress).pipe(inProject(input));
    const { operation, result, target, sessionDir, sessionPath, reportPath, planOnly, plan, checks } = session;
    const failed = result === "failed";
    const next = failed
      ? "harness check"
      : planOnly
      ? "harness migrate-run"
      : shellLine(["harness", "migrate-verify", sessionPath]);
    const short = {
      operation,
      result,
      target,
      sessionDir,
      sessionPath,
      reportPath,
      dashboard: session.dashboard,
      tasks: plan.summary.tasks,
      next,
    };
    yield* input.json || isPiped() ? printJson(input.json ? session : short) : printLines([
      `Migration ${result}: ${counted(plan.summary.tasks, "task")}, ${
        counted(checks.strict.failures, "strict failure")
      }.`,
      `Report: ${reportPath}`,
      `next: ${next}`,
    ]);
    if (!failed) return;
    yield* printNotes([
      `error: The check fails${adoption.outcome ? "" : " even with format gaps forgiven, so nothing was changed"}`,
      ...checks.normal.failureDetails.map((line) => `  ${line}`),
      "hint: harness check says how to fix each. Then run this again.",
    ]);
    yield* exitWith(1);
  }),
).pipe(describe("Adopt the task format without editing any task, and record a session", "harness migrate-run"));

export const migrateVerify = Command.make(
  "migrate-verify",
  {
    file: argument("session", "The session.json that migrate-run wrote"),
    fullCutover: toggle("full-cutover", "Also demand that no gap and no warning is left"),
    noLocalFiles: common.noLocalFiles,
    json: common.json,
  },
  Effect.fnUntraced(function* ({ file, fullCutover, noLocalFiles, json }) {
    const { session, failures: onItsFace } = yield* onHost(openSession(file));
    const { failures, warnings } = session === undefined || onItsFace.length > 0
      ? { failures: onItsFace, warnings: [] }
      : yield* verifyMigration(session, fullCutover, showProgress).pipe(
        inProject({ target: asText(session.target), noLocalFiles }),
        Effect.catchTag("NoProject", ({ message }) => Effect.succeed({ failures: [message], warnings: [] })),
      );
    const status = failures.length > 0 ? "fail" : "pass";
    const { target, result, dashboard, strictDeferred } = session ?? {};
    const about = session && { fullCutover, sessionPath: file, target, result, dashboard, strictDeferred };
    yield* json ? printJson({ operation: "migrate-verify", status, ...about, failures, warnings }) : printLines([
      ...warnings.map((warning) => `Warning: ${warning}`),
      ...failures.map((failure) => `Failure: ${failure}`),
      `Migration verification ${status}ed${fullCutover ? " (full cutover)" : ""}`,
    ]);
    if (status === "fail") yield* exitWith(1);
  }),
).pipe(
  describe("Hold a migration's session against the project", "harness migrate-verify session.json --full-cutover"),
);
