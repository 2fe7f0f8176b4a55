// Lists the work, and notes every task's state so that the check can tell if history was lost.
import fs from "node:fs";
import { folder, mode, shown, survey } from "./queue.mjs";

const { tasks, queue, leftAlone } = await survey();
const plan = {
  schemaVersion: "legacy-migration-plan/v1",
  mode,
  states: Object.fromEntries(tasks.map(({ id, state }) => [id, state])),
  queue: queue.map(({ id, gaps, commands }) => ({ id, gaps, commands })),
};
const lines = [
  "# Migration plan",
  "",
  `Mode ${mode}. Tasks in view: ${tasks.length}. To repair: ${queue.length}. Left with their gaps: ${leftAlone}.`,
  "",
  "| Task | State | Gaps |",
  "| --- | --- | --- |",
  ...queue.map(({ id, state, gaps }) => `| ${shown(id)} | ${state} | ${gaps.join("; ")} |`),
];
fs.mkdirSync(folder, { recursive: true });
fs.writeFileSync(`${folder}/plan.json`, `${JSON.stringify(plan, null, 2)}\n`);
fs.writeFileSync(`${folder}/plan.md`, `${lines.join("\n")}\n`);
