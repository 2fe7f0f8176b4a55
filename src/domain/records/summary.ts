// What a task's records amount to: the part of them that every view of the task needs.
import { objectOf } from "../objects.ts";
import type { Exported } from "../proof/exported.ts";
import { standingRuns } from "../proof/proof.ts";
import { FILE, type Flaw } from "../tasks/files.ts";
import { eventsOf, type Records } from "./records.ts";
import type { EventOf } from "./schemas.ts";
import { isLocal } from "../project/layout.ts";
import { shellWord } from "../shell.ts";

export interface RecordFacts {
  readonly started: EventOf<"started"> | null;
  readonly closedAt: string | null;
  /** The id of the confirmation that was last made void. */
  readonly voided: string | null;
  /** Paths that the records show to have been changed, for when history cannot. Empty once the task is closed. */
  readonly seenPaths: ReadonlyArray<string>;
  /** Its exports, test reports and review files, which are no part of the product. */
  readonly exported: ReadonlyArray<string | Exported>;
  /** Skips, dismissed failures and the like, which are shown wherever the task is. */
  readonly caveats: ReadonlyArray<string>;
}

export interface RecordSummary {
  readonly facts: RecordFacts | null;
  /** The seal in force. */
  readonly seal: EventOf<"seal"> | null;
  readonly flaws: ReadonlyArray<Flaw>;
}

const gone = (folder: string, file: string, message: string): Flaw => ({
  code: "records-missing",
  file,
  line: 0,
  message,
  fix: isLocal(folder)
    ? "Restore the file from a backup, or start the task anew."
    : `git restore --source=HEAD -- ${shellWord(`${folder}/*.jsonl`)}  # or from the last commit that had them`,
});

/** `promised` are the records that the audit table names. */
export function summarizeRecords(
  { events, runs, flaws }: Records,
  folder: string,
  promised: ReadonlyArray<string | undefined>,
): RecordSummary {
  let started: RecordFacts["started"] = null;
  let seal: RecordSummary["seal"] = null;
  let closedAt: string | null = null;
  let voided: string | null = null;
  const seen = new Set<string>();
  const exported: Record<string, string> = {};
  const reports = new Set<string>();
  for (const { paths, junit, provenance } of runs) {
    for (const path in paths) seen.add(path);
    if (junit !== undefined) reports.add(junit);
    provenance?.inputs.forEach((path) => reports.add(path));
  }
  const caveats: Array<string> = [];
  const held = new Set(runs.map(({ id }) => id));
  const lost: Array<string> = [];
  for (const event of events) {
    if ("paths" in event) Object.keys(objectOf(event.paths)).forEach((path) => seen.add(path));
    if (event.type === "started") [started, seal, closedAt] = [event, null, null];
    else if (event.type === "moved") started &&= Object.assign({}, started, { committedIn: null });
    else if (event.type === "reworked") [seal, voided] = [null, event.confirmation];
    else if (event.type === "seal") [seal, voided] = [event, null];
    else if (event.type === "exported") Object.assign(exported, event.entries);
    else if (event.type === "closed") closedAt = event.at;
    else if (event.type === "published") lost.push(...event.runs.filter((id) => !held.has(id)));
    else if (event.type === "assessed") event.inputs.forEach((path) => reports.add(path));
    else if (event.type === "contract" && event.amended !== null) {
      caveats.push(`amended the contract: ${event.amended}`);
    } else if (event.type === "finding" && event.step === "rejected") {
      caveats.push(`rejected ${event.finding}: ${event.note}`);
    } else if (event.type === "existing") {
      caveats.push(`found in ${event.reference} already, with no RED run: ${event.reason}`);
    } else if (event.type === "skip") caveats.push(`skipped ${event.check} (${event.label}): ${event.reason}`);
    else if (event.type === "dismissed" && event.status !== "passed") {
      caveats.push(`dismissed a ${event.status} run of ${event.command}: ${event.reason}`);
    }
  }
  // A merge can close a task for which another branch had a failing run.
  if (closedAt !== null && runs.some(({ status }) => status !== "passed")) {
    const weighed = events.findLast((event) => event.type === "closed")?.evidence ?? [];
    for (const { id, status, command } of standingRuns({ events, runs, flaws })) {
      if (status !== "passed" && !weighed.includes(id)) {
        caveats.push(`was closed unaware of a ${status} run of ${command}`);
      }
    }
  }
  const missing = flaws.length > 0 ? [] : [
    ...promised.every((wanted) => wanted === undefined || events.some(({ id }) => id === wanted))
      ? []
      : [gone(folder, FILE.events, "The task's records are gone")],
    ...lost.length === 0 ? [] : [gone(folder, FILE.evidence, `Recorded runs are gone: ${lost.slice(0, 5).join(", ")}`)],
  ];
  const facts = events.length + runs.length === 0 ? null : {
    started,
    closedAt,
    voided,
    seenPaths: closedAt === null ? [...seen] : [],
    exported: [...reports, ...Object.entries(exported).map(([path, entry]) => ({ path, entry }))],
    caveats,
  };
  return { facts, seal, flaws: [...flaws, ...missing] };
}

/** The closing record in force. Reopening a task leaves the old one among its events. */
export const closingOf = ({ records, facts }: { records: Records; facts: { record: RecordFacts | null } }) =>
  facts.record?.closedAt ? eventsOf(records, "closed").at(-1) : undefined;
