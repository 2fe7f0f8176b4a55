import { goalOf } from "../tasks/plan.ts";
import type { ProfileReview } from "../profiles/profile.ts";
import { isWithin } from "../project/paths.ts";
import { type Proof, standingRuns } from "../proof/proof.ts";
import { currentReviews, unreviewed } from "../proof/reviews.ts";
import { shellWord } from "../shell.ts";
import { commandOnActive } from "../tasks/location.ts";
import type { OpenTask } from "../tasks/task.ts";
import { traceOf } from "../contracts/trace.ts";
import { scopeOf } from "../risk/scope.ts";
import { firstFew } from "../text.ts";

const MOST_PATHS = 200;

/** What a reviewer who knows nothing of the task needs to be told. Paths that are reviewed already are left out. */
export function reviewPrompt(task: OpenTask, proof: Proof, plan: string, review: ProfileReview | undefined) {
  const changed = scopeOf(task, proof).owned;
  const left = unreviewed(currentReviews(task.records, proof, review?.name), changed, proof);
  const paths = left.length > 0 ? left : changed;
  const base = task.facts.record?.started?.base;
  const block = (title: string, lines: ReadonlyArray<string>): Array<string> =>
    lines.length === 0 ? [] : ["", title, ...lines.map((line) => `  ${line}`)];
  const flags = [
    ...review ? [`--review ${shellWord(review.name)}`] : [],
    `--backend ${review?.backend ? shellWord(review.backend) : "<tool>"} --reviewer <who> --summary "<what you found>"`,
    ...paths.length < changed.length && paths.length <= 10 ? paths.map((path) => `--path ${shellWord(path)}`) : [],
  ];
  const prompt = [
    `Review a change that you did not write: ${task.title} (${task.id}).`,
    "Look for what is wrong, missing or untested. Read the code itself, and change nothing.",
    ...block("It was meant to:", goalOf(plan)),
    ...block(
      `Files${base ? ` (git diff ${base.slice(0, 12)} shows the tracked ones)` : ""}:`,
      firstFew(paths, MOST_PATHS),
    ),
    ...block(
      "In the child repositories:",
      Object.entries(task.facts.record?.started?.children ?? {})
        .filter(([child, sha]) => sha !== "" && paths.some((path) => isWithin(path, child)))
        .map(([child, sha]) => `git -C ${shellWord(child)} diff ${shellWord(sha.slice(0, 12))}`),
    ),
    ...block(
      "It must hold that:",
      traceOf(task, proof).filter(({ binding }) => binding).map(({ id, statement }) => `${id}: ${statement}`),
    ),
    ...block(
      "What was run:",
      standingRuns(task.records).map(({ command, status, why }) => `${command}: ${status} (${why})`),
    ),
    ...block("Take care:", task.facts.record?.caveats ?? []),
    ...block(
      `This is the review "${review?.name}":`,
      review ? [review.purpose, ...review.instructions.split("\n")].filter(Boolean) : [],
    ),
    "",
    "Record the result, with --disposition changes-requested if anything must change:",
    `  ${commandOnActive({ id: task.id }, "review add", flags.join(" "))}`,
  ].join("\n");
  return { task: task.id, review: review?.name ?? null, paths, prompt };
}
