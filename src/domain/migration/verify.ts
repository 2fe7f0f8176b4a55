// Holds a recorded migration against the project as it is now. A session is a file that anyone may have edited.
import { diagnosticLine } from "../checks/diagnostic.ts";
import { asText, objectOf } from "../objects.ts";
import { valueAt, type Values } from "../presets/values.ts";
import { type Inspection, verdictOf } from "../reports/status_record.ts";
import { named } from "../text.ts";
import { CUTOVER_COUNTERS } from "./gaps.ts";
import { apartFromWorkTree, isDeclared, type MigrationPlan } from "./plan.ts";
import { ADOPTED_CAPABILITIES, gitRecord } from "./session.ts";

const failing = (rules: ReadonlyArray<readonly [holds: unknown, otherwise: string]>): Array<string> =>
  rules.filter(([holds]) => !holds).map(([, otherwise]) => otherwise);

const isEmpty = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

const REQUIRED = [
  "generatedAt",
  "plan.summary",
  "checks.normal.status",
  "checks.strict.status",
  "localeDecision.selected",
  "git.before",
  "git.after",
];

const DASHBOARD_FILES = ["index.html", "assets/dashboard-data.js", "data/status.json", "data/adoption.json"];

/** What is wrong with a session on its face. */
export function sessionFailures(session: Values, exists: (path: string) => boolean): Array<string> {
  const at = (path: string): unknown => valueAt(session, path);
  if (at("operation") !== "migrate-run") return ["This is no session of migrate-run"];
  return failing([
    [at("version") === 1 || at("schemaVersion") === 1, "The session's version is not 1"],
    [!at("planOnly"), "The session is only a plan. Run migrate-run without --plan-only"],
    ...REQUIRED.map((path) => [at(path), `The session has no ${path}`] as const),
    ...["sessionDir", "target"].map((key) => {
      const path = at(key);
      return [typeof path === "string" && exists(path), `The session's ${key} does not exist`] as const;
    }),
    ...at("dashboard")
      ? DASHBOARD_FILES.map((file) =>
        [exists(`${asText(at("dashboard.dir"))}/${file}`), `The session's dashboard has no ${file}`] as const
      )
      : [],
  ]);
}

export interface Present {
  readonly normal: Inspection;
  readonly strict: Inspection;
  readonly plan: MigrationPlan;
}

/** The same conditions hold for the plan that was recorded and for the one that would be made now. */
function cutoverFailures(plan: unknown, when: string): Array<string> {
  const at = (path: string): unknown => valueAt(objectOf(plan), path);
  const left = CUTOVER_COUNTERS.filter((counter) => at(`summary.${counter}`) !== 0)
    .map((counter) => `${counter} ${asText(at(`summary.${counter}`) ?? "not given")}`);
  const recommended = at("summary.recommendedCapabilities");
  return failing([
    [isDeclared({ mode: asText(at("mode")) }), `No capabilities are declared ${when}`],
    [left.length === 0, `Gaps remain ${when}: ${left.join(", ")}`],
    [isEmpty(recommended), `Capabilities are still recommended ${when}: ${recommended}`],
    [at("summary.fullCutoverEligible") === true, `The project is not eligible for a full cutover ${when}`],
  ]);
}

export function verifySession(session: Values, { normal, strict, plan }: Present, fullCutover: boolean) {
  const at = (path: string): unknown => valueAt(session, path);
  const { project, tasks, workTree } = normal;
  const [result, deferred] = [at("result"), at("strictDeferred")];
  const strictNow = verdictOf(apartFromWorkTree(strict));
  const strictFails = strictNow === "fail" || at("checks.strict.status") === "fail";
  const isOwned = ["owner", "trigger", "nextAction", "failureCount"].every((key) => valueAt(objectOf(deferred), key));
  const { staged } = gitRecord(workTree, null);
  const counted = Math.max(
    ...["baseline.taskCount", "plan.summary.tasks"].map((path) => Number(asText(at(path))) || 0),
  );

  const failures = failing([
    [at("git.before.inGit") && at("git.after.inGit") && workTree.inGit, "The project is not, or was not, in Git"],
    [isEmpty(at("git.after.staged")), "Files were staged when the run ended"],
    [staged.length === 0, `Files are staged now: ${named(staged)}`],
    ...ADOPTED_CAPABILITIES.map((wanted) =>
      [project.capabilities.some(({ name }) => name === wanted), `The project does not declare ${wanted}`] as const
    ),
    [at("localeDecision.selected") === project.locale, `The project's locale, ${project.locale}, is not the session's`],
    [tasks.length >= counted, `${tasks.length} tasks are in view, and there were ${counted}`],
    [result !== "failed" && at("checks.normal.status") !== "fail", "The run failed"],
    [normal.failures.length === 0, `The check fails now: ${named(normal.failures.map(diagnosticLine))}`],
    [!strictFails || isOwned, "The strict check fails, and the session does not defer that to an owner"],
    [result !== "complete" || strictNow !== "fail", "The session says complete, and the strict check fails now"],
  ]);
  const cutover = !fullCutover ? [] : [
    ...failing([
      [result === "complete", `The session's result is ${result}, not complete`],
      [!deferred, "The strict check was deferred"],
      [at("checks.strict.status") === "pass", "The recorded strict check did not pass"],
      [strictNow === "pass", "The strict check does not pass now"],
    ]),
    ...cutoverFailures(at("plan"), "in the session"),
    ...cutoverFailures(plan, "now"),
  ];
  const warnings = failing([
    [!(strictFails && isOwned), `The strict check is deferred, with ${strict.failures.length} failures now`],
  ]);
  return { failures: [...failures, ...cutover], warnings };
}
