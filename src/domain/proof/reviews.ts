// Independent reviews. Each covers the paths that it saw, and together they add up.
import { token } from "../markdown/inline.ts";
import { eventsOf, type Records } from "../records/records.ts";
import type { EventOf } from "../records/schemas.ts";
import type { Proof } from "./proof.ts";

type Review = EventOf<"review">;

/** A test of names, which stops an agent that says what it is doing, and no other. */
export const isIndependent = ({ backend, reviewer }: Pick<Review, "backend" | "reviewer">): boolean =>
  [backend, reviewer].every((name) =>
    !/^(?:pending|todo|tbd|none|n\/a|me|author|)$|(?:^|[^a-z])(?:my)?self(?![a-z]|-hosted)|selfreview|same-agent|implement(?:ation|ing)-agent/
      .test(token(name))
  );

export const isAccepted = ({ disposition }: Pick<Review, "disposition">): boolean =>
  /^(?:accepted|approved|pass|passed|no-(?:blockers|blocking-findings|findings))$/.test(token(disposition));

/** The reviews that were made of the task's documents as they are now, optionally those under one name. */
export const currentReviews = (records: Records, { documents }: Proof, name?: string): Array<Review> =>
  eventsOf(records, "review").filter((review) =>
    isIndependent(review) && (name === undefined || review.name === name) &&
    Object.entries(documents).every(([file, hash]) => review.documents[file] === hash)
  );

/** Those of `paths` whose present content no review has accepted. The last word on a path counts. */
export const unreviewed = (
  reviews: ReadonlyArray<Review>,
  paths: ReadonlyArray<string>,
  { survey }: Proof,
): Array<string> =>
  paths.filter((path) => {
    const last = reviews.findLast((review) => review.paths[path] === survey?.snapshot.hashOf(path));
    return last === undefined || !isAccepted(last);
  });
