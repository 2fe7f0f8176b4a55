import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { digest } from "../../domain/digest.ts";
import { reading } from "../../domain/errors.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { pendingTasks, publishPending } from "../../domain/records/pending.ts";
import { readCredentials } from "../../domain/signing/credentials.ts";
import type { Endorsement } from "../../domain/signing/endorsement.ts";
import type { Reviewers } from "../../domain/signing/reviewers.ts";
import type { SignatureVerdict } from "../../domain/signing/statements.ts";
import type { Cache } from "../cache/cache.ts";
import type { ScannedTask } from "../scanner/commit_audits.ts";
import { verify } from "./keygen.ts";

const HOUR = 3_600_000;

/** A verdict is cached by the signature, what was signed and the keys, so only a new one costs a process. */
export const endorsementsOf = Effect.fnUntraced(
  function* (reviewers: Reviewers, reader: Reader, cache: Cache, scanned: ReadonlyArray<ScannedTask>, known: Cache) {
    const list = digest(`${reviewers.allowedSigners}${reviewers.expires ? Math.floor(Date.now() / HOUR) : ""}`);
    const hasPending = yield* reading(() => pendingTasks(reader));
    const tasks = yield* reading(() =>
      scanned.map(({ location, facts }) => {
        const waiting = hasPending(location);
        const credentials = cache.memo(
          `credentials ${JSON.stringify([location.folder, waiting, facts.claim?.values])}`,
          (files) => {
            // The same records as the task's facts came from, or one seal could be judged and another verified.
            const draft = new Draft(files);
            if (waiting) publishPending(draft, location);
            return readCredentials(draft, location, facts.claim);
          },
        );
        return { ...credentials, folder: location.folder, key: `signed ${list} ${credentials.key}` };
      })
    );
    const verdicts = new Map(tasks.map(({ key }) => [key, known.recall<SignatureVerdict>(key)]));
    const unknown = tasks.flatMap(({ key, signed }) => signed && !verdicts.get(key) ? [{ ...signed, key }] : []);
    const found = yield* verify(reviewers, unknown);
    unknown.forEach(({ key }, index) => verdicts.set(key, known.memo(key, () => found[index])));
    known.save();

    return new Map(tasks.map(({ folder, key, closedAsSealed, entry }): [string, Endorsement] => {
      const verdict = verdicts.get(key) ?? "unsigned";
      const listed = reviewers.earlier.has(entry);
      return [folder, { verdict: verdict === "good" && !closedAsSealed ? "outgrown" : verdict, entry, listed }];
    }));
  },
);
