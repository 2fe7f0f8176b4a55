import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { auditPresets, installPreset, newPreset, seedPresets, uninstallPreset } from "../../app/presets/manage.ts";
import { checkPreset, inspectPreset, listPresets } from "../../app/presets/survey.ts";
import { oneLine } from "../../domain/markdown/inline.ts";
import { permissionLines } from "../../domain/presets/consent.ts";
import { flagOf } from "../../domain/presets/inputs.ts";
import { manifestPathOf } from "../../domain/presets/package.ts";
import { scriptPolicy } from "../../domain/reports/preset_record.ts";
import { Workspace } from "../../services/workspace.ts";
import { describe } from "../describe.ts";
import { argument, common, toggle, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { exitWith, printJson, printLines } from "../output.ts";
import { action, run } from "./preset_run.ts";

const named = argument("preset", "A preset's id, or the path of its folder or zip");
const id = argument("id", "The preset's id");
const force = toggle("force", "Replace what is there");
const project = toggle("project", "Use the project's presets, not your own");
const scopeOf = (input: { readonly project: boolean }) => input.project ? "project" as const : "user" as const;
const root = Effect.map(Workspace, ({ project }) => project.root);

const answer = (json: boolean, record: object, lines: ReadonlyArray<string>) =>
  json ? printJson(record) : printLines(lines);

const list = Command.make(
  "list",
  common,
  (input) =>
    Effect.flatMap(listPresets, (presets) =>
      answer(
        input.json,
        { presets },
        presets.map(({ id, version, source, compatibleBudgets, purpose, valid, failures }) =>
          oneLine(
            valid
              ? `${id}@${version} [${source}] ${compatibleBudgets.join(",")} - ${purpose}`
              : `${id} [${source}] invalid - ${failures[0]}`,
          )
        ),
      )).pipe(inProject(input, "anywhere")),
).pipe(describe("List the presets in effect", "harness preset list"));

const inspect = Command.make(
  "inspect",
  { named, ...common },
  (input) =>
    Effect.flatMap(inspectPreset(input.named), (preset) =>
      answer(input.json, preset, [
        oneLine(`${preset.id}@${preset.version} [${preset.source}] ${preset.purpose}`),
        `manifest: ${preset.manifestPath}`,
        `budgets: ${preset.compatibleBudgets.join(", ")}`,
        ...Object.entries(preset.inputs).map(([name, input]) =>
          oneLine(`input: ${flagOf(name, input)} (${input.type}${input.required ? ", required" : ""})`)
        ),
        ...permissionLines(preset),
        ...preset.scriptPolicy.trusted ? [] : ["You have not allowed its scripts."],
      ])).pipe(inProject(input, "anywhere")),
).pipe(describe("Show a preset's inputs, and what its scripts may do", "harness preset inspect release-closeout"));

const check = Command.make("check", { named, ...common }, (input) =>
  Effect.gen(function* () {
    const checked = yield* checkPreset(input.named);
    const passed = checked.status === "pass";
    yield* answer(input.json, checked, [
      ...checked.failures.map((failure) => `Failure: ${oneLine(failure)}`),
      ...checked.warnings.map((warning) => `Warning: ${oneLine(warning)}`),
      `Preset check ${passed ? "passed" : "failed"}: ${checked.id}`,
    ]);
    if (!passed) yield* exitWith(1);
  }).pipe(inProject(input, "anywhere"))).pipe(describe("Validate a preset", "harness preset check ./my-preset"));

const install = Command.make("install", {
  source: argument("source", "A folder, a zip, or a builtin preset's id"),
  project,
  force,
  allowScripts: toggle("allow-scripts", "Allow its scripts, until any of its files changes"),
  ...common,
}, (input) =>
  Effect.gen(function* () {
    const { from, destination } = yield* installPreset(input.source, { ...input, scope: scopeOf(input) });
    const { id, version } = from.preset;
    const where = { source: scopeOf(input), destination, manifestPath: manifestPathOf({ folder: destination }) };
    yield* answer(input.json, { installed: true, id, version, ...where, scriptPolicy: scriptPolicy(from, true) }, [
      `Installed ${id}@${version} in ${destination}`,
    ]);
  }).pipe(inProject(input, "anywhere"))).pipe(
    describe("Validate a preset and install it", "harness preset install ./my-preset.zip --project"),
  );

const uninstall = Command.make(
  "uninstall",
  { id, project, ...common },
  (input) =>
    Effect.flatMap(
      uninstallPreset(input.id, scopeOf(input)),
      (done) =>
        answer(input.json, done, [done.removed ? `Removed ${done.destination}` : `There is no ${done.destination}`]),
    )
      .pipe(inProject(input, "anywhere")),
).pipe(describe("Remove a preset. Its tasks stay as they are", "harness preset uninstall my-preset"));

const create = Command.make(
  "new",
  { id, project, force, ...common },
  (input) =>
    Effect.flatMap(newPreset(input.id, { ...input, scope: scopeOf(input) }), (made) =>
      answer(input.json, made, [
        `Wrote ${made.destination}`,
        `next: edit it, then run: harness preset check ${made.id}`,
      ])).pipe(inProject(input, "anywhere")),
).pipe(describe("Write a small preset to start from", "harness preset new bug-fix --project"));

const seed = Command.make("seed", { project, force, ...writes }, (input) =>
  Effect.gen(function* () {
    const options = { scope: scopeOf(input), dryRun: input.dryRun, force: input.force };
    const presets = yield* seedPresets(options);
    const count = (deed: string): number => presets.filter(({ action }) => action.endsWith(deed)).length;
    const counts = { created: count("create"), overwritten: count("overwrite"), skipped: count("skip-existing") };
    yield* answer(
      input.json,
      { operation: "preset-seed", ...options, target: yield* root, presets, ...counts },
      presets.map(({ action, destination }) => `${action} ${destination}`),
    );
  }).pipe(inProject(input, "anywhere"))).pipe(
    describe("Copy the builtin presets, to change them", "harness preset seed --project --dry-run"),
  );

const audit = Command.make("audit", { project, ...common }, (input) =>
  Effect.gen(function* () {
    const presets = yield* auditPresets(scopeOf(input));
    const stale = presets.filter(({ upgradeAction }) => upgradeAction === "manual-review").length;
    yield* answer(
      input.json,
      { operation: "preset-audit", scope: scopeOf(input), target: yield* root, presets, stale },
      presets.map(({ id, upgradeAction }) => `${id} ${upgradeAction}`),
    );
  }).pipe(inProject(input, "anywhere"))).pipe(
    describe("Compare copies of the builtin presets with this version's", "harness preset audit --project"),
  );

export const preset = Command.make("preset").pipe(
  Command.withSubcommands([list, inspect, check, create, install, uninstall, seed, audit, run, action]),
  describe(
    "Package a kind of task: templates, references and scripts",
    "harness preset list",
    "harness preset new bug-fix",
  ),
);
