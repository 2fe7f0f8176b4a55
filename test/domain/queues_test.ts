import assert from "node:assert/strict";
import { editedTask, type Edits } from "../support/edited_task.ts";
import { lessonRow, lessonsFile, OPEN_FINDING, type TaskOptions } from "../support/fixtures.ts";

const SUBMITTED = { state: "review" };
const CLOSED: Edits = { "walkthrough.md": ["pending", "closed"] };
const TO_PROMOTE = lessonsFile("needs-promotion", lessonRow("LC-1", "needs-promotion"));

/** The lifecycle state, the queues, and the reasons for being in them. */
const CASES: ReadonlyArray<readonly [expected: string, TaskOptions, Edits?]> = [
  ["ready; active", { state: "not started" }],
  ["active; active", {}],
  ["blocked; blocked", { state: "blocked" }],
  ["unknown; missing-materials; invalid-task-state", { state: "nearly" }],
  ["in_review; review", SUBMITTED],
  ["in_review; missing-materials; missing-review-submission", SUBMITTED, { "review.md": [/## Agent[^]*/, ""] }],
  ["in_review; missing-materials; invalid-review-submission-task-key", SUBMITTED, { "review.md": ["-sums", "-other"] }],
  ["in_review; blocked; stale-review-submission-scanner", SUBMITTED, { "review.md": ["scanner/", "scanner/old-"] }],
  ["in_review; missing-materials; review-closeout-materials-incomplete", SUBMITTED, { "walkthrough.md": null }],
  ["in_review; missing-materials; missing-lesson-decision", SUBMITTED, { "lesson_candidates.md": "# Lessons\n" }],
  ["in_review; lessons", SUBMITTED, { "lesson_candidates.md": TO_PROMOTE }],
  [
    "review-blocked; blocked; open-blocking-finding,review-blocked-open-findings",
    { ...SUBMITTED, findings: [OPEN_FINDING] },
  ],
  ["closing; review", { state: "done" }],
  ["closed-review-pending; active", { state: "done" }, CLOSED],
  ["closed; finalized", { state: "done", budget: "simple" }],
  ["active; soft-deleted-superseded", { plan: "\n## Task Tombstone\n\nState: archived\n" }],
];

Deno.test("a task's lifecycle state and queues follow from its files", () => {
  for (const [expected, options, edits] of CASES) {
    const { lifecycleState, queues, queueReasons } = editedTask(options, edits);
    const found = [lifecycleState, queues.join(), queueReasons.map(({ code }) => code).join()];
    assert.equal(found.filter(Boolean).join("; "), expected);
  }
});
