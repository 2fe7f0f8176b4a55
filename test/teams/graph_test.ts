import assert from "node:assert/strict";
import { testRepo } from "../support/repo.ts";
import { assertAccessible, browserTest, openPage, startWorkbench } from "../web/workbench.ts";
import { planTasks } from "./support.ts";

browserTest("the workbench draws all dependencies, and on a task's page its own", async (browser) => {
  await using repo = await testRepo();
  await planTasks(repo, { ui: ["api"], api: ["db"], db: [], alone: [] });
  await using bench = await startWorkbench(repo);
  const { page, errors } = await openPage(browser, await bench.link());
  const graph = page.getByRole("group", { name: "Dependencies" });
  const drawn = async () => (await graph.locator("strong").allTextContents()).sort();
  await page.getByRole("link", { name: /^Tasks/ }).first().click();
  await page.getByRole("link", { name: "Dependencies" }).click();
  await graph.waitFor();
  assert.deepEqual(await drawn(), ["api", "db", "ui"]);
  await assertAccessible(page);
  await graph.getByRole("link", { name: /ui/ }).click();
  await page.getByRole("group", { name: "Phases" }).waitFor();
  assert.deepEqual([await drawn(), errors], [["api", "ui"], []]);
});
