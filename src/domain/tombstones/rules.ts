// Who may put a task away, and on what terms.
import { BadUsage, Refused } from "../errors.ts";
import { AUDIT_FILE } from "../presets/bundle.ts";
import { isConcrete, nameOf, token } from "../markdown/inline.ts";
import { shellWord } from "../shell.ts";
import { archiveBlockReason } from "../tasks/archivable.ts";
import { FILE } from "../tasks/files.ts";
import { hasLessonWork } from "../tasks/lessons.ts";
import { commandFor } from "../tasks/location.ts";
import { TOMBSTONE_KEYS } from "../tasks/plan.ts";
import { isUnbegun } from "../tasks/state.ts";
import type { OpenTask, Task } from "../tasks/task.ts";
import { isLocal } from "../project/layout.ts";
import { named } from "../text.ts";

/** What someone says in order to drop a task. */
export interface Consent {
  readonly reason?: string | undefined;
  readonly deletedBy?: string | undefined;
  readonly confirm?: string | undefined;
  readonly allowOpenFindings?: boolean | undefined;
}

const isActor = (name = ""): boolean =>
  isConcrete(name.trim()) && !["coordinator", "agent", "unknown"].includes(token(name));

/** The record is asked too, since anyone can type "planned". */
const isDraft = (task: Task): boolean => isUnbegun(task.state) && !task.facts.record?.started;

/** Why dropping a task would drop work or a judgement with it; `undefined` for an untouched draft. */
function stakeIn(task: OpenTask): string | undefined {
  if (!isDraft(task)) return task.state === "planned" ? "was started" : `is ${task.state}`;
  if (task.submitted || task.confirmation !== null) return "was submitted for review";
  if (task.facts.progress.evidence.length + task.records.runs.length > 0) return "has evidence";
  if (task.queueReasons.some(({ queue }) => queue === "blocked")) return "is blocked";
  if (hasLessonWork(task.facts.lessons)) return "has a lesson waiting";
  return task.closeoutStatus === "closed" ? "is closed" : undefined;
}

function refusalOfConsent(task: Task, { reason, deletedBy, confirm }: Consent, why: string): Refused | undefined {
  const lacking = [
    ...reason ? [] : ['--reason "why"'],
    ...isActor(deletedBy) ? [] : ['--deleted-by "the person who decided"'],
    ...confirm === task.id ? [] : [`--confirm ${shellWord(task.id)}`],
  ];
  return lacking.length === 0 ? undefined : new Refused({
    code: "consent-missing",
    message: `${why}, so a person has to answer for it`,
    hint: `Once they have agreed, add: ${lacking.join(" ")}`,
  });
}

/** For superseding and soft-deleting. */
export function refusalOfDropping(task: OpenTask, consent: Consent): Refused | undefined {
  const stake = stakeIn(task);
  const refusal = stake && refusalOfConsent(task, consent, `${task.id} ${stake}`);
  if (refusal) return refusal;
  return isDraft(task) || task.reviewStatus !== "blocked-open-findings" || consent.allowOpenFindings
    ? undefined
    : new Refused({
      code: "open-findings",
      message: `${task.id} has open findings, which would drop out of view with it`,
      hint: `Resolve them in ${FILE.review}, or add --allow-open-findings.`,
    });
}

export function refusalOfSuccessor(task: Task, successor: Task): Refused | undefined {
  const refuse = (message: string, hint: string) => new Refused({ code: "bad-successor", message, hint });
  if (successor.folder === task.folder) return refuse("A task cannot supersede itself", "Name another with --by.");
  const { tombstone } = successor.facts.plan;
  if (tombstone !== null) {
    return refuse(`${successor.id} is ${tombstone.state} itself`, commandFor(successor, "task-reopen"));
  }
  return isLocal(successor.folder) && !isLocal(task.folder)
    ? refuse(`${successor.id} is on this machine only`, commandFor(successor, "promote"))
    : undefined;
}

/** `files` are all that is in the task's folder, by their paths in it. */
export function refusalOfErasing(task: OpenTask, files: ReadonlyArray<string>, consent: Consent): Refused | undefined {
  const known: ReadonlyArray<string> = Object.values(FILE);
  const audit = `${task.facts.plan.evidenceBundle}/${AUDIT_FILE}`;
  const others = files.filter((file) => !known.includes(file) && `${task.folder}/${file}` !== audit);
  const stake = stakeIn(task) ?? (others.length > 0 ? `holds ${named(others)}` : undefined);
  return stake === undefined ? refusalOfConsent(task, consent, `This removes ${task.id} for good`) : new Refused({
    code: "not-a-draft",
    message: `${task.id} ${stake}, and only an untouched draft can be removed for good`,
    hint: commandFor({ id: task.id }, "task-delete", "--soft"),
  });
}

export function refusalOfArchiving(task: Task, archivedBy: string | undefined): Refused | undefined {
  const why = archiveBlockReason(task);
  if (why !== "") {
    const hint = commandFor(task, task.facts.plan.tombstone === null ? "next" : "task-reopen");
    return new Refused({ code: "not-archivable", message: `Cannot archive ${task.id}: ${why}`, hint });
  }
  return isActor(archivedBy) ? undefined : new Refused({
    code: "consent-missing",
    message: "An archived task records who put it away",
    hint: 'Add: --archived-by "the person who decided"',
  });
}

const RESERVED =
  /^(?:operator|timestamp|(?:original|storage) path|archived (?:by|at)|review (?:confirm.*|commit sha))$/;

/** More rows for a tombstone, from `key=value` pairs. */
export function readArchiveFields(pairs: ReadonlyArray<string>): Array<readonly [string, string]> | BadUsage {
  const taken = new Set(Object.values(TOMBSTONE_KEYS).flat());
  const fields: Array<readonly [string, string]> = [];
  for (const pair of pairs) {
    const [, key = "", value = ""] = /^([^=|\r\n]+)=(.*)$/s.exec(pair) ?? [];
    const name = nameOf(key);
    if (name === "" || taken.has(name) || RESERVED.test(name)) {
      return new BadUsage({
        message: `--archive-field ${shellWord(pair)} ${name === "" ? "is not key=value" : "repeats a row's key"}`,
        hint: "Give each key once, without a |, and none that the tombstone has already.",
      });
    }
    taken.add(name);
    fields.push([key, value]);
  }
  return fields;
}
