// Which tasks belong to the release.
import fs from "node:fs";
import process from "node:process";

export const context = JSON.parse(fs.readFileSync(process.env.HARNESS_PRESET_CONTEXT, "utf8"));
const { release, previousRelease, nextRelease, taskQuery, taskList } = context.inputs;

export const LIST_SCHEMA = "release-closeout-task-list/v1";
export const folder = `${context.paths.governanceRoot}/releases/${release}`;

export function stop(message) {
  console.error(message);
  process.exit(1);
}

const same = (a, b) => String(a).toLowerCase().replaceAll("_", "-") === b.toLowerCase().replaceAll("_", "-");

function testOf(term) {
  const [, key, value] = /^(\w+):(.+)$/.exec(term) ?? [];
  const field = new Map([["state", "state"], ["preset", "taskPreset"], ["module", "module"]]).get(key);
  if (field !== undefined) return (task) => same(task[field], value);
  const range = key === "date" && /^(\d{4}-\d\d-\d\d)?\.\.(\d{4}-\d\d-\d\d)?$/.exec(value);
  if (!range) stop(`"${term}" is none of date:YYYY-MM-DD..YYYY-MM-DD, state:X, preset:X and module:X`);
  const [, first = "0000", last = "9999"] = range;
  return ({ shortId }) =>
    /^\d{4}-\d\d-\d\d/.test(shortId) && shortId.slice(0, 10) >= first && shortId.slice(0, 10) <= last;
}

/** Stops unless the inputs make sense. Gives the selector, and a function that picks its tasks from all of them. */
export function readSelector() {
  if (!/^\w[\w.+-]*$/.test(release ?? "")) stop("--release must be one folder name, such as 1.2.0");
  if (Boolean(taskQuery) === Boolean(taskList)) stop("give exactly one of --task-query and --task-list");
  if (taskQuery) {
    const tests = taskQuery.trim().split(/\s+/).map(testOf);
    const pick = (tasks) => tasks.filter((task) => tests.every((test) => test(task)));
    return { selector: { type: "task-query", query: taskQuery }, pick };
  }
  const { schemaVersion, taskIds } = taskList;
  if (schemaVersion !== LIST_SCHEMA || !Array.isArray(taskIds) || taskIds.length === 0) {
    stop(`the task list needs "schemaVersion": "${LIST_SCHEMA}" and some "taskIds"`);
  }
  if ((taskList.release ?? release) !== release) stop(`the task list is for release ${taskList.release}`);
  const one = (tasks, id) => {
    const hits = tasks.filter((task) => [task.id, task.shortId, task.legacyId].includes(id));
    return hits.length === 1 ? hits[0] : stop(`"${id}" in the task list names ${hits.length} tasks`);
  };
  return {
    selector: { type: "task-list", taskIds },
    pick: (tasks) => [...new Set(taskIds.map((id) => one(tasks, id)))],
  };
}

export async function aggregate() {
  const { selector, pick } = readSelector();
  const runtime = await import(context.runtime.module);
  const others = runtime.collectPresetRuntimeTasks(context.targetRoot, { includeArchived: true })
    .filter(({ id }) => id !== context.task.id);
  const picked = pick(others);
  const live = picked.filter(({ deletionState }) => deletionState === "active" || deletionState === "archived");
  if (live.length === 0) stop("the selector matches no task");
  const tasks = live.map((task) => {
    const { id, title, state, module, budget, closeoutStatus, reviewStatus } = task;
    const archived = task.deletionState === "archived";
    const heldBack = archived ? "" : runtime.presetRuntimeArchiveBlockReason(task, { archivedBy: "release-closeout" });
    return { id, title, state, module, budget, closeoutStatus, reviewStatus, archived, heldBack };
  }).sort((a, b) => a.id < b.id ? -1 : 1);
  const notEligible = tasks.filter(({ heldBack }) => heldBack).map(({ id, heldBack }) => ({ id, reason: heldBack }));
  return {
    schemaVersion: "release-closeout-aggregate/v1",
    release,
    previousRelease,
    nextRelease,
    selector,
    summary: {
      matched: tasks.length,
      done: tasks.filter(({ state }) => state === "done").length,
      eligible: tasks.filter(({ archived, heldBack }) => !archived && !heldBack).length,
      notEligible: notEligible.length,
    },
    matched: tasks.map(({ id }) => id),
    excluded: picked.filter((task) => !live.includes(task)).map(({ id, deletionState }) => ({
      id,
      reason: deletionState,
    })),
    notEligible,
    tasks,
  };
}
