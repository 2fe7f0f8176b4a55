// `migrate-run`, in two halves: adopting changes what the project declares, so it is opened again in between.
import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { deciding, reading, Refused } from "../../domain/errors.ts";
import { probeLocale } from "../../domain/migration/locale.ts";
import {
  ADOPTED_CAPABILITIES,
  checkRecord,
  decideLocale,
  deferralOf,
  gitRecord,
  type LocaleWish,
  MOST_DETAILS,
  sessionReport,
} from "../../domain/migration/session.ts";
import { jsonText } from "../../domain/presets/evidence.ts";
import { statusRecord } from "../../domain/reports/status_record.ts";
import { digest } from "../../domain/digest.ts";
import { slugOf } from "../../domain/tasks/location.ts";
import { compactTimeOf } from "../../domain/time.ts";
import { Git } from "../../services/git.ts";
import { Host } from "../../services/host.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import { currentTime } from "../desk.ts";
import { planSetUp } from "../project/set_up.ts";
import { type Progress, requireCleanTree, requireCommittedStore } from "./guards.ts";
import { inspectForMigration, planFrom } from "./plan.ts";

export interface RunRequest extends LocaleWish {
  readonly allowDirty: boolean;
  readonly planOnly: boolean;
  readonly sessionDir: string | undefined;
}

const FILES = {
  session: "session.json",
  report: "report.md",
  baseline: "baseline-status.json",
  plan: "migrate-plan.json",
  normal: "status-normal.json",
  strict: "status-strict.json",
};

const save = Effect.fnUntraced(function* (folder: string, files: Readonly<Record<string, string>>) {
  const { reader, apply } = (yield* Host).outside(folder);
  const draft = new Draft(reader);
  for (const [name, text] of Object.entries(files)) draft.write(name, text);
  yield* apply(yield* reading(() => draft.toChange(undefined)));
});

/** Declaring a capability brings its files and what it depends on. */
const CURED = ["capability-file-missing", "capability-dependency-missing"];

/** Records the baseline and declares the capabilities. A project whose check would fail all the same is left as it is. */
export const adoptProject = Effect.fn("adoptProject")(function* (request: RunRequest, progress: Progress) {
  const { project, reader } = yield* Workspace;
  const host = yield* Host;
  yield* requireCommittedStore;
  const transaction = yield* (yield* Store).begin({ dryRun: request.planOnly });
  if (!request.allowDirty) yield* requireCleanTree("Commit or stash them, or add --allow-dirty.");

  yield* progress("Reading the project");
  const baseline = yield* inspectForMigration({ strict: false, full: true });
  const localeDecision = yield* deciding(() =>
    decideLocale(project, probeLocale(project.layout, reader, baseline.tasks), request)
  );
  const { draft } = yield* planSetUp({ capabilities: ADOPTED_CAPABILITIES, locale: localeDecision.selected });
  const change = yield* reading(() => draft.toChange("chore(harness): adopt the task format"));
  const adopts = !request.planOnly && baseline.failures.every(({ code }) => CURED.includes(code));
  if (adopts && change.files.length > 0) yield* transaction.commits;

  const now = yield* currentTime;
  const prefix = `cah-migration-${slugOf(project.name)}-${compactTimeOf(now)}-`;
  const sessionDir = yield* request.sessionDir === undefined
    ? host.temporaryFolder(prefix)
    : host.locate(request.sessionDir);
  const taken = Object.values(FILES).map((name) => `${sessionDir}/${name}`).find(host.exists);
  if (taken !== undefined) {
    const hint = "Name another --session-dir, or leave it out.";
    return yield* new Refused({ code: "destination-exists", message: `${taken} exists already`, hint });
  }
  yield* save(sessionDir, {
    [FILES.baseline]: jsonText(statusRecord(baseline, now)),
    [FILES.plan]: jsonText(yield* planFrom(baseline, MOST_DETAILS)),
  });

  if (adopts) yield* progress(`Declaring ${ADOPTED_CAPABILITIES.join(" and ")}`);
  const outcome = adopts ? yield* transaction.apply(change) : undefined;
  return { planOnly: request.planOnly, baseline, localeDecision, sessionDir, change, outcome };
}, Effect.scoped);

type Adoption = Effect.Success<ReturnType<typeof adoptProject>>;

const describeDashboard = Effect.fnUntraced(function* (dir: string) {
  const indexPath = `${dir}/index.html`;
  return { dir, indexPath, kind: "html-folder", sha256: digest(yield* (yield* Host).readNamed(indexPath)) };
});

/** Checks the project as the adoption left it, and writes the session. */
export const recordSession = Effect.fn("recordSession")(
  function* (adoption: Adoption, dashboard: string | undefined, progress: Progress) {
    const { planOnly, baseline, localeDecision, sessionDir, change, outcome } = adoption;
    yield* progress(`Checking ${baseline.tasks.length} tasks`);
    const normal = yield* inspectForMigration({ strict: false, full: true });
    const strict = yield* inspectForMigration({ strict: true, full: true });
    const checks = { normal: checkRecord(normal), strict: checkRecord(strict) };
    const failed = checks.normal.status === "fail" || normal.tasks.length < baseline.tasks.length;
    const strictDeferred = planOnly || failed ? null : deferralOf(checks.strict);
    const [now, { branch }] = [yield* currentTime, yield* (yield* Git).head];
    const created = change.files.filter(({ before }) => before === undefined).map(({ path }) => path);
    const reports = (dryRun: boolean) => {
      const report = { operation: "add-capability", dryRun, selectedCapabilities: ADOPTED_CAPABILITIES, created };
      return { safeAdoption: report, dashboard: report };
    };
    const session = {
      operation: "migrate-run",
      version: 1,
      schemaVersion: 1,
      generatedAt: now.toISOString(),
      target: normal.project.root,
      sessionDir,
      planOnly,
      result: planOnly ? "plan-only" : failed ? "failed" : strictDeferred ? "adopted-with-strict-deferred" : "complete",
      localeDecision,
      capabilities: normal.project.capabilities,
      baseline: {
        statusPath: `${sessionDir}/${FILES.baseline}`,
        migratePlanPath: `${sessionDir}/${FILES.plan}`,
        taskCount: baseline.tasks.length,
        warningCount: baseline.warnings.length,
      },
      dryRun: reports(true),
      capabilityReports: outcome ? reports(false) : { safeAdoption: null, dashboard: null },
      commit: outcome?.commits.at(-1) ?? null,
      dashboard: dashboard === undefined ? null : yield* describeDashboard(dashboard),
      plan: yield* planFrom(normal, MOST_DETAILS),
      checks,
      strictDeferred,
      git: { before: gitRecord(baseline.workTree, branch), after: gitRecord(normal.workTree, branch) },
    };

    yield* progress("Writing the session");
    const [sessionPath, reportPath] = [`${sessionDir}/${FILES.session}`, `${sessionDir}/${FILES.report}`];
    yield* save(sessionDir, {
      [FILES.normal]: jsonText(statusRecord(normal, now)),
      [FILES.strict]: jsonText(statusRecord(strict, now)),
      [FILES.report]: sessionReport(session),
      [FILES.session]: jsonText(session),
    });
    return { ...session, sessionPath, reportPath };
  },
);
