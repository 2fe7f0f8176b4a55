// Setting the state of a step that no task stands behind.
import { Refused } from "../errors.ts";
import { updatedCell } from "../lifecycle/tables.ts";
import { escapeText } from "../markdown/inline.ts";
import { keepRows } from "../markdown/kept_rows.ts";
import type { CellValues } from "../markdown/splice.ts";
import { gridsWith } from "../markdown/tables.ts";
import { shellWord } from "../shell.ts";
import { suggest } from "../suggest.ts";
import { render } from "../templates/render.ts";
import { dateOf } from "../time.ts";
import type { Module } from "./module.ts";
import { type ModuleDesk, shareManifest } from "./register.ts";
import { statusAfterStep, type Step, type StepState, withStepState } from "./steps.ts";
import { shareRegistry, stepsOf } from "./tables.ts";

function findStep(desk: ModuleDesk, { key, plan }: Module, typed: string): Step | Refused {
  if (desk.draft.kind(plan) === undefined) {
    const hint = `harness module scaffold ${shellWord(key)}`;
    return new Refused({ code: "module-file-missing", message: `There is no ${plan}`, hint });
  }
  const steps = stepsOf(desk, key);
  const [step, twin] = steps.filter(({ id }) => id.toLowerCase() === typed.trim().toLowerCase());
  if (step === undefined) {
    const [near] = suggest(typed.toUpperCase(), steps, ({ id }) => id.toUpperCase());
    const hint = near ? `Did you mean ${near.id}?` : `See its steps with: harness module inspect ${shellWord(key)}`;
    return new Refused({ code: "step-not-found", message: `${plan} has no step "${typed}"`, hint });
  }
  if (twin !== undefined) {
    const message = `${plan}:${twin.line}: ${step.id} is on line ${step.line} too`;
    return new Refused({ code: "step-ambiguous", message, hint: "Give one of them another id." });
  }
  return step.task === undefined ? step : new Refused({
    code: "step-follows-task",
    message: `Step ${step.id} follows the task ${step.task}`,
    hint: `Move the task on instead. See how: harness next ${shellWord(`MODULES/${key}/${step.task}`)}`,
  });
}

const LEDGER_STATES: Partial<Record<StepState, string>> = { "done": "review", "in-progress": "active" };

function addLedgerRow({ project, draft, now, random }: ModuleDesk, module: Module, step: Step, state: StepState): void {
  const serial = String(parseInt(random(8), 16) % 1e6).padStart(6, "0");
  const row: CellValues = [
    [["id"], `HL-${dateOf(now).replaceAll("-", "")}-${serial}`],
    [["scope"], "module"],
    [["module"], escapeText(module.key)],
    [["task"], escapeText(`Step ${step.id}`)],
    [["state"], LEDGER_STATES[state] ?? state],
    [["plan", "task plan", "当前产物"], module.plan],
    [["lessons check"], "checked-none:module-step"],
  ];
  draft.share(project.layout.ledger, (text) =>
    keepRows(text, {
      blank: render(project.locale, "ledger"),
      grids: ({ tables }) => gridsWith(tables, ["id"], ["scope"]),
      keyOf: () => undefined,
      rows: [{ keys: [], cells: row }],
      stamp: [updatedCell(now)],
      drops: () => false,
    }));
}

/** Answers with the step's id as it is written, and the module's new status. */
export function planStep(desk: ModuleDesk, module: Module, typed: string, state: StepState) {
  const step = findStep(desk, module, typed);
  if (step instanceof Refused) return step;
  const { key } = module;
  if (step.state !== state) {
    desk.draft.share(module.plan, (text) => text && withStepState(text, step.id, state));
    addLedgerRow(desk, module, step, state);
  }
  const now = { status: statusAfterStep(module.status, state, stepsOf(desk, key)), currentStep: step.id };
  if (now.status !== module.status || now.currentStep !== module.currentStep) {
    const fields = Object.entries({ ...now, updated: dateOf(desk.now) });
    shareManifest(desk, (has) => has("items", key) ? fields.map(([name, value]) => [["items", key, name], value]) : []);
  }
  shareRegistry(desk, { modules: [{ ...module, ...now }], revise: (listed) => listed.key === key ? now : undefined });
  return { stepId: step.id, status: now.status };
}
