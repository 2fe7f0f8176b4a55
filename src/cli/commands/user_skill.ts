import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { AGENTS, surveySkills, writeSkills } from "../../app/agents/user_skill.ts";
import { build } from "../../build.ts";
import { isYes } from "../../domain/answer.ts";
import { BadUsage } from "../../domain/errors.ts";
import { parentOf } from "../../domain/project/paths.ts";
import { shellWord } from "../../domain/shell.ts";
import { Person } from "../../services/person.ts";
import { describe } from "../describe.ts";
import { choice, common, text, toggle, writes } from "../flags.ts";
import { onHost } from "../in_project.ts";
import { exitWith, isPiped, printJson, printLines, printNotes } from "../output.ts";

const flags = {
  agent: choice("agent", [...AGENTS, "all"], "Whose skills folder (default: codex)").pipe(
    Flag.map((agent) => agent ?? "codex"),
  ),
  home: text("home", "The home folder (default: yours)"),
  json: common.json,
};

const reinstall = ({ agent, home }: { agent: string; home: string | undefined }): string =>
  `fix: harness install-user --agent ${agent}${home ? ` --home ${shellWord(home)}` : ""} --force --yes`;

const agree = (files: ReadonlyArray<string>) =>
  Effect.flatMap(Person, ({ ask }) => ask(files, "Write these? [y/N]")).pipe(
    Effect.orElseSucceed(() => ""),
    Effect.filterOrFail(
      isYes,
      () => new BadUsage({ message: "Nothing was installed, as no one agreed to it", hint: "Add --yes." }),
    ),
  );

export const installUser = Command.make(
  "install-user",
  {
    ...flags,
    force: toggle("force", "Replace a skill that differs from this version's"),
    yes: toggle("yes", "Do not ask").pipe(Flag.withAlias("y")),
    skipPresets: toggle("skip-presets", "No effect: the presets are built in"),
    global: toggle("global", "No effect: the skill is always the user's"),
    dryRun: writes.dryRun,
  },
  Effect.fnUntraced(function* (input) {
    const { dryRun, force } = input;
    const { home, targets } = yield* surveySkills(input);
    const due = targets.filter(({ skill }) => skill === "missing" || (skill === "stale" && force));
    if (!dryRun && due.length > 0) {
      if (!input.yes) yield* agree(due.map(({ file }) => file));
      yield* writeSkills(home, due.map(({ agent }) => agent));
    }
    const results = targets.map((target) => {
      const deed = !due.includes(target) ? "skip-existing" : target.skill === "stale" ? "overwrite" : "create";
      const action = dryRun && due.includes(target) ? `would-${deed}` : deed;
      return {
        agent: target.agent,
        target: parentOf(target.file),
        changes: [{ source: "SKILL.md", destination: target.file, action }],
        created: Number(deed === "create"),
        overwritten: Number(deed === "overwrite"),
        skipped: Number(deed === "skip-existing"),
      };
    });
    const status = dryRun ? "dry-run" : due.length > 0 ? "installed" : "already-present";
    yield* input.json || isPiped()
      ? printJson({
        operation: "install-user",
        status,
        dryRun,
        force,
        version: build.version,
        presets: null,
        targets: results,
      })
      : printLines(
        results.flatMap(({ changes }) => changes.map(({ action, destination }) => `${action} ${destination}`)),
      );
    const kept = targets.filter(({ skill }) => skill === "stale" && !force);
    if (kept.length > 0) {
      yield* printNotes([
        ...kept.map(({ file }) => `warning: ${file} is not this version's, and was kept`),
        reinstall(input),
      ]);
    }
  }, onHost),
).pipe(describe("Give your agents a skill that teaches them the tool", "harness install-user --agent claude"));

export const doctorUser = Command.make(
  "doctor-user",
  flags,
  Effect.fnUntraced(function* (input) {
    const { targets } = yield* surveySkills(input);
    const status = targets.every(({ skill }) => skill === "current") ? "pass" : "fail";
    const results = targets.map(({ agent, file, skill }) => ({
      agent,
      target: parentOf(file),
      status: skill === "current" ? "pass" : "fail",
      stale: skill === "stale",
      missing: skill === "missing" ? ["SKILL.md"] : [],
    }));
    yield* input.json || isPiped()
      ? printJson({ operation: "doctor-user", status, version: build.version, targets: results })
      : printLines(targets.map(({ file, skill }) => `${skill} ${file}`));
    if (status === "fail") yield* Effect.andThen(printNotes([reinstall(input)]), exitWith(1));
  }, onHost),
).pipe(
  describe("Say whether your agents' skill is this version's, and exit 1 if not", "harness doctor-user --agent all"),
);
