import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { createProfile } from "../../app/profiles/create.ts";
import { surveyProfiles } from "../../app/profiles/survey.ts";
import { oneLine } from "../../domain/markdown/inline.ts";
import { BUILT_IN } from "../../domain/profiles/built_in.ts";
import { SETTINGS_FILE } from "../../domain/project/layout.ts";
import { listedProfileRecord, profileRecord, resolutionRecord } from "../../domain/reports/profile_record.ts";
import { describe } from "../describe.ts";
import { argument, choice, common, optionalArgument, profilesDir, text, toggle, writes } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines, printNotes } from "../output.ts";
import { resolutionLine, stepLines } from "../../present/profiles.ts";

const list = Command.make(
  "list",
  { profilesDir, ...common },
  Effect.fnUntraced(function* (input) {
    const { profile, profiles } = yield* surveyProfiles(input).pipe(inProject(input, "anywhere"));
    const width = Math.max(...profiles.map(({ name }) => name.length));
    yield* input.json ? printJson({ profile: profile.name, profiles: profiles.map(listedProfileRecord) }) : printLines(
      profiles.map(({ name, title, source }) =>
        `${name === profile.name ? "*" : " "} ${name.padEnd(width)}  ${oneLine(title)} (${source})`
      ),
    );
  }),
).pipe(describe("List the profiles, with * at the one in force", "harness profile list"));

const show = Command.make(
  "show",
  { name: optionalArgument("name", "The profile (default: the one in force)"), profilesDir, ...common },
  Effect.fnUntraced(function* (input) {
    const { profile } = yield* surveyProfiles(input).pipe(inProject(input, "anywhere"));
    yield* input.json ? printJson(profileRecord(profile)) : printLines([
      `${profile.name}: ${oneLine(profile.title)} (${profile.file ?? profile.source})`,
      ...[profile.summary, profile.targetHint && `For: ${profile.targetHint}`, profile.instructions]
        .flatMap((text) => text.trim() === "" ? [] : text.trim().split(/\r?\n/)),
      ...stepLines(profile, true),
    ]);
  }),
).pipe(describe("Show a profile in full", "harness profile show python"));

const resolve = Command.make(
  "resolve",
  { profilesDir, ...common },
  Effect.fnUntraced(function* (input) {
    const survey = yield* surveyProfiles(input).pipe(inProject(input, "anywhere"));
    yield* input.json
      ? printJson({ ...resolutionRecord(survey), config: survey.config ?? null })
      : printLines([resolutionLine(survey)]);
  }),
).pipe(describe("Say which profile is in force, and why", "harness profile resolve --target services/api"));

const create = Command.make(
  "create",
  {
    name: argument("name", "The new profile's name"),
    preset: choice("preset", BUILT_IN.map(({ name }) => name), "Start from the checks of"),
    output: text("output", "The file to write (default: .harness/profiles/NAME.toml, or stdout with no harness)"),
    profilesDir: text("profiles-dir", "The folder to write NAME.toml in"),
    force: toggle("force", "Replace the file if it exists"),
    ...writes,
  },
  Effect.fnUntraced(function* (input) {
    const { name, file, text, inProjectFolder } = yield* createProfile(input).pipe(inProject(input, "anywhere"));
    const written = file !== undefined && !input.dryRun;
    if (input.json) return yield* printJson({ name, file: file ?? null, written, text });
    if (written) {
      const use = inProjectFolder
        ? `put profile = "${name}" in ${SETTINGS_FILE}`
        : "name its folder in your config's profiles_dirs, and the profile in a [[targets]] entry";
      return yield* printLines([`Wrote ${file}`, `next: edit it, then ${use}`]);
    }
    yield* printLines([text.trimEnd()]);
    yield* printNotes([
      file === undefined
        ? "hint: There is no harness project here, so nothing was written. --output FILE saves it."
        : `Dry run: ${file} was not written.`,
    ]);
  }),
).pipe(describe("Write a profile to start from", "harness profile create api --preset node"));

export const profile = Command.make("profile").pipe(
  Command.withSubcommands([list, show, resolve, create]),
  describe("Declare which checks and reviews suit a repository", "harness profile list", "harness profile resolve"),
);
