// The gate's rules about reviews, and about what someone who takes the work over needs.
import { whyUnsynced } from "../proof/checkpoint.ts";
import { type Proof, standingSkips } from "../proof/proof.ts";
import { currentReviews, isAccepted, unreviewed } from "../proof/reviews.ts";
import { eventsOf, notesOf } from "../records/records.ts";
import { shellWord } from "../shell.ts";
import { scopeOf } from "../risk/scope.ts";
import { commandOnActive } from "../tasks/location.ts";
import type { OpenTask } from "../tasks/task.ts";
import { named } from "../text.ts";
import { type Blocker, blocker } from "./blocker.ts";

export function profileReviewBlockers(task: OpenTask, proof: Proof, excused: ReadonlyArray<string>): Array<Blocker> {
  const skips = standingSkips(task.records, "review", proof, excused).map(({ label }) => label);
  return proof.required.filter(({ kind, name }) => kind === "review" && !skips.includes(name)).flatMap(
    ({ name, paths }) => {
      const left = unreviewed(
        currentReviews(task.records, proof, name),
        paths.filter((path) => !excused.includes(path)),
        proof,
      );
      const fix = commandOnActive(task, "review prompt", shellWord(name));
      return left.length === 0
        ? []
        : blocker("profile-review-missing", `The profile requires the review ${name} of ${named(left)}`, fix);
    },
  );
}

export function independentReviewBlockers(
  task: OpenTask,
  proof: Proof,
  excused: ReadonlyArray<string>,
): Array<Blocker> {
  if (standingSkips(task.records, "review", proof, excused).length > 0) return [];
  const reviews = currentReviews(task.records, proof);
  const left = unreviewed(
    reviews,
    scopeOf(task, proof).owned.filter((path) => !excused.includes(path)),
    proof,
  );
  if (left.length === 0 && reviews.some(isAccepted)) return [];
  const fix = commandOnActive(task, "review prompt");
  if (eventsOf(task.records, "review").length === 0) {
    return blocker("review-missing", "No one else has reviewed it", fix);
  }
  if (reviews.length === 0) {
    return blocker("review-stale", `Changed since it was reviewed: ${Object.keys(proof.documents).join(" or ")}`, fix);
  }
  return blocker("review-stale", `No review has accepted, as it is now: ${named(left) || "the task"}`, fix);
}

export const planBlockers = (task: OpenTask): Array<Blocker> =>
  task.facts.plan.hasGoal || notesOf(task.records, "plan").length > 0
    ? []
    : blocker("plan-missing", "It has no plan", commandOnActive(task, "plan", '"what will change, and why"'));

export function decisionBlockers(task: OpenTask): Array<Blocker> {
  const { records } = task;
  const noted = notesOf(records, "decision").length > 0 && notesOf(records, "spec-impact").length > 0;
  const fix = commandOnActive(task, "decide", '"what was chosen, and why" --no-spec-impact');
  return noted || eventsOf(records, "decision").length > 0
    ? []
    : blocker("decision-missing", "No decision says what it means for the spec", fix);
}

export function syncBlockers(task: OpenTask, proof: Proof, excused: ReadonlyArray<string>): Array<Blocker> {
  const why = whyUnsynced(task.records, proof);
  const skipped = standingSkips(task.records, "sync", proof, excused).length > 0;
  return why === undefined || skipped ? [] : blocker("sync-needed", why, commandOnActive(task, "sync"));
}
