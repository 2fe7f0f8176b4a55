import assert from "node:assert/strict";
import { readOutline } from "../../src/domain/markdown/outline.ts";
import { tidyProgress } from "../../src/domain/merging/task_files.ts";
import { withUnionRules } from "../../src/domain/project/attributes.ts";
import { layoutV1, layoutV2 } from "../../src/domain/project/layout.ts";
import { readState } from "../../src/domain/tasks/state.ts";

Deno.test("only what a merge could have left counts as a second state", () => {
  const cases: ReadonlyArray<readonly [string, ReadonlyArray<string> | undefined]> = [
    ["## Status\n\nreview\nblocked\n", ["blocked", "review"]],
    ["## Status\r\n\r\n**done**\r\nblocked (needs a key)\r\nreview\r\n", ["done", "blocked", "review"]],
    ["## Status\n\nState: done, I think\nState: review, I think\n", ["done", "review"]],
    ["## 状态：已完成\n## 状态：进行中\n", ["done", "in_progress"]],
    ["## Status\n\nplanned\n\n## Status\n\nreview\n", ["review", "planned"]],
    ["## Status\n\nin_progress\ndoing\n", undefined],
    ["## Status\n\nin_progress\nDone: the parser\n", undefined],
    ["## Status\n\nin_progress\nBlocked on nothing so far\n", undefined],
    ["## Status\n\nin_progress\n\ndone\n", undefined],
    ["## Current Status\n\nreview\n\n## Status\n\ndone\n\n### Current Status\n\nplanned\n", undefined],
  ];
  for (const [text, rivals] of cases) assert.deepEqual(readState(readOutline(text)).rivals, rivals, text);
});

Deno.test("tidying a progress file removes only what is said twice", () => {
  const head = "| Time | Action |\n| --- | --- |\n";
  const cases: ReadonlyArray<readonly [string, string?]> = [
    ["## Status\r\n\r\ndone\r\ndone\r\n\r\nNotes\r\n", "## Status\r\n\r\ndone\r\n\r\nNotes\r\n"],
    [`## Log\n\n${head}| 1 | a |\n${head}| 2 | b |\n`, `## Log\n\n${head}| 1 | a |\n| 2 | b |\n`],
    [`## Log\n\n${head}| 1 | a |\n\n## Log\n\n${head}| 1 | a |\n`, `## Log\n\n${head}| 1 | a |\n| 1 | a |\n`],
    [
      "## 状态：进行中\n\n## 进度记录\n\n### a\n## 状态：进行中\n\n## 进度记录\n\n### b\n",
      "## 状态：进行中\n\n## 进度记录\n\n### a\n\n### b\n",
    ],
    [`## Log\n\n${head}| 1 | a |\n\n## Older\n\n${head}| 2 | b |\n`],
    [`## Log\n\n${head}| 1 | a |\n\n<!-- apart -->\n${head}| 2 | b |\n`],
  ];
  for (const [text, tidied = text] of cases) assert.equal(tidyProgress(text), tidied);
  assert.equal(tidyProgress("## Status\n\ndone\nblocked (no key)\n", "blocked"), "## Status\n\nblocked (no key)\n");
});

Deno.test("the attributes are rewritten in place, and name odd folders literally", () => {
  const text = `${withUnionRules("a -diff\n", layoutV1)}b merge=union\n`;
  assert.equal(withUnionRules(text, layoutV1), text);
  const moved = withUnionRules(text, layoutV2({ harnessRoot: "our [1] work" }));
  assert(moved.startsWith("a -diff\n") && moved.endsWith("end\nb merge=union\n") && !moved.includes("docs/"), moved);
  assert(moved.includes(String.raw`"/our \\[1] work/planning/**/progress.md" merge=union`), moved);
});
