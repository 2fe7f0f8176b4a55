// The page in a real browser.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { dated, idOf } from "../support/fixtures.ts";
import { testRepo } from "../support/repo.ts";
import { assertSound, submitTask, tasksOf } from "../support/steps.ts";
import { prove, shop, TASK } from "./shop.ts";
import { assertAccessible, browserTest, openPage, startWorkbench } from "./workbench.ts";

const shows = (page: Page, text: string) => page.getByText(text).first().waitFor();
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
const visit = (page: Page, hash: string) => page.evaluate(`location.hash = ${JSON.stringify(hash)}`);

async function submit(page: Page, label: string, text: string): Promise<void> {
  await page.getByRole("dialog").getByLabel(label).fill(text);
  await page.locator("dialog [type=submit]").click();
}

browserTest("a reviewer requests changes, sees the rework, confirms and closes", async (browser) => {
  await using repo = await shop();
  await using bench = await startWorkbench(repo);
  const { page, errors } = await openPage(browser, await bench.link());
  await shows(page, "Retry payments");
  assert.doesNotMatch(page.url(), /key/);
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  for (const text of ["const ATTEMPTS = 3;", "up to three times", "A card is never charged twice", "Fresh"]) {
    await shows(page, text);
  }
  await page.getByRole("button", { name: /node --test/ }).click();
  await shows(page, "pass 2");
  await assertAccessible(page);

  await page.keyboard.press("r");
  await submit(page, "What must change", "Three is too few");
  await shows(page, "Nothing to review");
  repo.edit("src/charge.js", "= 3", "= 5");
  await prove(repo);
  await repo.ok("lesson", "add", "Retries need a key", "--why", "A timeout can hide a charge");

  await visit(page, `#/review/${TASK}`);
  for (
    const text of ["Three is too few", "Changed since last review", "const ATTEMPTS = 5;", "cannot be confirmed yet"]
  ) await shows(page, text);
  await press(page, "Reject");
  await submit(page, "Reason", "It is well known");
  await shows(page, "Nothing blocks it");

  // An edit under the reviewer's eyes is pushed to the page, and has to be acknowledged.
  repo.write("NOTES.md", "Slipped in\n");
  await shows(page, "Slipped in");
  await prove(repo, false);
  await shows(page, "Nothing blocks it");
  await press(page, "Confirm and close");
  await submit(page, "Type the task's id", TASK);
  await page.getByRole("dialog").getByText("changed while you were looking").waitFor();
  assert.match(errors.pop() ?? "", /409/);
  await page.emulateMedia({ colorScheme: "dark" });
  await assertAccessible(page);
  await press(page, "Cancel");
  await press(page, "I have looked again");
  await press(page, "Confirm and close");
  await submit(page, "Type the task's id", TASK);
  await shows(page, "Closed Retry payments");

  assert.equal((await tasksOf(repo))["retry-payments"].lifecycleState, "closed");
  await repo.commit();
  await assertSound(repo);
  assert.deepEqual(errors, []);
});

const PRESET_WITH_PANEL = `id: counted
version: 1
purpose: Counts things
compatibleBudgets: [standard]
task: { kind: counted }
entrypoints:
  newTask: { type: template, writes: ["{{paths.planningRoot}}/**"], audit: true }
writeScopes: { tasks: "{{paths.planningRoot}}/**" }
audit: { manifestRequired: true, evidenceFiles: [preset-audit.json] }
workbench: { panels: [preset-audit] }
`;

browserTest("the page starts, blocks and completes a task, adds a finding, and manages presets", async (browser) => {
  await using repo = await testRepo();
  await repo.ok("new-task", dated("small"), "--budget", "simple");
  await submitTask(repo, "large");
  await using bench = await startWorkbench(repo);
  const { page, errors } = await openPage(browser, await bench.link());
  await shows(page, "Needs me");
  await visit(page, "#/tasks/small");
  for (const [verb, label] of [["Block", "waiting for"], ["Start", "Note"], ["Complete", "Note"]] as const) {
    await press(page, verb);
    await submit(page, label, `${verb} it`);
    await page.locator(".timeline").getByText(`${verb} it`).waitFor();
  }
  await visit(page, "#/review/large");
  await press(page, "Add a finding");
  await submit(page, "What is wrong", "It leaks");
  await shows(page, "cannot be confirmed yet");
  const { small, large } = await tasksOf(repo);
  assert.deepEqual([small.lifecycleState, large.lifecycleState], ["closed", "review-blocked"]);

  await visit(page, "#/presets");
  await press(page, "Install a preset");
  repo.write("../counted/preset.yaml", PRESET_WITH_PANEL);
  await submit(page, "A folder", "../counted");
  await shows(page, "Counts things");
  await repo.ok("new-task", "tally", "--preset", "counted", "--budget", "standard");
  await visit(page, "#/tasks/tally");
  await page.locator("section", { has: page.getByRole("heading", { name: "preset-audit" }) }).getByText("counted")
    .first().waitFor();
  await visit(page, "#/presets");
  await press(page, "Uninstall");
  await submit(page, "Type the preset's id", "counted");
  await page.getByText("Counts things").waitFor({ state: "detached" });
  assert.equal(repo.exists(".coding-agent-harness/presets/counted"), false);
  assert.deepEqual(errors, []);
});

