// A checkpoint says "I have looked everything over". It holds until something changes or is recorded.
import { eventsOf, type Records } from "../records/records.ts";
import type { TaskEvent } from "../records/schemas.ts";
import { named } from "../text.ts";
import { isUnmoved, type Proof } from "./proof.ts";

/** Records that say nothing new about the work itself. */
export const NEUTRAL: ReadonlyArray<TaskEvent["type"]> = ["checkpoint", "published", "exported", "seal", "closed"];

/** The untracked files that the last checkpoint set aside, for as long as they stay untracked and unchanged. */
export function excludedPaths(records: Records, { survey }: Proof): Array<string> {
  const untracked = new Set(survey?.snapshot.untracked);
  return Object.entries(eventsOf(records, "checkpoint").at(-1)?.excluded ?? {})
    .filter(([path, hash]) => untracked.has(path) && survey?.snapshot.hashOf(path) === hash).map(([path]) => path);
}

/** Why the work is not in sync, if it is not. */
export function whyUnsynced(records: Records, proof: Proof): string | undefined {
  const checkpoint = eventsOf(records, "checkpoint").at(-1);
  if (checkpoint === undefined) return "There is no checkpoint yet";
  const holding = excludedPaths(records, proof);
  const lapsed = Object.keys(checkpoint.excluded).filter((path) => !holding.includes(path));
  if (lapsed.length > 0) return `Excluded paths have changed or are tracked now: ${named(lapsed)}`;
  if (!isUnmoved(checkpoint.fingerprint, proof)) {
    return `Changed since the checkpoint: ${named(proof.moved.get(checkpoint.fingerprint) ?? ["the product"])}`;
  }
  const later = [...records.events.filter(({ type }) => !NEUTRAL.includes(type)), ...records.runs].filter(({ at }) =>
    at > checkpoint.at
  );
  return later.length === 0
    ? undefined
    : `Recorded since the checkpoint: ${[...new Set(later.map(({ type }) => type))].join(", ")}`;
}
