import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { acceptHandoff, handOver } from "../../app/modules/handoff.ts";
import { registerModule, scaffoldModules, setModuleStep, unregisterModule } from "../../app/modules/manage.ts";
import { checkModules, inspectModule, listModules } from "../../app/modules/survey.ts";
import type { Outcome } from "../../domain/changes/change.ts";
import { BadUsage } from "../../domain/errors.ts";
import { oneLine } from "../../domain/markdown/inline.ts";
import { MODULES_SCHEMA } from "../../domain/modules/register.ts";
import { STEP_STATES } from "../../domain/modules/steps.ts";
import { commandFor } from "../../domain/tasks/location.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import {
  argument,
  choice,
  common,
  locale,
  note,
  optionalArgument,
  parentFlags,
  task,
  text,
  toggle,
  writes,
} from "../flags.ts";
import { inProject, type ProjectInput, taskAndProject } from "../in_project.ts";
import { moduleFlags } from "../module_flags.ts";
import { exitWith, isPiped, printJson, printLines, printNotes } from "../output.ts";
import { changeRecords, governanceRecord, presentChange, presentOutcome, taskPresentation } from "../print/change.ts";
import { FEW, grouped } from "../../present/diagnostics.ts";

const key = argument("key", "The module's key, such as auth");
const base = text("base", "The branch that modules are merged into (default: main or the like)");

/** With the key left out, a lone path is the project. */
function keyAndProject<Input extends ProjectInput & { readonly key: string | undefined }>(input: Input): Input {
  const isProject = input.folder === undefined && /^\.|[\\/]/.test(input.key ?? "");
  return isProject ? { ...input, key: undefined, folder: input.key } : input;
}

const presentModule = (json: boolean, outcome: Outcome, headline: string, own: object, next?: string) =>
  presentOutcome(json, outcome, headline, { ...own, changes: changeRecords(outcome) }, next);

const showList = Effect.fnUntraced(function* (input: ProjectInput & { readonly json: boolean }) {
  const { layout, modules } = yield* listModules().pipe(inProject(input));
  if (input.json) {
    const items = modules.map(({ steps: _, ...module }) => module);
    return yield* printJson({ schema: MODULES_SCHEMA, generatedView: layout.moduleRegistry, modules: items });
  }
  yield* modules.length === 0
    ? printNotes(["There are no modules.", "next: harness module register --help"])
    : printLines(modules.map(({ key, status, title }) => [key, status, title].map(oneLine).join("\t")));
});

const list = Command.make("list", common, showList).pipe(describe("List the modules", "harness module list"));

const inspect = Command.make(
  "inspect",
  { key, ...common },
  (input) =>
    inspectModule(input.key).pipe(
      inProject(input),
      Effect.flatMap((module) => {
        if (input.json || isPiped()) return printJson(module);
        const { key, title, status, steps, brief: _, ...facts } = module;
        return printLines([
          `${key}: ${title} (${status})`,
          ...Object.entries(facts).map(([name, value]) => `${name}: ${[value].flat().join(", ") || "none"}`),
          ...steps.map(({ id, state, name }) => `${id} [${state}] ${name}`),
        ].map(oneLine));
      }),
    ),
).pipe(describe("Show a module, its steps and the handoffs that wait", "harness module inspect auth"));

const register = Command.make(
  "register",
  { key, ...moduleFlags(""), locale, ...writes },
  Effect.fnUntraced(function* (input) {
    const { module, warnings, outcome } = yield* registerModule(input.key, input, input.locale, input)
      .pipe(inProject(input));
    yield* printNotes(warnings.map(({ message, fix }) => `warning: ${message}. ${fix}`));
    const next = `harness start <name> --module ${module.key}`;
    yield* presentModule(input.json, outcome, `Registered ${module.key}.`, { moduleKey: module.key, module }, next);
  }),
).pipe(describe("Declare a module", 'harness module register auth --title "Sign-in" --prefix AUTH --scope src/auth'));

const scaffold = Command.make(
  "scaffold",
  { key: optionalArgument("key", "The module"), all: toggle("all", "Every module"), locale, ...writes },
  Effect.fnUntraced(function* (typed) {
    const input = typed.all && typed.folder === undefined
      ? { ...typed, key: undefined, folder: typed.key }
      : keyAndProject(typed);
    if (input.all === (input.key !== undefined)) {
      return yield* new BadUsage({ message: "Name one module, or give --all", hint: "harness module scaffold auth" });
    }
    const { modules, outcome } = yield* scaffoldModules(input.key, input.locale, input).pipe(inProject(input));
    yield* presentModule(input.json, outcome, `Restored ${counted(outcome.files.length, "file")}.`, {
      modules: modules.map(({ key, plan, brief }) => ({
        moduleKey: key,
        changes: changeRecords(outcome).filter(({ destination }) => [plan, brief].includes(destination)),
      })),
    });
  }),
).pipe(describe("Restore a module's missing brief and plan", "harness module scaffold --all"));

