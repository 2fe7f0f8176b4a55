import assert from "node:assert/strict";
import { readOutline } from "../../src/domain/markdown/outline.ts";
import { applySplices } from "../../src/domain/markdown/splice.ts";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { readCloseoutRows, saysClosed } from "../../src/domain/tasks/closeout.ts";
import { hasLessonWork, isLessonDecided, readLessons } from "../../src/domain/tasks/lessons.ts";
import { completionOf, FINISHED, readPhases, writePhase } from "../../src/domain/tasks/phases.ts";
import { readState, writeState } from "../../src/domain/tasks/state.ts";
import { folderOf, lessonRow, lessonsFile, PHASE_COLUMNS, phaseRow, table } from "../support/fixtures.ts";
import { memoryReader } from "../support/memory_reader.ts";

const STATES: ReadonlyArray<readonly [text: string, value: string, source: string, onceBlocked?: string]> = [
  ["## Current Status\n\nin_progress\n", "in_progress", "explicit", "## Current Status\n\nblocked\n"],
  ["## Status\n\n**In Progress** (again)\n", "in_progress", "explicit", "## Status\n\n**blocked** (again)\n"],
  ["\uFEFF## Status\r\n\r\n`completed`\r\n", "done", "explicit", "\uFEFF## Status\r\n\r\n`blocked`\r\n"],
  ["## 状态：审查中\n", "review", "explicit", "## 状态：已阻塞\n"],
  ["## Current\u00a0Status\n\n- Status: doing\n", "in_progress", "explicit"],
  ["## Status\n\n✅ done\n", "done", "explicit"],
  ["---\ntitle: x\nstatus: done\n---\n## Status\n\nin_progress\n", "in_progress", "explicit"],
  ["## Status\n\nin\\_progress\n", "in_progress", "explicit", "## Status\n\nblocked\n"],
  ["## Status\n\nin\u00a0progress\n", "in_progress", "explicit", "## Status\n\nblocked\n"],
  ["## Status\n\n<b>doing</b>\n", "in_progress", "explicit", "## Status\n\n<b>blocked</b>\n"],
  ["## Status: <!-- done --> doing\n", "in_progress", "explicit", "## Status: <!-- done --> blocked\n"],
  ["## Status\n\n~~done~~ doing\n", "in_progress", "explicit", "## Status\n\n~~done~~ blocked\n"],
  ["## Status\n\ndone → doing\n", "in_progress", "explicit", "## Status\n\ndone → blocked\n"],
  ["## Status\n\ndoing (next -> review)\n", "in_progress", "explicit"],
  ["## 📌 Status\n\ndoing\n", "in_progress", "explicit", "## 📌 Status\n\nblocked\n"],
  ["## 1. Status - doing\n", "in_progress", "explicit", "## 1. Status - blocked\n"],
  ["## Status\n\nnearly done\n", "unknown", "invalid"],
  ["## Status\n\ndone / blocked\n", "unknown", "invalid"],
  ["## Status\n\ndone?\n", "unknown", "invalid"],
  ["```\n## Status\n\ndone\n```\n", "unknown", "missing"],
  ["", "unknown", "missing"],
  [table("Step | Status", "One | done", "Two | not done"), "planned", "legacy-table"],
  [table("Step | Status", "One | merged", "Two | done"), "done", "legacy-table"],
];

Deno.test("a state is read through its markup, and written where it is read", () => {
  for (const [text, value, source, onceBlocked] of STATES) {
    assert.partialDeepStrictEqual(readState(readOutline(text)), { value, source }, text);
    const written = applySplices(text, [writeState(readOutline(text), "blocked")]);
    assert.equal(readState(readOutline(written)).value, "blocked", written);
    if (onceBlocked !== undefined) assert.equal(written, onceBlocked);
  }
});

const PHASES: ReadonlyArray<readonly [rows: ReadonlyArray<readonly [string, string, string]>, completion: number]> = [
  [[], 0],
  [[["init", "done", "100"], ["execution", "planned", "0"], ["gate", "done", "100"]], 0],
  [[["execution", "done", "100"], ["gate", "planned", "0"]], 100],
  [[["execution", "done", "100"], ["execution", "skipped", "0"]], 100],
  [[["exec", "**Done**", "100%"], ["", "In Progress", "`25`"], ["Implementation", "review", "７５"]], 67],
];

