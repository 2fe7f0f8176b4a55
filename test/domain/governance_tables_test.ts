import assert from "node:assert/strict";
import { checkGovernanceTables } from "../../src/domain/checks/governance_tables.ts";
import { formatTable } from "../../src/domain/markdown/tables.ts";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { BINARY, memoryReader } from "../support/memory_reader.ts";

const FILES = {
  "feature-ssot": "docs/09-PLANNING/Feature-SSoT.md",
  "harness-ledger": "docs/Harness-Ledger.md",
  "closeout-ssot": "docs/10-WALKTHROUGH/Closeout-SSoT.md",
  "regression-ssot": "docs/05-TEST-QA/Regression-SSoT.md",
  "cadence-ledger": "docs/05-TEST-QA/Cadence-Ledger.md",
};
const MODULE = "docs/09-PLANNING/MODULES/auth";

type Cells = Record<string, string>;

const tableOf = (cells: Cells): string => formatTable(Object.keys(cells), [Object.values(cells)]);
const check = (file: string, text: string, strict = true) =>
  checkGovernanceTables(layoutV1, memoryReader({ [file]: text }), strict);

const CASES: ReadonlyArray<readonly [table: keyof typeof FILES, cells: Cells, fails: boolean]> = [
  ["harness-ledger", { Residual: "Repair Prompt: try again" }, true],
  ["harness-ledger", { Review: "stack trace follows" }, true],
  ["harness-ledger", { Residual: "stack trace follows" }, false],
  ["harness-ledger", { Review: "haystack traces" }, false],
  ["harness-ledger", { 证据: "见命令输出如下" }, true],
  ["harness-ledger", { Task: "Shorten the repair prompt" }, false],
  ["harness-ledger", { Task: "Shorten the repair prompt", Review: "raw output" }, true],
  ["harness-ledger", { ID: "HL-临时修复提示", Review: "docs/09-PLANNING/TASKS/命令输出/review.md" }, false],
  ["harness-ledger", { Review: "[raw output goes here]" }, false],
  ["harness-ledger", { Review: "raw output", Updated: "YYYY-MM-DD" }, false],
  ["harness-ledger", { Review: "raw output | a cell too many" }, false],
  ["closeout-ssot", { Notes: "full transcript" }, true],
  ["closeout-ssot", { Notes: "repair prompt" }, false],
  ["closeout-ssot", { "Work Item": "Hide the stack trace", "Harness Ledger": "HL-原始记录" }, false],
  ["closeout-ssot", { 任务: "整理原始记录" }, false],
  ["regression-ssot", { Notes: "command failed" }, true],
  ["regression-ssot", { Notes: "raw transcript" }, false],
  ["cadence-ledger", { Notes: "raw transcript" }, true],
  ["cadence-ledger", { Notes: "command failed" }, false],
  ["feature-ssot", { Evidence: "copied raw" }, true],
  ["feature-ssot", { Notes: "copied raw" }, false],
  ["feature-ssot", { Feature: "button label", "Task Plan": `${MODULE}/login/task_plan.md` }, true],
  ["feature-ssot", { Feature: "button label", "Task Plan": "docs/09-PLANNING/TASKS/login/task_plan.md" }, false],
  ["feature-ssot", { ID: "F-MODULE-auth", Feature: "auth module", "Task Plan": `${MODULE}/module_plan.md` }, false],
];

Deno.test("each global table bans its own kinds of detail, and never a task's name", () => {
  for (const [table, cells, fails] of CASES) {
    const text = `# Title\n\n${tableOf({ ID: "X-1", ...cells })}`;
    assert.deepEqual(
      check(FILES[table], text).map((
        { code, level, line, message },
      ) => [code, level, line, message.split(" holds")[0]]),
      fails ? [["governance-table-entropy", "failure", 5, `${table} row X-1`]] : [],
      text,
    );
  }
});

Deno.test("an old row only warns, unless the check is strict", () => {
  const cases = [["2026-05-23", false, true], ["2026-05-23", true, false], ["2026-05-24", false, false]] as const;
  for (const [Updated, strict, excused] of [...cases, ["", false, false] as const]) {
    const [problem] = check(FILES["harness-ledger"], tableOf({ ID: "X-1", Review: "raw output", Updated }), strict);
    assert.equal(problem?.level, excused ? "warning" : "failure");
    assert.equal(problem?.message.endsWith("legacy-report-only"), excused);
  }
});

Deno.test("a conflict marker or an unreadable table fails; a fenced example does not", () => {
  const layout = layoutV2();
  const found = (text: string) =>
    checkGovernanceTables(layout, memoryReader({ [layout.ledger]: text }), false).map((p) => [p.code, p.level, p.line]);
  const conflict = "| ID |\n| --- |\n<<<<<<< ours\n| a |\n=======\n| b |\n>>>>>>> theirs\n";
  assert.deepEqual(found(conflict), [["conflict-marker", "failure", 3]]);
  assert.deepEqual(found(BINARY), [["unreadable-file", "failure", 0]]);
  assert.deepEqual(found(`~~~\n${conflict}\n${tableOf({ Review: "raw output" })}\n~~~`), []);
});
