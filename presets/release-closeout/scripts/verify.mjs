// Fails unless the release's papers are there, say what the tasks say now, and are safe to publish.
import fs from "node:fs";
import { redact } from "./redact.mjs";
import { aggregate, context, folder, stop } from "./release.mjs";

const AGAIN = `Run: harness preset run release-closeout plan --task ${context.task.id}`;

const now = await aggregate();
const [recorded, publicSummary] = [
  "task-aggregate.json",
  "public-summary.md",
  "INDEX.md",
  "task-archive-plan.md",
  "public-redaction-report.json",
].map((name) => {
  const file = `${context.targetRoot}/${folder}/${name}`;
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : stop(`${folder}/${name} is missing. ${AGAIN}`);
});

// Archiving a task carries out the plan, and so is no change to it.
const standing = ({ tasks }) => tasks.map(({ id, state, heldBack }) => `${id} ${state} ${heldBack}`);
const [before, after] = [JSON.parse(recorded), now].map((data) => new Set(standing(data)));
const moved = new Set([...before.symmetricDifference(after)].map((line) => line.split(" ", 1)[0]));
if (moved.size > 0) stop(`the papers are out of date for ${[...moved].join(", ")}. ${AGAIN}`);

const { found } = redact(publicSummary);
if (found.length > 0) stop(`${folder}/public-summary.md holds something private: ${[...new Set(found)].join(", ")}`);
