// A handoff as Markdown. Users' text is escaped, and never starts a line outside a quote.
import { placeOf } from "../checks/diagnostic.ts";
import { codeSpan, escapeText, quote } from "../markdown/inline.ts";
import type { RunStanding } from "../reports/evidence_record.ts";
import { firstFew } from "../text.ts";
import type { Handoff } from "./handoff.ts";
import { formatTable } from "../markdown/tables.ts";

type Blocks = ReadonlyArray<string>;
type Evidence = Handoff["evidence"][number];

const MOST_PATHS = 100;

export const list = (items: ReadonlyArray<string>): Blocks =>
  items.length === 0 ? [] : [items.map((item) => `- ${item}`).join("\n")];

/** Without `orElse`, an empty section is left out. */
export const section = (title: string, blocks: Blocks, orElse?: string): Blocks =>
  blocks.length > 0 ? [`## ${title}`, ...blocks] : orElse === undefined ? [] : [`## ${title}`, orElse];

export const page = (...sections: ReadonlyArray<Blocks>): string => `${sections.flat().join("\n\n")}\n`;

const pathsOf = (paths: ReadonlyArray<string>): Array<string> => firstFew(paths, MOST_PATHS, codeSpan);

const VERDICTS: Readonly<Record<Handoff["readiness"]["status"], string>> = {
  "ready": "**Ready to hand off.**",
  "ready-with-dangerous-skips": "**Ready only because checks were skipped.**",
  "not-ready": "**Not ready to hand off.**",
};

const STANDINGS: Readonly<Record<RunStanding, readonly [passed: string, otherwise: string]>> = {
  "fresh": ["Passed", "Attempted"],
  "closing": ["Passed, as of closing", "Attempted"],
  "stale": ["Stale (passed, but files changed afterwards)", "Attempted"],
  "edited-the-tree": ["Stale (passed, but files changed as it ran)", "Attempted"],
  "superseded": ["Superseded (passed on an earlier run)", "Attempted earlier"],
  "dismissed": ["Dismissed (passed)", "Attempted and dismissed"],
  "red": ["Meant to fail, and passed", "RED, before the fix"],
  "capture-only": ["Captured, not as proof (exit 0)", "Attempted, not as proof"],
};

const failureOf = ({ status, exitCode }: Evidence): string => `${status.replace("-", " ")}, exit ${exitCode}`;

/** What a run amounts to. Only one that proves something starts with "Passed". */
export const outcomeOf = (run: Evidence): string =>
  run.status === "passed" ? STANDINGS[run.standing][0] : `${STANDINGS[run.standing][1]} (${failureOf(run)})`;

export const reviewOutcomeOf = (
  { changedSince, accepted }: Pick<Handoff["reviews"][number], "changedSince" | "accepted">,
): string => changedSince.length > 0 ? "Stale" : accepted ? "Accepted" : "Not accepted";

const isDismissedFailure = (run: Evidence): boolean => run.dismissedBecause !== null && run.status !== "passed";

const runs = (evidence: ReadonlyArray<Evidence>): Blocks =>
  list(evidence.map((run) =>
    [
      `**${outcomeOf(run)}:** ${codeSpan(run.command)}`,
      run.cwd === "." ? "" : ` in ${codeSpan(run.cwd)}`,
      run.check === null ? "" : `, for the check ${codeSpan(run.check)}`,
      run.why && `. ${run.proves ? "Shows" : "Meant to show"}: ${escapeText(run.why)}`,
    ].join("")
  ));

const warnings = ({ skips, evidence, cautions }: Handoff): Blocks =>
  section(
    "Dangerous skips and dismissed failures",
    list([
      ...skips.map(({ check, label, reason, mitigation, lapsed }) =>
        `**Skipped ${check}**${lapsed ? ", lapsed since" : ""} (${escapeText(label)}). Reason: ${escapeText(reason)}` +
        ` — Mitigation: ${escapeText(mitigation)}`
      ),
      ...cautions.map((caution) => `**Note:** ${escapeText(caution)}`),
      ...evidence.filter(isDismissedFailure).map((run) =>
        `**Dismissed a failure** of ${codeSpan(run.command)} (${failureOf(run)}). ` +
        `Reason: ${escapeText(run.dismissedBecause ?? "")}`
      ),
    ]),
  );

const verdict = ({ readiness, task }: Handoff): string =>
  VERDICTS[readiness.status] +
  (task.closedAt === null ? "" : " The task is closed, and is judged as it was then, without any later changes.");

/** A pull request is about merging, so it is called ready only if the work may be released too. */
function releaseVerdict(handoff: Handoff): string {
  const { readiness, reasons } = handoff.release;
  if (readiness === "READY" || !handoff.readiness.ready) return verdict(handoff);
  return `**Draft only:** ${
    escapeText(readiness === "NOT_READY" ? "the gate does not pass yet" : reasons.join("; "))
  }.`;
}

const requirements = ({ trace, riskLevel }: Handoff): Blocks =>
  section(
    `Requirements (${riskLevel})`,
    trace.length === 0 ? [] : [formatTable(
      ["Requirement", "Test", "Evidence"],
      trace.flatMap(({ id, weight, statement, tests }) => {
        const name = escapeText(`${id} (${weight}): ${statement}`);
        return tests.length === 0 ? [[name, "none", "none"]] : tests.map((
          { test, outcome, run },
        ) => [name, escapeText(test), escapeText(run ? `${outcome} in run ${run}` : outcome)]);
      }),
    )],
  );

