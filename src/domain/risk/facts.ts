// What the records say of a task's risk and findings, and how far its files agree.
import type { Records } from "../records/records.ts";
import type { EventOf } from "../records/schemas.ts";
import { FILE, type Flaw } from "../tasks/files.ts";
import type { Finding } from "../tasks/findings.ts";
import { isContracted, type Level, LEVELS } from "./levels.ts";
import { statedLevel, termsDigest } from "./risk_block.ts";

export interface RiskFacts {
  readonly level: Level;
  readonly dimensions: Readonly<Record<string, string>>;
  /** `null` if contract.yaml is gone. */
  readonly stated: string | null;
  /** Whether the contract is as it was when work began, or was last amended; `null` before work begins. */
  readonly accepted: boolean | null;
}

export function readRisk({ events }: Records, contract: string | undefined): RiskFacts | null {
  const classified = events.filter((event) => event.type === "classified");
  const level = LEVELS.findLast((level) => classified.some((event) => event.level === level));
  if (level === undefined) return null;
  const terms = events.findLast((event) => event.type === "contract");
  return {
    level,
    dimensions: classified.at(-1)?.dimensions ?? {},
    stated: contract === undefined ? null : statedLevel(contract),
    accepted: terms === undefined ? null : terms.digest === termsDigest(contract ?? ""),
  };
}

export type FindingEvent = EventOf<"finding">;

/** Each finding's steps so far, by its id. */
export const findingHistories = ({ events }: Records): Map<string, Array<FindingEvent>> =>
  Map.groupBy(events.filter((event) => event.type === "finding"), ({ finding }) => finding);

export const isSettled = (history: ReadonlyArray<FindingEvent> | undefined): boolean =>
  ["closed", "rejected"].includes(history?.at(-1)?.step ?? "");

/** A review's own finding waits for that review to pass, and not for a test. */
function provenTo(history: ReadonlyArray<FindingEvent> | undefined): string {
  const last = history?.at(-1);
  return (last?.step === "proposed" ? last.source?.kind : undefined) ?? last?.step ?? "proposed";
}

const isNumbered = (id: string): boolean => /^FND-\d+$/i.test(id);

/** The findings as the gate must see them: one that takes proof is open until the record closes it, row or no row. */
export function heldFindings(rows: ReadonlyArray<Finding>, records: Records, level: Level | undefined): Array<Finding> {
  const histories = findingHistories(records);
  const held = rows.map((row): Finding => {
    const history = histories.get(row.id);
    if (history === undefined && (row.severity === "P3" || !(isNumbered(row.id) || isContracted(level)))) return row;
    if (isSettled(history)) return row;
    const first = history?.[0]?.severity ?? row.severity;
    return { ...row, open: true, severity: first < row.severity ? first : row.severity, provenTo: provenTo(history) };
  });
  const deleted = [...histories].filter(([id, history]) => !isSettled(history) && !rows.some((row) => row.id === id));
  return [
    ...held,
    ...deleted.flatMap(([id, history]) =>
      history.slice(0, 1).map(({ severity, summary }): Finding => (
        {
          id,
          severity,
          summary,
          open: true,
          blocksRelease: false,
          disposition: "open",
          waiverBy: "",
          followUp: "",
          cites: [],
          line: 0,
          provenTo: provenTo(history),
        }
      ))
    ),
  ];
}

/** Two rows of one id, as a merge can leave them, would both be closed by the proof for either. */
export function repeatedFindings(rows: ReadonlyArray<Finding>, level: Level | undefined): Array<Flaw> {
  const seen = new Set<string>();
  return rows.filter(({ id }) => (isNumbered(id) || isContracted(level)) && seen.size === seen.add(id).size).map((
    { id, line },
  ) => ({
    code: "finding-id-repeated",
    file: FILE.review,
    line,
    message: `Two findings are called ${id}`,
    fix: "Give this one a number that no other has.",
  }));
}
