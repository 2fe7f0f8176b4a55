// What is held against the list of reviewers. It is read only where a project has that list.
import { digest } from "../digest.ts";
import { ifReadable } from "../errors.ts";
import type { Reader } from "../project/reader.ts";
import { readRecords } from "../records/records.ts";
import { closingOf, summarizeRecords } from "../records/summary.ts";
import { CONFIRMATION_KEYS } from "../tasks/audit.ts";
import { type Claim, sortedHashes } from "../tasks/confirmation.ts";
import { FILE } from "../tasks/files.ts";
import type { TaskLocation } from "../tasks/location.ts";
import { earlierEntry } from "./reviewers.ts";
import { lastingId, sealStatement, type Signed } from "./statements.ts";

/** What a task's files offer in order to be believed. */
export interface Credentials {
  readonly signed: Signed | null;
  /** A digest of `signed`. */
  readonly key: string;
  /** Whether the closing record holds only what the seal does. */
  readonly closedAsSealed: boolean;
  /** Changes with the confirmation, the seal and the closing record. */
  readonly entry: string;
}

export function readCredentials(reader: Reader, { id, folder }: TaskLocation, claim: Claim | null): Credentials {
  // A file that cannot be read is among the task's flaws already.
  const records = readRecords((file) =>
    file === FILE.events && ifReadable(() => reader.text(`${folder}/${file}`)) || ""
  );
  const { seal, facts } = summarizeRecords(records, folder, []);
  const closing = closingOf({ records, facts: { record: facts } })?.paths ?? {};
  const signed = claim && seal?.signature
    ? { ...sealStatement(id, claim.values, seal), signature: seal.signature }
    : null;
  const history = [CONFIRMATION_KEYS.map((key) => claim?.values[key]), seal?.digest, sortedHashes(closing)];
  return {
    signed,
    key: digest(JSON.stringify(signed)),
    closedAsSealed: Object.entries(closing).every(([path, hash]) => seal?.paths[path] === hash),
    entry: earlierEntry(lastingId(id), digest(JSON.stringify(history)).slice(0, 32)),
  };
}
