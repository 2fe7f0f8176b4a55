// The gate's rules about what was really run.
import { freshnessOf, movedSinceRun, type Proof, standingRuns, standingSkips } from "../proof/proof.ts";
import type { Run } from "../records/schemas.ts";
import { shellWord } from "../shell.ts";
import { commandOnActive } from "../tasks/location.ts";
import type { OpenTask } from "../tasks/task.ts";
import { named } from "../text.ts";
import { type Blocker, blocker } from "./blocker.ts";

export const validateCommand = (task: OpenTask): string =>
  commandOnActive(task, "validate", '--why "what this proves" -- <test command>');

export const coverCommand = (task: OpenTask): string =>
  commandOnActive(task, "validate", '--junit <report.xml> --why "the contract holds" -- <test command>');

const GENERATED_FOLDER =
  /^(?:.*\/)?(?:coverage|dist|build|target|out|node_modules|__pycache__|\.\w*_?cache|test-results)\//;

const MOST_IGNORED = 5;

/** The commands that would make Git ignore files which a run made, each from the nearest folder above it and here. */
function ignoreCommands(paths: ReadonlyArray<string>): Array<string> {
  const made = [...new Set(paths.map((path) => GENERATED_FOLDER.exec(path)?.[0] ?? path))].slice(0, MOST_IGNORED);
  return [...Map.groupBy(made, (path) => /^(?:\.\.\/)*/.exec(path)?.[0] ?? "")].map(([above, below]) => {
    const lines = below.map((path) => `/${path.slice(above.length).replace(/[\\*?[]| $/g, "\\$&")}`);
    return `printf '\\n%s\\n' ${lines.map(shellWord).join(" ")} >> ${above}.gitignore`;
  });
}

function faultOf(task: OpenTask, run: Run, proof: Proof, excused: ReadonlyArray<string>): Array<Blocker> {
  const again = commandOnActive(task, "validate", "--again");
  const command = `\`${run.command.length > 120 ? `${run.command.slice(0, 120)}…` : run.command}\``;
  if (run.status !== "passed") {
    const outcome = run.status === "failed"
      ? `failed with exit ${run.exitCode}`
      : `was ${run.status.replace("-", " ")}`;
    const dismiss = commandOnActive(task, "evidence dismiss", `${run.id} --reason "why"`);
    if (run.status === "not-started") {
      return blocker("run-failed", `${command} could not be started. Once it can be: ${again}`, dismiss);
    }
    return blocker("run-failed", `The last run of ${command} ${outcome}. If it was a mistake: ${dismiss}`, again);
  }
  const freshness = freshnessOf(run, proof, excused);
  if (freshness === "fresh") return [];
  if (freshness === "stale") {
    const moved = movedSinceRun(run, proof).filter((path) => !excused.includes(path));
    return blocker("run-stale", `Changed since ${command} passed: ${named(moved) || "the product"}`, again);
  }
  const generated = run.edited.filter((path) => proof.survey?.snapshot.untracked.includes(path));
  return blocker(
    "run-edited-tree",
    `Changed while ${command} ran: ${named(run.edited) || "the product"}`,
    [...ignoreCommands(generated), again].join(" && "),
  );
}

/** A run exists if code changed, each command's last run passed and is fresh, and the profile's checks were run. */
export function runBlockers(task: OpenTask, proof: Proof, excused: ReadonlyArray<string>): Array<Blocker> {
  const runs = standingRuns(task.records);
  const skips = standingSkips(task.records, "validation", proof, excused).map(({ label }) => label);
  const checks = proof.required.filter(({ kind }) => kind === "check");
  // A skip that names one of the profile's checks stands in for that check alone.
  const skipsAll = skips.some((label) => !checks.some(({ name }) => name === label));
  const code = proof.code.filter((path) => !excused.includes(path));
  const absent = checks.filter(({ name }) => !skips.includes(name) && !runs.some(({ check }) => check === name));
  return [
    ...skipsAll || code.length === 0 || runs.length > 0 || absent.length > 0
      ? []
      : blocker("run-missing", `Code changed and nothing was run: ${named(code)}`, validateCommand(task)),
    ...runs.filter(({ check }) => checks.some(({ name }) => name === check) ? !skips.includes(check ?? "") : !skipsAll)
      .flatMap((run) => faultOf(task, run, proof, excused)),
    ...absent.flatMap(({ name, purpose, command, paths }) =>
      blocker(
        "profile-check-missing",
        `The profile requires the check ${name} for ${named(paths)}`,
        commandOnActive(
          task,
          "validate",
          `--check ${shellWord(name)} --why ${shellWord(purpose)} --shell -- ${shellWord(command)}`,
        ),
      )
    ),
  ];
}
