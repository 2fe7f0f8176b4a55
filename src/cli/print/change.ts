// How a writing command answers: a few lines, or the whole record with --json. In a pipe, the commands that scripts for
// coding-agent-harness may call give short JSON.
import * as Effect from "effect/Effect";
import type { TaskChanged } from "../../app/tasks/change_task.ts";
import type { Outcome } from "../../domain/changes/change.ts";
import { isLocal, LOCAL_TASKS } from "../../domain/project/layout.ts";
import { isWithin, targetPath } from "../../domain/project/paths.ts";
import { listedTaskRecord } from "../../domain/reports/task_record.ts";
import type { Task } from "../../domain/tasks/task.ts";
import { changedStep, noCommitNote } from "../../present/tasks.ts";
import { nextLines } from "../../present/words.ts";
import { isPiped, printJson, printLines } from "../output.ts";

export const commitLine = (outcome: Outcome): string =>
  noCommitNote(outcome) ?? `Committed ${outcome.commits.map((sha) => sha.slice(0, 7)).join(" and ")}.`;

export const isDryRun = ({ reason }: Outcome): boolean => reason === "dry-run";

export function commitRecord({ commits, reason, files }: Outcome, whole: boolean) {
  return {
    committed: commits.length > 0,
    ...commits.length > 0 ? { commitSha: commits.at(-1) } : { reason },
    ...whole && { allowedPaths: files.map(({ path }) => path).filter((path) => !isLocal(path)).sort() },
  };
}

const isBookkeeping = (path: string): boolean => isLocal(path) && !isWithin(path, LOCAL_TASKS.folder);

export const changeRecords = (outcome: Outcome) =>
  outcome.files.filter(({ path }) => !isBookkeeping(path)).map(({ path, action }) => ({
    destination: path,
    action: `${isDryRun(outcome) ? "would-" : ""}${action}`,
  }));

const SURFACES = [
  ["/module_plan.md", "module-plan-index"],
  ["/Module-Registry.md", "module-registry"],
  ["/harness.yaml", "module-registry"],
  ["Ledger.md", "harness-ledger"],
  ["/Closeout-SSoT.md", "closeout-ssot"],
] as const;

/** The shared files of a change: those outside the folder of its task, if it has one. */
export function governanceRecord(outcome: Outcome, whole: boolean, task?: Task) {
  const changes = outcome.files.filter(({ path }) => !(task && isWithin(path, task.folder)) && !isLocal(path)).map((
    { path },
  ) => ({
    destination: path,
    action: `${isDryRun(outcome) ? "would-" : ""}sync-governance`,
    surface: SURFACES.find(([name]) => path.endsWith(name))?.[1] ?? "project-file",
  }));
  return {
    changes: whole ? changes : changes.map(({ destination }) => ({ destination })),
    commit: commitRecord(outcome, whole),
  };
}

export const shortTaskRecord = (task: Task) => ({
  id: task.id,
  shortId: task.shortId,
  path: targetPath(task.folder),
  state: task.state,
  lifecycleState: task.lifecycleState,
  budget: task.budget,
  ...task.facts.record?.caveats.length && { caveats: task.facts.record.caveats.length },
});

export interface Presentation {
  readonly json: boolean;
  readonly headline: string;
  readonly outcome: Outcome;
  readonly next: string | undefined;
  /** For a command that no older script reads, which answers in words even in a pipe. */
  readonly inWords?: boolean;
  /** `whole` is for --json. */
  readonly record: (whole: boolean) => object;
}

export function presentChange({ json, headline, outcome, next, inWords, record }: Presentation): Effect.Effect<void> {
  if (json || (isPiped() && !inWords)) return printJson({ ...record(json), next: next ?? null });
  const dry = isDryRun(outcome);
  return printLines([
    ...dry ? outcome.moves.map(({ from, to }) => `would-move ${from} to ${to}`) : [],
    ...dry ? changeRecords(outcome).map(({ action, destination }) => `${action} ${destination}`) : [headline],
    commitLine(outcome),
    ...dry ? [] : nextLines(next),
  ]);
}

/** Presents a change whose record is a few facts and its commit. */
export const presentOutcome = (
  json: boolean,
  outcome: Outcome,
  headline: string,
  facts: object,
  next?: string,
  inWords = false,
) =>
  presentChange({
    inWords,
    json,
    outcome,
    headline,
    next,
    record: (whole) => ({
      ...isDryRun(outcome) && { dryRun: true, changes: changeRecords(outcome) },
      ...facts,
      governance: { commit: commitRecord(outcome, whole) },
    }),
  });

const EVENTS_IN_WORDS = ["start", "promote", "request-changes", "module-handoff", "migrate-task"];

/** A command's own top-level keys, or replacements for the usual ones. */
type Extra = (changed: TaskChanged, whole: boolean) => object;

export function taskPresentation(event: string, json: boolean, changed: TaskChanged, extra?: Extra): Presentation {
  const { task, outcome } = changed;
  return {
    json,
    outcome,
    ...changedStep(changed),
    inWords: EVENTS_IN_WORDS.includes(event),
    record: (whole) => ({
      event,
      task: whole ? listedTaskRecord(task) : shortTaskRecord(task),
      governance: governanceRecord(outcome, whole, task),
      ...isDryRun(outcome) && { dryRun: true, changes: changeRecords(outcome) },
      ...extra?.(changed, whole),
    }),
  };
}

/** Presents a change to one task. */
export const presentTask = (event: string, json: boolean, extra?: Extra) => (changed: TaskChanged) =>
  presentChange(taskPresentation(event, json, changed, extra));
