import assert from "node:assert/strict";
import { type Level, weigh } from "../../src/domain/checks/diagnostic.ts";
import { checkTask } from "../../src/domain/checks/tasks.ts";
import { editedTask, type Edits } from "../support/edited_task.ts";
import * as fixtures from "../support/fixtures.ts";
import { BINARY } from "../support/memory_reader.ts";

const { CONFLICT, fieldTable, indexFile, OPEN_FINDING, phaseRow, table } = fixtures;

const finding = (cells: string) => ({ findings: [`R-001 | ${cells}`] });
const phase = (kind: string, state: string, completion: number) => ({
  phases: [phaseRow("P1", kind, state, completion)],
});
const strategy = (text: string): Edits => ({ "execution_strategy.md": text });
const ASKED = `## Subagent Delegation Decision\n\n${table("Question | Decision", "Use a worker? | ask-user")}\n`;
const HALF_DONE = { state: "done", ...phase("execution", "in_progress", 50) };
const PROVENANCE = `## Scaffold Provenance\n\n${
  fieldTable({
    "Created By": "historical-backfill",
    "Created At": "2026-03-04",
    Budget: "standard",
    "Template Source": "ours",
  })
}`;

const CASES: ReadonlyArray<readonly [expected: `${Level} ${string}` | "", fixtures.TaskOptions, Edits?]> = [
  ["", {}],
  ["", { state: "review" }],
  ["", { state: "done", budget: "simple" }],
  ["failure unreadable-file", {}, { "review.md": BINARY }],
  ["failure conflict-marker", {}, { "findings.md": CONFLICT }],
  ["failure unreadable-finding", finding("P1 | Leak | E-001 | maybe | open | no | none")],
  ["failure invalid-tombstone-state", { plan: "\n## Task Tombstone\n\nState: gone\n" }],
  ["contract invalid-task-state", { state: "nearly" }],

  ["contract review-section-missing", {}, { "review.md": ["Confidence Challenge", "Doubts"] }],
  ["strict-only review-evidence-missing", {}, { "review.md": [/\| E-001.*\n/, ""] }],
  ["contract verifier-incomplete", {}, { "review.md": ["A colleague.", "verifier-backed\nverdict: pass"] }],
  ["contract finding-format", finding("P3 | Leak | E-001 | no | shrugged | no | none")],
  ["contract open-blocking-finding", { findings: [OPEN_FINDING] }],
  ["contract finding-follow-up-missing", finding("P3 | Leak | E-001 | no | deferred | no | none")],
  ["strict-only finding-evidence-unknown", finding("P3 | Leak | E-009 | no | closed | no | none")],

  ["failure phase-column-missing", {}, { "visual_map.md": ["Blocking Risk", "Worries"] }],
  ["failure phase-row-overlong", {}, { "visual_map.md": ["the team", "the | team"] }],
  ["failure phase-value-invalid", phase("execution", "nearly", 50)],
  ["failure phase-completion-invalid", phase("execution", "done", 90)],
  ["failure phase-completion-invalid", phase("execution", "in_progress", 101)],
  ["failure missing-execution-phase", phase("gate", "planned", 0)],
  ["failure visual-map-contract-missing", {}, { "visual_map.md": ["v1.0", ""] }],
  ["warning visual-map-empty", { phases: [] }],
  ["warning visual-map-legacy", {}, { "visual_map.md": "", "visual_roadmap.md": "# Roadmap\n" }],

  ["adoption task-contract-missing", {}, { "task_plan.md": [/Task Contract.*/, ""] }],
  ["failure missing-file-findings.md", {}, { "findings.md": null }],
  ["strict-only missing-task-audit-metadata", {}, { "INDEX.md": null }],
  ["failure invalid-task-audit-created-at", {}, { "INDEX.md": indexFile({ "Created At": "2026-02-30" }) }],
  ["failure missing-task-audit-exception-reason", {}, { "INDEX.md": indexFile({ "Created By": "manual-exception" }) }],
  ["", {}, { "INDEX.md": null, "brief.md": PROVENANCE }],
  ["failure scaffold-provenance-not-at-end", {}, { "INDEX.md": null, "brief.md": `${PROVENANCE}\n## More\n` }],
  ["failure budget-lowered", {}, { "task_plan.md": ["standard", "simple"] }],
  ["", {}, { "task_plan.md": ["Round once.", "[The goal]"] }],
  ["contract unedited-template-material", { state: "review" }, { "task_plan.md": ["Round once.", "[The goal]"] }],

  [
    "contract worker-authorization-incomplete",
    {},
    strategy(`## Subagent Authorization\n\n${table("Role | Status | Scope", "worker | authorized | pending")}`),
  ],
  ["contract worker-decision-unresolved", {}, strategy(ASKED)],
  ["contract worker-decision-incomplete", {}, strategy(ASKED + table("Gate | State", "worker | denied"))],

  ["warning phase-unfinished", HALF_DONE],
  ["failure phase-unfinished", HALF_DONE, { "walkthrough.md": ["pending", "closed"] }],
  ["warning confirmation-invalid", { state: "review" }, {
    "INDEX.md": indexFile({
      ...fixtures.confirmationFields("sums"),
      "Human Review Status": "confirmed",
      "Review Commit SHA": "trust-me",
    }),
  }],
];

Deno.test("each fault in a task gives its one code, at its level", () => {
  for (const [expected, options, edits] of CASES) {
    const found = checkTask(editedTask(options, edits)).map(({ level, code }) => `${level} ${code}`);
    assert.equal(found.join(", "), expected, JSON.stringify([expected, found, options, edits]));
  }
});

const AS_SAVED: Readonly<Record<string, (text: string) => string>> = {
  "CRLF and a BOM": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "no-break spaces": (text) => text.replace(/(?<=\w) (?=\w)/g, "\u00a0"),
  "space at the ends of lines": (text) => text.replaceAll("\n", "  \n"),
};

Deno.test("how an editor saves a task's files changes nothing", () => {
  for (const [name, save] of Object.entries(AS_SAVED)) {
    const files = Object.entries(fixtures.taskFiles("sums", { state: "review" }));
    const edits = files.map(([file, text]) => [file, save(`${text}\nThe end\n`)]);
    const task = editedTask({ state: "review" }, Object.fromEntries(edits));
    assert.deepEqual([checkTask(task), task.queues], [[], ["review"]], name);
  }
});

Deno.test("a level weighs differently in a strict check and while adopting", () => {
  const levels: ReadonlyArray<Level> = ["failure", "contract", "strict-only", "adoption", "warning"];
  const problems = levels.map((level) => ({ level, code: level, file: "", line: 0, message: "", fix: "" }));
  const failing = (strict: boolean) => weigh(problems, strict).map(({ severity }) => severity === "failure");
  assert.deepEqual(failing(true), [true, true, true, false, false]);
  assert.deepEqual(failing(false), [true, false, false, false]);
});
