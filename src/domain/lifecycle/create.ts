// Making a new task's folder.
import { BadUsage, Refused } from "../errors.ts";
import { escapeText, oneLine, quote } from "../markdown/inline.ts";
import type { ModuleWish } from "../modules/register.ts";
import { joinPath } from "../project/paths.ts";
import type { Locale } from "../project/project.ts";
import { shellLine } from "../shell.ts";
import { RECORD_FORMAT, writeAudit } from "../tasks/audit.ts";
import { type Budget, FILE, FILES_BY_BUDGET } from "../tasks/files.ts";
import { DATED, locate, slugOf, type TaskLocation, taskRootsOf, undated } from "../tasks/location.ts";
import { escapingId } from "../tasks/resolve.ts";
import { render, type TemplateName } from "../templates/render.ts";
import { dateOf } from "../time.ts";
import { escapeValues } from "./audit.ts";
import type { Desk } from "./edit.ts";
import { LOCAL_TASKS } from "../project/layout.ts";

export interface NewTask {
  readonly id?: string | undefined;
  readonly title?: string | undefined;
  readonly plan?: string | undefined;
  readonly budget: Budget;
  readonly locale?: Locale | undefined;
  readonly longRunning: boolean;
  /** Whether it goes to the local store even though the project has a committed one. */
  readonly local?: boolean | undefined;
  /** Whether its folder's name gets a random end, so that no other branch can choose the same. */
  readonly unique?: boolean | undefined;
  /** The key of the module that it belongs to. */
  readonly module?: string | undefined;
  /** Whether that module may be registered on the way, as `moduleWish` describes it. */
  readonly registerModule?: boolean | undefined;
  readonly moduleWish?: ModuleWish | undefined;
  readonly preset?: string | undefined;
  /** The preset's inputs, as `name=value`. */
  readonly input?: ReadonlyArray<string> | undefined;
  readonly allowScripts?: boolean | undefined;
  /** Whether `budget` gives way to the least one that the preset is for. */
  readonly anyBudget?: boolean | undefined;
  /** The tasks that it waits for, by id or name. */
  readonly dependsOn?: ReadonlyArray<string> | undefined;
  /** Stands in for a plan that is not given. */
  readonly goal?: string | undefined;
}

const describesModule = ({ moduleWish }: NewTask): boolean =>
  Object.values(moduleWish ?? {}).flat().some((value) => value !== undefined);

/** Why the module flags of a command line make no sense together, if they do not. */
export function misuseOfModule(task: NewTask): BadUsage | undefined {
  if (task.module === undefined) {
    if (!task.registerModule && !describesModule(task) && task.preset?.toLowerCase() !== "module") return undefined;
    return new BadUsage({ message: "No module is named", hint: "Add --module <key>." });
  }
  if (task.local) return new BadUsage({ message: "A module's task cannot be local", hint: "Leave out --module." });
  if (task.registerModule || !describesModule(task)) return undefined;
  return new BadUsage({ message: "The --module-* flags describe a new module", hint: "Add --register-module." });
}

const TEMPLATES = {
  [FILE.index]: "index",
  [FILE.brief]: "brief",
  [FILE.plan]: "taskPlan",
  [FILE.map]: "visualMap",
  [FILE.progress]: "progress",
  [FILE.walkthrough]: "walkthrough",
  [FILE.strategy]: "executionStrategy",
  [FILE.findings]: "findings",
  [FILE.lessons]: "lessonCandidates",
  [FILE.review]: "review",
  [FILE.references]: "references",
  [FILE.artifacts]: "artifacts",
  [FILE.longRunning]: "longRunningTaskContract",
} as const satisfies Readonly<Record<string, TemplateName>>;

export type TaskFile = keyof typeof TEMPLATES;

/** What each of a task's files starts as. The goal is Markdown. */
export function newTaskFiles(locale: Locale, { title, budget, goal }: { title: string; budget: Budget; goal: string }) {
  const gates = render(locale, budget === "simple" ? "gatesSimple" : "gatesReviewed").trimEnd();
  return (file: TaskFile): string => render(locale, TEMPLATES[file], { title: escapeText(title), goal, budget, gates });
}

