// Giving a task its risk level, and the budget and files that come with it.
import { Refused } from "../errors.ts";
import { setAudit, voidConfirmation } from "../lifecycle/audit.ts";
import { scaffoldTask } from "../lifecycle/create.ts";
import { log, record, setState, type TaskDesk } from "../lifecycle/edit.ts";
import { metadataOf, pick } from "../markdown/fields.ts";
import { appendBlock, setField } from "../markdown/splice.ts";
import type { Proof } from "../proof/proof.ts";
import { eventsOf } from "../records/records.ts";
import { RECORD_FORMAT } from "../tasks/audit.ts";
import { FILE, higherBudget } from "../tasks/files.ts";
import { commandOnActive } from "../tasks/location.ts";
import { pathIn } from "../tasks/task.ts";
import { render } from "../templates/render.ts";
import { named } from "../text.ts";
import { highestRatings, isContracted, LEAST_BUDGET, leastLevel, type Level, type Ratings } from "./levels.ts";
import { termsDigest, withRisk } from "./risk_block.ts";

/** Makes contract.yaml if it is missing, sets its risk, and adds the blank parts that the level needs. */
export function writeContract(
  { draft, task, project }: TaskDesk,
  level: Level,
  ratings: Readonly<Record<string, string>>,
): void {
  const path = pathIn(task, FILE.contract);
  let text = withRisk(draft.text(path) ?? "", level, ratings);
  const add = (key: string, template: "requirements" | "observability"): void => {
    if (new RegExp(`^${key}:`, "m").test(text)) return;
    const part = `\n${render(project.locale, template)}`;
    text += (text.endsWith("\n") ? "" : "\n") + (text.includes("\r\n") ? part.replaceAll("\n", "\r\n") : part);
  };
  if (isContracted(level)) add("requirements", "requirements");
  if (level === "Q3") add("observability", "observability");
  draft.write(path, text);
}

export function planClassify(
  desk: TaskDesk,
  { boundary }: Proof,
  level: Level,
  asked: Ratings,
  reason: string,
): Refused | undefined {
  const { task, draft } = desk;
  const before = task.facts.risk;
  const dimensions = highestRatings(before?.dimensions ?? {}, asked);
  const floors = [
    leastLevel(dimensions),
    ...boundary
      ? [{ level: boundary.level, because: `the project's settings say so of ${named(boundary.paths)}` }]
      : [],
    ...before ? [{ level: before.level, because: "it was classified so, and risk never goes down" }] : [],
  ];
  const [floor] = floors.filter((one) => one.level > level).sort((a, b) => a.level < b.level ? 1 : -1);
  if (floor !== undefined) {
    const rated = Object.entries(asked).flatMap(([name, rating]) => rating === undefined ? [] : `--${name} ${rating}`);
    const flags = [`--level ${floor.level}`, ...rated].join(" ");
    const hint = `Run it again with: ${commandOnActive(task, "classify", flags)}`;
    return new Refused({
      code: "risk-too-low",
      message: `The task is at least ${floor.level}: ${floor.because}`,
      hint,
    });
  }

  const budget = higherBudget(task.budget, LEAST_BUDGET[level]);
  if (budget !== task.facts.plan.budget) {
    draft.edit(pathIn(task, FILE.plan), (outline) => {
      const line = pick(metadataOf(outline), "selected budget", "选择预算");
      return [line === undefined ? appendBlock(outline, `Selected budget: ${budget}`) : setField(line, budget)];
    });
  }
  scaffoldTask(desk, task, budget);
  writeContract(desk, level, dimensions);
  const riskRecord = record(desk, { type: "classified", level, dimensions, reason });
  setAudit(desk, { recordFormat: RECORD_FORMAT, budget, riskRecord });
  log(desk, "classify", { message: [level, reason].filter(Boolean).join(": ") });
  if (isContracted(level) && level !== before?.level) {
    voidConfirmation(desk, `classified ${level}`);
    setState(desk, "planned");
  }
}

/** Records the contract's terms as they now are. A change after work began is shown wherever the task is. */
export function acceptContract(desk: TaskDesk, reason: string): void {
  const digest = termsDigest(desk.draft.text(pathIn(desk.task, FILE.contract)) ?? "");
  const earlier = eventsOf(desk.task.records, "contract").at(-1);
  record(desk, {
    type: "contract",
    digest,
    amended: earlier === undefined || earlier.digest === digest ? null : reason,
  });
}

/** Whether the level has risen since the terms were last recorded, so that starting again takes new ones. */
export function hasRisenSinceTerms({ task: { records } }: TaskDesk): boolean {
  const terms = eventsOf(records, "contract").at(-1);
  const classified = eventsOf(records, "classified");
  const then = classified.findLast(({ at }) => terms !== undefined && at < terms.at);
  return then === undefined || then.level !== classified.at(-1)?.level;
}
