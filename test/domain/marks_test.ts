import assert from "node:assert/strict";
import { reviewedPlan } from "../../src/domain/tasks/plan.ts";
import { fieldTable } from "../support/fixtures.ts";

const PLAN = "# Plan\n\nSelected budget: standard\n\n## Goal\n\nRound once.\n";
const TOMBSTONE = `\n## Task Tombstone\n\n${fieldTable({ State: "archived" })}`;

const EDITS: ReadonlyArray<readonly [string, string, boolean]> = [
  ["a tombstone", PLAN + TOMBSTONE, true],
  ["a tombstone, with CRLF", (PLAN + TOMBSTONE).replaceAll("\n", "\r\n"), true],
  ["a Chinese tombstone as a list", `${PLAN}\n## 任务墓碑\n\n- 状态：archived\n`, true],
  ["a Supersedes line at the end", `${PLAN}Supersedes: TASKS/a, TASKS/b\n${TOMBSTONE}`, true],
  ["one before other lines", PLAN.replace("Selected", "Supersedes: TASKS/a\nSelected"), true],
  ["one that names nothing", `${PLAN}Supersedes: none\n`, true],
  ["a sentence on such a line", `${PLAN}Supersedes: all of the above\n`, false],
  ["words below a tombstone", `${PLAN}${TOMBSTONE}\nRound twice.\n`, false],
  ["a fenced tombstone", `${PLAN}\n\`\`\`${TOMBSTONE}\`\`\`\n`, false],
];

for (const [edit, plan, same] of EDITS) {
  Deno.test(`${edit} ${same ? "leaves" : "changes"} what was reviewed`, () => {
    assert.equal(reviewedPlan(plan) === reviewedPlan(PLAN), same);
  });
}