/** An id that a slug cannot spell in full, such as a Chinese one, gets a random end, so that it stays unique. */
const losesLetters = (id: string): boolean => /[^\P{L}a-z]/u.test(id.normalize("NFKD").toLowerCase());

function folderName({ now, random }: Desk, { id, title, unique }: NewTask): string {
  const date = DATED.exec(id ?? "")?.[0] ?? `${dateOf(now)}-`;
  const name = undated(id ?? title ?? "");
  const slug = id === undefined || unique || losesLetters(id) ? "" : slugOf(name);
  return date + (slug || `${slugOf(name, 48) || "task"}-${random(8)}`);
}

/** Adds the files that a higher budget needs, and the task lacks. */
export function scaffoldTask(
  { draft, project }: Desk,
  { folder, title }: TaskLocation & { readonly title: string },
  budget: Budget,
): void {
  const values = {
    title: escapeText(title),
    goal: quote(title),
    budget,
    gates: render(project.locale, "gatesReviewed").trimEnd(),
  };
  for (const file of FILES_BY_BUDGET[budget]) {
    draft.create(`${folder}/${file}`, render(project.locale, TEMPLATES[file], values));
  }
}

export function planNewTask(desk: Desk, task: NewTask, creator: string | undefined): TaskLocation | Refused | BadUsage {
  const { draft, now, project: { layout } } = desk;
  const { id, budget, locale = desk.project.locale } = task;
  const title = oneLine(task.title ?? "") || (id && (losesLetters(id) ? oneLine(undated(id)) : slugOf(undated(id))));
  if (id !== undefined && /[\\/]|^\.\.?$/.test(id)) return escapingId(id);
  if (!title) {
    return new BadUsage({ message: "A task needs a name or a title", hint: "For example: harness new-task fix-login" });
  }

  const name = folderName(desk, task);
  const local = task.local || desk.project.mode === "local";
  const [root, path] = task.module === undefined
    ? [local ? LOCAL_TASKS : { folder: layout.tasksRoot, prefix: "TASKS" }, name]
    : [{ folder: layout.modulesRoot, prefix: "MODULES" }, joinPath(task.module, layout.moduleTasksFolder, name)];
  const location = locate(layout, root, path);
  const places = taskRootsOf(layout, draft).filter(({ prefix }) => prefix === "" || prefix === root.prefix).map((
    { folder, prefix },
  ) => `${folder}/${prefix === "" ? location.id : path}`);
  const taken = places.find((folder) => draft.kind(folder) === "other" || draft.list(folder).length > 0);
  if (taken !== undefined) {
    return new Refused({
      code: "task-exists",
      message: `${location.id} exists already, in ${taken}`,
      hint: "Choose another name.",
    });
  }

  const textOf = newTaskFiles(locale, { title, budget, goal: quote(task.plan?.trim() || task.goal || title) });
  for (const file of [...FILES_BY_BUDGET[budget], ...task.longRunning ? [FILE.longRunning] : []]) {
    draft.write(`${location.folder}/${file}`, textOf(file));
  }
  const audit = escapeValues({
    createdBy: "harness new-task",
    createdAt: dateOf(now),
    command: shellLine([
      "harness",
      "new-task",
      name,
      "--budget",
      budget,
      "--locale",
      locale,
      ...task.longRunning ? ["--long-running"] : [],
      ...task.module === undefined ? [] : ["--module", task.module],
      ...task.preset === undefined ? [] : ["--preset", task.preset],
    ]),
    budget,
    templateSource: `templates/${locale}/task`,
    taskCreator: creator ?? "n/a",
    taskCreatorSource: creator === undefined ? "git-config-missing" : "git-config",
    humanReviewStatus: "not-confirmed",
    auditStatus: "created",
    recordFormat: RECORD_FORMAT,
  });
  draft.edit(`${location.folder}/${FILE.index}`, (outline) => writeAudit(outline, audit));
  return location;
}
