import assert from "node:assert/strict";
import fc from "fast-check";
import { oneLine } from "../../src/domain/markdown/inline.ts";
import { layoutV1 } from "../../src/domain/project/layout.ts";
import { CONFLICT, dated, folderOf, handTask, OPEN_FINDING, table } from "../support/fixtures.ts";
import { type Repo, testRepo } from "../support/repo.ts";
import { assertSound, filesOf, tasksOf } from "../support/steps.ts";

const SEED = 11;

/** Pairs of one length, so that a swap leaves a file's size as it was. */
const SWAPS = [["| P1 | T", "| P3 | T"], ["\nplanned", "\nblocked"], ["| 100 |", "|  40 |"], ["v1.0", "v0.1"]] as const;

function swap(repo: Repo, folder: string, write: (path: string, text: string) => void): void {
  for (const [path, text] of Object.entries(filesOf(repo, folder))) {
    const [a = "", b = ""] = SWAPS.find((pair) => pair.some((word) => text.includes(word))) ?? [];
    if (a !== "") write(path, text.includes(a) ? text.replace(a, b) : text.replace(b, a));
  }
}

const toggle = (repo: Repo, path: string, text: string): void =>
  repo.exists(path) ? repo.remove(path) : repo.write(path, text);

/** Each changes a project in one way, given a task's folder. */
const EDITS: Readonly<Record<string, (repo: Repo, folder: string) => void>> = {
  sameSize: (repo, folder) => swap(repo, folder, (path, text) => repo.write(path, text)),
  sameSizeAndTime: (repo, folder) =>
    swap(repo, folder, (path, text) => {
      const { mtime } = Deno.statSync(repo.path(path));
      repo.write(path, text);
      Deno.utimeSync(repo.path(path), mtime ?? 0, mtime ?? 0);
    }),
  file: (repo, folder) => toggle(repo, `${folder}/brief.md`, "# Another title\n"),
  conflict: (repo, folder) => toggle(repo, `${folder}/findings.md`, CONFLICT),
  innerTask: (repo, folder) => toggle(repo, `${folder}/parts/one/task_plan.md`, "# Part one\n"),
  rename: (repo, folder) => Deno.renameSync(repo.path(folder), repo.path(`${folder}x`)),
  closeout: (repo, folder) =>
    repo.write(layoutV1.closeoutTable ?? "", table("Plan | Status", `${folder}/task_plan.md | closed`)),
  ledger: (repo) => toggle(repo, layoutV1.ledger, table("ID | Review", "HL-1 | The raw output follows")),
  context: (repo) => toggle(repo, `${layoutV1.context.architecture}/map.md`, "# Map\n"),
};

Deno.test("cached and uncached output are equal after random edits", async () => {
  const files = {
    ...handTask("a", { state: "planned", findings: [OPEN_FINDING] }),
    ...handTask("b", { state: "review" }),
    ...handTask("c", { state: "done", budget: "simple" }),
  };
  await using repo = await testRepo({ files, init: false });
  const read = async (...args: Array<string>) => ({ ...await repo.json(...args), generatedAt: "" });
  // `check` keeps a shorter record of each task than the other two do, so every round reads both kinds.
  const commandsOf = (round: number) => ["check", round % 2 === 0 ? "status" : "task-list"];
  for (const command of commandsOf(0)) await read(command);
  assert([...Deno.readDirSync(repo.path(".harness-local"))].some(({ name }) => name.includes("cache")));

  const names = Object.keys(EDITS);
  const [order = []] = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed: SEED, numRuns: 1 });
  const picks = fc.sample(fc.nat(), { seed: SEED, numRuns: names.length });
  const seen = new Set<string>();
  for (const [round, name] of order.entries()) {
    const tasks = [...Deno.readDirSync(repo.path(layoutV1.tasksRoot))].map(({ name }) => name).sort();
    EDITS[name]?.(repo, `${layoutV1.tasksRoot}/${tasks[(picks[round] ?? 0) % tasks.length]}`);
    for (const command of commandsOf(round)) {
      const fresh = await read(command, "--no-cache");
      assert.deepEqual(await read(command), fresh, `${command} after ${order.slice(0, round + 1)}`);
      seen.add(JSON.stringify(fresh));
    }
  }
  assert(seen.size > names.length, "The edits changed too little");

  for (const { name } of Deno.readDirSync(repo.path(".harness-local"))) {
    if (name.includes("cache")) repo.write(`.harness-local/${name}`, '{"build":');
  }
  assert.deepEqual(await read("check"), await read("check", "--no-cache"));
});

const PIECES = [
  ..."| \\ \\| ` ``` * ** _ __ # ## [ ] [x](y) < <!-- --> <b> & &amp; ~~ $& {{title}} -- ' \" 中文 👩‍🔧 é".split(" "),
  ..." ,\n,\r\n,\t,\x1b[2J,\n## Current Status\ndone\n,Selected budget: simple,<<<<<<< x,P1 | yes,http://a.b/_c".split(
    ",",
  ),
];
const anyText = fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "grapheme", maxLength: 3 })), {
  minLength: 12,
  maxLength: 30,
}).map((pieces) => pieces.join("").replaceAll("\0", ""));

Deno.test("any text comes back from a title and from a cell of the log, and changes nothing else", async () => {
  await using repo = await testRepo();
  const texts = [...fc.sample(anyText, { seed: SEED, numRuns: 6 }), PIECES.join(""), "[Looks like a placeholder]"];
  for (const [index, text] of texts.entries()) {
    const locale = index % 2 === 0 ? "en-US" : "zh-CN";
    await repo.ok("new-task", dated(`t${index}`), "--title", text, "--plan", text, "--locale", locale);
    await repo.ok("task-log", `t${index}`, "--message", text, "--evidence", `report:TARGET:notes.md:${text}`);
  }
  const tasks = await tasksOf(repo);
  for (const [index, text] of texts.entries()) {
    const { title, evidence, state, budget, taskQueues } = tasks[`t${index}`];
    assert.deepEqual(
      { title, logged: evidence[0].summary, state, budget, taskQueues },
      { title: oneLine(text), logged: oneLine(text), state: "planned", budget: "standard", taskQueues: ["active"] },
      repo.read(`${folderOf(`t${index}`)}/progress.md`),
    );
  }
  assert.equal(repo.read(layoutV1.ledger).match(/^\| HL-/gm)?.length, texts.length);
  await assertSound(repo);
});