Deno.test("only work phases that are not skipped count toward completion", () => {
  for (const [rows, completion] of PHASES) {
    const text = table(PHASE_COLUMNS, ...rows.map((row, index) => phaseRow(`P${index}`, ...row)));
    assert.equal(completionOf(readPhases(readOutline(text), false).phases), completion, text);
  }
});

Deno.test("finishing a phase changes three cells of its row and nothing else", () => {
  const text = table(PHASE_COLUMNS, phaseRow("P1", "exec", "planned", 0), phaseRow("P10", "exec", "planned", 0));
  assert.equal(
    applySplices(text, writePhase(readOutline(text), ({ id }) => id === "P10", FINISHED)),
    text.replace("P10 | exec | planned | 0 | missing", "P10 | exec | done | 100 | present"),
  );
});

const LESSONS: ReadonlyArray<readonly [text: string, standing: "decided" | "work" | "open", issue?: string]> = [
  ["", "open", "missing-candidate-file"],
  [lessonsFile("pending-review"), "open"],
  [lessonsFile("**No Candidate Accepted**"), "decided"],
  [lessonsFile("no-candidate-accepted").replace(/Nothing.*/, ""), "open", "missing-no-candidate-reason"],
  [lessonsFile("whatever"), "open", "invalid-task-status:whatever"],
  [lessonsFile("promoted", lessonRow("LC-1", "promoted"), lessonRow("LC-2", "rejected")), "decided"],
  [lessonsFile("rejected", lessonRow("LC-1", "dunno")), "open", "invalid-row-status:LC-1:dunno"],
  [
    lessonsFile("rejected", lessonRow("LC-1", "ready-for-review")),
    "open",
    "status-aggregate-mismatch:rejected->pending-review",
  ],
  [lessonsFile("needs-promotion", lessonRow("LC-1", "needs-promotion")), "work"],
  ...([
    ["", "missing-row-field:LC-1:Detail Artifact"],
    ["gone.md", "missing-detail-artifact:LC-1:gone.md"],
    ["../other/brief.md", "invalid-detail-artifact-path:LC-1:../other/brief.md"],
  ] as const).map(([detail, issue]) =>
    [lessonsFile("needs-promotion", lessonRow("LC-1", "needs-promotion", detail)), "open", issue] as const
  ),
];

Deno.test("lessons are decided only when the status and the rows agree", () => {
  for (const [text, standing, issue] of LESSONS) {
    const lessons = readLessons(readOutline(text), "task", memoryReader({ "task/brief.md": "", "other/brief.md": "" }));
    const found = !isLessonDecided(lessons) ? "open" : hasLessonWork(lessons) ? "work" : "decided";
    assert.deepEqual([found, ...lessons.issues], [standing, ...issue ? [issue] : []], text);
  }
});

Deno.test("a walkthrough closes its task only by saying so", () => {
  const closed = ["Closeout Status: closed", "**Closeout status:** `Done` (Friday)", "收口状态：已关闭"];
  const open = [
    "Closeout Status: pending",
    "Closeout Status: not closed",
    "```\nCloseout Status: closed\n```",
    "closed",
  ];
  for (const text of [...closed, ...open]) assert.equal(saysClosed(readOutline(text)), closed.includes(text), text);
});

Deno.test("a row of the closeout table closes the task whose plan it names, and no other", () => {
  const walkthrough = "docs/10-WALKTHROUGH/sums.md";
  const reader = memoryReader({
    [walkthrough]: "",
    [layoutV1.closeoutTable ?? ""]: table(
      "Plan | Status | Walkthrough",
      `\`${folderOf("sums")}/task_plan.md\` | **Closed** | ${walkthrough}`,
      `[plan](../09-PLANNING/TASKS/2026-03-04-sums-2/task_plan.md) | not closed | docs/10-WALKTHROUGH/gone.md`,
    ),
  });
  assert.deepEqual(readCloseoutRows(layoutV1, reader), {
    [folderOf("sums")]: { closed: true, walkthrough },
    [folderOf("sums-2")]: { closed: false, walkthrough: "" },
  });
});
