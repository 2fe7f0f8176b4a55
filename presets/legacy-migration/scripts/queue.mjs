// Which tasks the migration has to repair, as they are now.
import fs from "node:fs";
import process from "node:process";

export const context = JSON.parse(fs.readFileSync(process.env.HARNESS_PRESET_CONTEXT, "utf8"));
export const folder = `${context.targetRoot}/${context.task.dir}/artifacts/migration`;
export const again = (step) => `harness preset run legacy-migration ${step} --task ${context.task.id}`;

export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** The classes of task that each mode repairs. */
const MODES = new Map([
  ["baseline-preserve", /^$/],
  ["status-aware-rewrite", /^(?:active|unknown)/],
  ["full-semantic-rewrite", /^/],
]);

export const mode = context.inputs.mode || context.inputs.session.plan?.recommendedMode || "status-aware-rewrite";
if (!MODES.has(mode)) stop(`"${mode}" is none of ${[...MODES.keys()].join(", ")}`);

export async function survey() {
  const runtime = await import(context.runtime.module);
  const tasks = runtime.collectPresetRuntimeTasks(context.targetRoot, { includeArchived: true })
    .filter(({ id }) => id !== context.task.id)
    .map(({ id, title, path, state, migration }) => ({ id, title, path, state, ...migration }));
  const lacking = tasks.filter(({ gaps }) => gaps.length > 0);
  const queue = lacking.filter(({ classification }) => MODES.get(mode).test(classification));
  return { tasks, queue, leftAlone: lacking.length - queue.length };
}

/** Someone's text on one line of Markdown. */
export const shown = (text) => text.replace(/\s+/g, " ").replace(/[\\|`*[\]<]/g, "\\$&");
