// Fails while a task that the mode covers has a gap, or if history was lost since the plan.
import fs from "node:fs";
import { again, folder, stop, survey } from "./queue.mjs";

const MOST_SHOWN = 20;

function plannedStates() {
  try {
    return Object.entries(JSON.parse(fs.readFileSync(`${folder}/plan.json`, "utf8")).states);
  } catch {
    stop(`there is no plan to check against. Run: ${again("plan")}`);
  }
}

const { tasks, queue } = await survey();
const states = new Map(tasks.map(({ id, state }) => [id, state]));
const problems = [
  ...plannedStates().flatMap(([id, state]) => {
    if (!states.has(id)) return `${id} is no longer in view`;
    return state === "done" && states.get(id) !== state ? `${id} was done, and is now ${states.get(id)}` : [];
  }),
  ...queue.map(({ id, gaps }) => `${id} still lacks ${gaps.join("; ")}`),
];
const more = problems.length > MOST_SHOWN ? [`and ${problems.length - MOST_SHOWN} more`] : [];
if (problems.length > 0) stop([...problems.slice(0, MOST_SHOWN), ...more].join("\n"));