const openChecks = ({ readiness }: Handoff): Blocks =>
  list(
    readiness.blockers.map((one) =>
      `${codeSpan(one.code)}: ${one.file && `${codeSpan(placeOf(one))}: `}${escapeText(one.message)}. ` +
      `To clear it: ${codeSpan(one.fix)}`
    ),
  );

const plan = (handoff: Handoff): Blocks => handoff.plan === "" ? [] : [quote(handoff.plan)];

const decisions = (handoff: Handoff): Blocks => [
  ...handoff.decisions.flatMap(({ text, specImpact, specRefs }) => [
    quote(text),
    ...specImpact === null
      ? []
      : [`Spec impact: ${specImpact}${specRefs.length > 0 ? ` (${pathsOf(specRefs).join(", ")})` : ""}`],
  ]),
  ...handoff.specImpact.flatMap((text) => ["Spec impact:", quote(text)]),
];

const reviews = (handoff: Handoff): Blocks => [
  ...handoff.reviews.flatMap(({ name, backend, reviewer, disposition, accepted, summary, paths, changedSince }) => [
    `**${reviewOutcomeOf({ changedSince, accepted })}:** ` +
    `${name === null ? "review" : codeSpan(name)} by ${escapeText(reviewer)} through ${escapeText(backend)} ` +
    `(${escapeText(disposition)}). Paths seen: ${paths.length}.` +
    (changedSince.length > 0 ? ` Changed since: ${pathsOf(changedSince).join(", ")}.` : ""),
    quote(summary),
  ]),
  ...handoff.reviews.length === 0 ? ["No independent review is recorded."] : [],
  ...handoff.requestedChanges === null ? [] : ["It was sent back for changes:", quote(handoff.requestedChanges)],
  handoff.confirmed ? "A person has confirmed the work." : "No person's confirmation is in force.",
];

const extras = ({ artifacts, exclusions, authorizations }: Handoff): Blocks => [
  ...section(
    "Authorized",
    list(authorizations.map(({ action, by, at }) => escapeText(`${action}, by ${by} at ${at}`))),
  ),
  ...section(
    "Artifacts",
    list(
      artifacts.map(({ name, kind, label, bytes, sha256, redaction, published }) =>
        `${codeSpan(name)} (${escapeText(kind)})${label && `: ${escapeText(label)}`} — ${bytes} bytes, ` +
        `SHA-256 ${codeSpan(sha256)}, redaction ${escapeText(redaction)}, ${published ? "" : "not "}published`
      ),
    ),
  ),
  ...section("Sync exclusions", list(exclusions.map(({ path, reason }) => `${codeSpan(path)}: ${escapeText(reason)}`))),
];

function checkout({ git, sync }: Handoff): Array<string> {
  const synced = `Sync: ${sync.status}${sync.reason === null ? "" : ` (${escapeText(sync.reason)})`}`;
  return git === null ? ["Git: no repository", synced] : [
    `Branch: ${git.branch === null ? "none (detached)" : codeSpan(git.branch)}`,
    `Commit: ${git.sha === null ? "none yet" : codeSpan(git.sha)}`,
    `Uncommitted changes: ${git.dirty ? "yes" : "no"}`,
    synced,
  ];
}

const NONE = "None recorded.";
const NO_RUN = "No validation is recorded.";

/** A `lasting` page leaves out the lines that committing it would make untrue. */
export const handoffPage = (handoff: Handoff, { lasting } = { lasting: false }): string =>
  page(
    [`# Handoff: ${escapeText(handoff.task.title)}`, verdict(handoff)],
    list([
      `Task: ${codeSpan(handoff.task.id)} (${handoff.task.state}, ${handoff.task.budget})`,
      ...lasting ? [] : checkout(handoff),
    ]),
    warnings(handoff),
    section("Context", handoff.context.map(quote), NONE),
    section("Plan", plan(handoff), NONE),
    section("Decisions and spec impact", decisions(handoff), NONE),
    section("Learning", handoff.learning.map(quote), NONE),
    section("Gaps", handoff.gaps.map(quote), NONE),
    section("Changed files", list(pathsOf(handoff.changedPaths)), "None found."),
    requirements(handoff),
    section("Evidence", runs(handoff.evidence), NO_RUN),
    section("Readiness", openChecks(handoff), "No check is open."),
    section("Review", reviews(handoff)),
    extras(handoff),
  );

/** A pull request's description. Of each command it has the last run only. */
export const pullRequestPage = (handoff: Handoff): string =>
  page(
    section("Summary", [quote(handoff.task.title), releaseVerdict(handoff)]),
    warnings(handoff),
    section("Plan", plan(handoff), NONE),
    section("Decisions", decisions(handoff), NONE),
    section("Learning and gaps", [
      ...handoff.learning.flatMap((text) => ["Learned:", quote(text)]),
      ...handoff.gaps.flatMap((text) => ["Gap:", quote(text)]),
    ], NONE),
    requirements(handoff),
    section("Validation", runs(lastRuns(handoff)), NO_RUN),
    section("Review", reviews(handoff)),
    extras(handoff),
    section("Open checks", openChecks(handoff), "None."),
  );

export const lastRuns = ({ evidence }: Handoff): Array<Evidence> =>
  evidence.filter(({ mode, standing }) => mode === "validate" && standing !== "superseded");