const unregister = Command.make(
  "unregister",
  { key, ...writes },
  Effect.fnUntraced(function* (input) {
    const { module: { key }, outcome } = yield* unregisterModule(input.key, input).pipe(inProject(input));
    yield* presentModule(input.json, outcome, `Unregistered ${key}. Its folder stays.`, { moduleKey: key });
  }),
).pipe(describe("Take out a module that has no tasks", "harness module unregister auth"));

const check = Command.make(
  "check",
  {
    key: optionalArgument("key", "The module (default: all)"),
    branch: text("branch", "A branch or worktree to look at in place of the module's own"),
    base,
    strict: toggle("strict", "Fail on warnings too"),
    all: toggle("all", `Show every path, not ${FEW} of each kind`),
    ...common,
  },
  Effect.fnUntraced(function* (typed) {
    const input = keyAndProject(typed);
    const { base, modules, diagnostics } = yield* checkModules(input).pipe(inProject(input));
    const { failure: failures = [], warning: warnings = [] } = Object.groupBy(diagnostics, ({ severity }) => severity);
    const status = failures.length > 0 ? "fail" : warnings.length > 0 ? "warn" : "pass";
    const compared = modules.filter(({ compared }) => compared);
    const most = input.all ? Infinity : FEW;
    yield* input.json ? printJson({ status, base, modules, failures, warnings }) : printLines([
      ...compared.map(({ key, branch, changed }) => `${key}: ${counted(changed.length, "path")} changed on ${branch}`),
      ...grouped("Warning", warnings, most),
      ...grouped("Failure", failures, most),
      `Module check ${status === "fail" ? "failed" : "passed"}: ${compared.length} of ${
        counted(modules.length, "module")
      } compared with ${base}`,
    ]);
    if (status === "fail") yield* exitWith(1);
  }),
).pipe(describe(
  "Compare what each module's branch or worktree changed with its scope",
  "harness module check",
  "harness module check auth --branch fix/login --base develop",
));

const handoff = Command.make(
  "handoff",
  { task, accept: toggle("accept", "As the coordinator, after merging: take the handoff"), base, ...note, ...writes },
  (typed) => {
    const input = taskAndProject(typed);
    return Effect.gen(function* () {
      return yield* input.accept
        ? acceptHandoff(input.task, input, input)
        : handOver(input.task, input.base, input, input);
    }).pipe(
      inProject(input),
      Effect.flatMap((changed) => {
        const { id } = changed.task;
        const handoff = input.accept ? "synced" : "pending";
        const accept = `${commandFor({ id }, "module handoff", "--accept")}  # for the coordinator, after merging`;
        return presentChange({
          ...taskPresentation("module-handoff", input.json, changed, () => ({ handoff })),
          ...input.accept ? { headline: `Accepted ${id}.` } : { headline: `Handed over ${id}.`, next: accept },
        });
      }),
    );
  },
).pipe(describe(
  "Hand a worker's committed branch to the coordinator, if it kept to its scope",
  'harness module handoff --message "Login retries once"',
  "harness module handoff login --accept",
));

export const module = Command.make("module", parentFlags, showList)
  .pipe(
    Command.withSubcommands([list, inspect, register, scaffold, unregister, check, handoff]),
    describe("Divide the code among owners who work side by side", "harness module list", "harness module check"),
  );

export const moduleStep = Command.make(
  "module-step",
  {
    key,
    step: argument("step", "The step's id in module_plan.md"),
    state: choice("state", STEP_STATES, "Its new state (default: done)"),
    ...writes,
  },
  Effect.fnUntraced(function* (input) {
    const state = input.state ?? "done";
    const { module: { key }, stepId, status, outcome } = yield* setModuleStep(input.key, input.step, state, input)
      .pipe(inProject(input));
    yield* presentChange({
      json: input.json,
      outcome,
      headline: `${stepId} is ${state}, and ${key} is ${status}.`,
      next: undefined,
      record: (whole) => ({
        event: "module-step",
        moduleKey: key,
        stepId,
        state,
        status,
        governance: governanceRecord(outcome, whole),
      }),
    });
  }),
).pipe(describe("Set the state of a module's step that has no task", "harness module-step auth MOD-01 --state done"));
