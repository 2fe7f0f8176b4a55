import type { TaskChanged } from "../app/tasks/change_task.ts";
import type { NoCommitReason, Outcome } from "../domain/changes/change.ts";
import { placeOf, type Problem } from "../domain/checks/diagnostic.ts";
import { coach, likelyNextStep } from "../domain/gate/next_step.ts";
import { oneLine } from "../domain/markdown/inline.ts";
import { isLocal, LOCAL_FOLDER } from "../domain/project/layout.ts";
import type { Site } from "../domain/project/project.ts";
import { scopeOf } from "../domain/risk/scope.ts";
import type { Listing } from "../domain/tasks/summary.ts";
import { named } from "../domain/text.ts";
import type { Step } from "./words.ts";

/** The next step where there is no task. */
export const BEGIN = 'harness start <name> --plan "what will change"';

const NO_COMMIT: Readonly<Record<NoCommitReason, string>> = {
  "dry-run": "Dry run: nothing was written.",
  "no-changes": "There was nothing to commit.",
  "not-git": "Not committed: this is no Git repository.",
  "read-only-git": "Not committed: .git is read-only.",
  "local": "Kept on this machine.",
  "disabled": "Not committed: the settings say commit = false.",
};

export const noCommitNote = ({ reason }: Outcome): string | undefined => reason && NO_COMMIT[reason];

/** A branch that has a task's closing and not its code would say that something is done which is not there. */
function stepAfterClosing({ task, proof, outcome }: TaskChanged): string | undefined {
  if (proof === undefined || outcome.commits.length === 0 || !task.facts.record?.closedAt) return undefined;
  const own = new Set(scopeOf(task, proof).owned);
  const left = proof.survey?.snapshot.dirty.filter((path) => own.has(path)) ?? [];
  return left.length === 0 ? undefined : `# Only its record is committed. Still to commit: ${oneLine(named(left))}`;
}

export const changedStep = ({ task, proof, outcome }: TaskChanged): Step => ({
  headline: `${task.id}: ${task.lifecycleState === "closed" ? "closed" : task.state}${
    task.confirmed ? ", confirmed" : ""
  }, ${task.completion}%`,
  next: stepAfterClosing({ task, proof, outcome }) ?? (proof ? coach(task, proof).next : likelyNextStep(task)),
});

export function startedStep({ task, outcome }: TaskChanged, resumed: boolean, { root, localFolder }: Site): Step {
  const outside = isLocal(task.folder) && !localFolder.startsWith(`${root}/`);
  const where = outside ? ` ${LOCAL_FOLDER} stands for ${localFolder}.` : "";
  const headline = resumed
    ? `Resumed ${task.id}.`
    : `Started ${task.id} (${task.budget}). ${noCommitNote(outcome) ?? ""}`.trimEnd();
  return { headline: headline + where, next: likelyNextStep(task) };
}

export const taskLine = ({ id, state, completion, title, caveats }: Listing): string =>
  `${id}\t${state}\t${completion}%\t${oneLine([title, ...caveats.map((caveat) => `[${caveat}]`)].join(" "))}`;

/** What could not be read, and so may be missing from a list. */
export const listingWarnings = (tasks: ReadonlyArray<Listing>, problems: ReadonlyArray<Problem>): Array<string> =>
  [
    ...problems.filter(({ level }) => level === "failure"),
    ...tasks.flatMap(({ unreadable }) => unreadable),
  ].map((flaw) => `warning: ${placeOf(flaw)}: ${flaw.message}`);
