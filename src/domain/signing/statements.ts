// What a reviewer's key signs. A statement names its task, so that its signature fits no other.
import { digest } from "../digest.ts";
import type { EventOf } from "../records/schemas.ts";
import { type AuditValues, CONFIRMATION_KEYS } from "../tasks/audit.ts";
import { type Reviewed, sortedHashes } from "../tasks/confirmation.ts";

/** Keeps a signature that was made for Git or for a file from passing as one of ours. */
export const NAMESPACE = "harness-review";

export interface Statement {
  readonly text: string;
  /** The email of whoever makes it, which a certificate has to name. */
  readonly email: string;
}

export interface Signed extends Statement {
  readonly signature: string;
}

export type SignatureVerdict = "good" | "unlisted" | "mismatch";

/** A module's task loses the `TASKS` in its id when the project changes layout. */
export const lastingId = (id: string): string => id.replace(/^(MODULES\/[^/]+)\/TASKS\//, "$1/");

/** The commit's id is left out: it is made under the lock, which is not held while a person signs. */
export const sealStatement = (id: string, values: AuditValues, { documents, paths }: Reviewed): Statement => ({
  email: values.reviewerEmail ?? "",
  text: `seal/v1 ${
    digest(JSON.stringify([
      lastingId(id),
      CONFIRMATION_KEYS.filter((key) => key !== "reviewCommitSha").map((key) => values[key]),
      sortedHashes(documents),
      sortedHashes(paths),
    ]))
  }\n`,
});

/** The time is in it, so that a grant cannot be moved to after its revocation. */
export const grantStatement = (
  id: string,
  { action, by, at }: Pick<EventOf<"authorization">, "action" | "by" | "at">,
): Statement => ({
  email: /<([^<>]*)>$/.exec(by)?.[1] ?? "",
  text: `grant/v1 ${digest(JSON.stringify([lastingId(id), action, by, at]))}\n`,
});