const markup = (name: string): string => `</script><img src=x onerror=alert(1) class=injected>${name}`;

const NOTES = `# Notes

${markup("document")}

<script>alert(1)</script>

[run](javascript:alert(1)), [the plan](../task_plan.md), ![far](https://images.invalid/a.png), ![dot](dot.svg), xylophone

\`\`\`mermaid
flowchart LR
  A["<img src=x onerror=alert(1)>"] --> B
\`\`\`
`;

browserTest("the archive says why a task was put away, by whom and when, and what replaced it", async (browser) => {
  await using repo = await testRepo();
  for (const name of ["old", "new"]) await repo.ok("new-task", dated(name));
  await repo.ok("task-supersede", "old", "--by", "new", "--reason", "Merged", "--deleted-by", "Ann");
  const { page } = await openPage(browser, `file://${await repo.ok("dashboard")}#/archive`);
  assert.match(
    await page.locator(".rows .named .hint").innerText(),
    new RegExp(`^Merged · Ann · [-\\d: ]+ · Replaced by ${idOf("new")}$`),
  );
});

const VIEWS = [
  "",
  "review",
  "tasks",
  "tasks?layout=board",
  "modules",
  "checks",
  "lessons",
  "adoption",
  "presets",
  "archive",
];

browserTest(
  "snapshots open from file://, every view is accessible, and what users wrote stays text",
  async (browser) => {
    await using repo = await testRepo({ init: ["--layout", "v2"] });
    await repo.ok("module", "register", "cart", "--title", markup("module"), "--prefix", "CART", "--scope", "src/**");
    await repo.ok("new-task", dated("gone"));
    await repo.ok("task-delete", "gone", "--soft", "--reason", markup("tombstone"));
    const { task } = await repo.json("new-task", dated("odd"), "--title", markup("title"), "--budget", "standard");
    await repo.ok("task-start", "odd", "--message", markup("log"));
    const folder = task.path.replace("TARGET:", "");
    repo.writeAll({
      "<b class=injected>path.js": `${markup("diff")}\n`,
      [`${folder}/references/notes.md`]: NOTES,
      [`${folder}/references/dot.svg`]:
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)"/>',
    });
    await repo.ok("plan", markup("plan"));
    await repo.ok("validate", "--why", markup("why"), "--", "echo", markup("output"));
    await repo.ok("dangerously-skip", "review", "--label", "x", "--reason", markup("skip"), "--mitigation", "none");
    await repo.ok("lesson", "add", markup("lesson"), "--why", "It matters");
    await repo.ok("finding", "add", markup("finding"), "--severity", "P1");
    await repo.ok("dashboard", "--with-diffs", "--with-transcripts", "--out", "../one.html");
    await repo.ok("dashboard", "--with-diffs", "--with-transcripts", "--out-dir", "../site");

    for (const file of ["one.html", "site/index.html"]) {
      const single = file === "one.html";
      const { page, errors } = await openPage(browser, `file://${repo.base}/${file}`, {
        colorScheme: single ? "dark" : "light",
      });
      page.on("dialog", (dialog) => errors.push(`It ran ${dialog.message()}`));
      const sound = async (...names: Array<string>) => {
        for (const name of names) await shows(page, markup(name));
        assert.equal(await page.locator(".injected, [href^=javascript]").count(), 0);
        await assertAccessible(page);
      };
      await shows(page, "Read-only snapshot");
      await shows(page, (await repo.git("rev-parse", "HEAD")).slice(0, 7));
      const written: Record<string, Array<string>> = {
        "": ["title"],
        modules: ["module"],
        lessons: ["lesson"],
        archive: ["tombstone"],
      };
      for (const view of single ? VIEWS : VIEWS.slice(0, 4)) {
        await visit(page, `#/${view}`);
        await sound(...written[view] ?? []);
      }
      await visit(page, `#/review/${encodeURIComponent(idOf("odd"))}`);
      await page.getByRole("button", { name: /echo/ }).click();
      await page.locator("pre", { hasText: markup("output") }).waitFor();
      await sound("title", "plan", "diff", "why", "skip", "finding", "lesson");
      assert.equal(await page.getByRole("button", { name: "Confirm" }).count(), 0);

      await visit(page, "#/tasks");
      await page.getByRole("searchbox").fill("XYLOphone");
      await page.getByRole("link", { name: /notes\.md: / }).waitFor();
      assert.match(page.url(), /q=XYLOphone$/);
      await page.getByRole("link", { name: /notes\.md: / }).click();
      await page.getByLabel("Other files").selectOption("references/notes.md");
      await page.locator("img.diagram").waitFor();
      await sound("document", "log");
      assert.deepEqual(await page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)"), [
        true,
        true,
      ]);
      await page.getByRole("link", { name: "the plan" }).click();
      await page.getByRole("heading", { name: "task_plan.md" }).waitFor();

      await page.setViewportSize({ width: 380, height: 700 });
      await press(page, "中文");
      await shows(page, "只读快照");
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 380);
      assert.deepEqual(errors, []);
    }
  },
);
