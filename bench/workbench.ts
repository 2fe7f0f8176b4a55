// Times `harness dev` as a person meets it, in Chromium. See docs/performance.md.
import type { Browser, Page } from "playwright-core";
import { launch } from "../scripts/chromium.ts";
import { withoutTarget } from "../src/domain/project/paths.ts";
import { FILE } from "../src/domain/tasks/files.ts";
import { type Argv, BenchError, type Machine } from "./machine.ts";
import { measure, median } from "./measure.ts";
import { rowOf } from "./report.ts";

export interface Workbench {
  readonly machine: Machine;
  readonly browser: Browser;
  readonly harness: Argv;
  readonly cwd: string;
  /** The id of a task that is in progress. */
  readonly task: string;
}

const ROW = ".rows a";
const PATIENCE_MS = 120_000;

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

/** The time at which the frame after `condition` came true was drawn. The page looks, since a driver polls slowly. */
const drawn = (page: Page, condition: string): Promise<number> =>
  page.evaluate(`new Promise((resolve, reject) => {
    const look = () => ${condition} ? requestAnimationFrame(() => setTimeout(() => resolve(Date.now()))) : undefined;
    const observer = new MutationObserver(() => look() && observer.disconnect());
    if (!look()) observer.observe(document, { subtree: true, childList: true, characterData: true });
    setTimeout(() => reject(new Error("The page never showed it")), ${PATIENCE_MS});
  })`);

/** Starts the workbench, and shows it in a tab that was open already. */
async function start({ machine, browser, harness, cwd }: Workbench) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const started = Date.now();
  const child = machine.command({ argv: [...harness, "dev", "--no-open"], cwd }).spawn();
  const complaints = new Response(child.stderr).text();
  const output = child.stdout.getReader();
  const stop = async (): Promise<void> => {
    await page.close();
    child.kill("SIGTERM");
    await Promise.all([child.status, output.cancel(), complaints]);
  };
  const url = /http:\S+/.exec(new TextDecoder().decode((await output.read()).value))?.[0];
  if (url === undefined) throw new BenchError(`harness dev failed: ${await complaints}`);
  try {
    await page.goto(url, { waitUntil: "commit" });
    const ms = await drawn(page, `document.querySelector("${ROW}")`) - started;
    return { page, ms, [Symbol.asyncDispose]: stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** From writing a new title into a file to the frame that shows it. */
async function saving(page: Page, path: string, title: string, place: string): Promise<number> {
  const shown = drawn(page, `document.querySelector("${place}").textContent.includes("${title}")`);
  await pause(100);
  const text = Deno.readTextFileSync(path).replace(/^# .*/m, `# ${title}`);
  const saved = Date.now();
  Deno.writeTextFileSync(path, text);
  return await shown - saved;
}

/** The longest time between two frames, while `step` runs at each of so many. */
const longestFrame = (page: Page, frames: number, step: string): Promise<number> =>
  page.evaluate(`(async () => {
    const next = () => new Promise(requestAnimationFrame);
    let [last, longest] = [await next(), 0];
    for (let frame = 0; frame < ${frames}; frame++) {
      ${step};
      const now = await next();
      [last, longest] = [now, Math.max(longest, now - last)];
    }
    return longest;
  })()`);

/** As a wheel does, and then as a drag of the scroll bar through the whole list does. */
const SCROLL = "scrollTo(0, frame < 60 ? frame * 120 : (frame - 59) / 60 * document.documentElement.scrollHeight)";

/** A key at every fifth frame: it types a year and a month, which begin the tasks' ids, and takes them back. */
const TYPE = `if (frame % 5 === 0) {
  const box = document.querySelector("[type=search]");
  box.value = "2025-03".slice(0, 7 - Math.abs(6 - frame / 5));
  box.dispatchEvent(new Event("input", { bubbles: true }));
}`;

/** Medians in milliseconds, by the name of the work. */
export async function measureWorkbench(bench: Workbench, runs: number): Promise<Map<string, number>> {
  const { machine, harness, cwd, task } = bench;
  const listed: { tasks: ReadonlyArray<{ id: string; path: string; shortId: string }> } = JSON.parse(
    machine.run({ argv: [...harness, "task-list", "--json", "--search", task], cwd }).stdout,
  );
  const { path = "", shortId = "" } = listed.tasks.find(({ id }) => id === task) ?? {};
  const brief = `${cwd}/${withoutTarget(path)}/${FILE.brief}`;
  const original = Deno.readTextFileSync(brief);
  const figures = new Map<string, number>();
  const time = async (name: string, once: (run: number) => Promise<number>): Promise<void> => {
    const times = [];
    for (let run = 0; run <= runs; run++) times.push(await once(run));
    figures.set(name, median(times.slice(1)));
  };

  await time("dev: start to first view", async () => {
    await using workbench = await start(bench);
    return workbench.ms;
  });

  await using workbench = await start(bench);
  const { page } = workbench;
  const visit = async (hash: string, selector: string): Promise<void> => {
    await page.evaluate(`location.hash = ${JSON.stringify(hash)}`);
    await page.locator(selector).first().waitFor();
  };
  await visit("#/tasks", "[type=search]");
  await time("dev: longest frame, scrolling", () => longestFrame(page, 120, SCROLL));
  await page.evaluate("scrollTo(0, 0)");
  await time("dev: longest frame, filtering", () => longestFrame(page, 70, TYPE));

  const save = async (title: string, place: string): Promise<number> => {
    const checked = page.waitForResponse("**/api/overview", { timeout: PATIENCE_MS });
    const ms = await saving(page, brief, title, place);
    // The whole project is checked again after each save, and the next one waits for that.
    await (await checked).finished();
    await pause(500);
    return ms;
  };
  await visit(`#/tasks/${encodeURIComponent(task)}`, ".task-head");
  await time("dev: saved file to its task's page", (run) => save(`Saved on the page ${run}`, ".task-head"));
  const searched = page.waitForResponse("**/api/search?*", { timeout: PATIENCE_MS });
  await visit(`#/tasks?q=${encodeURIComponent(shortId)}`, "[type=search]");
  await searched;
  await time("dev: saved file to a list", (run) => save(`Saved in the list ${run}`, ".rows"));
  Deno.writeTextFileSync(brief, original);
  return figures;
}

/** Rows for the benchmark's table. */
export async function timeWorkbench(
  machine: Machine,
  harness: Argv,
  { project, cwd, task }: { project: string; cwd: string; task: string },
  runs: number,
): Promise<Array<string>> {
  await using browser = await launch();
  const figures = await measureWorkbench({ machine, browser, harness, cwd, task }, runs);
  return measure(machine, [{ argv: ["node", "-e", "0"], cwd }], runs).flatMap((node) =>
    [...figures].map(([scenario, ms]) =>
      rowOf({
        project,
        scenario,
        node,
        executable: { ms, megabytes: undefined },
        launcher: undefined,
        backlog: undefined,
      })
    )
  );
}
