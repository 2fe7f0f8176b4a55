import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { surveyProfiles } from "../../app/profiles/survey.ts";
import { resolutionRecord, stepRecords } from "../../domain/reports/profile_record.ts";
import { counted } from "../../present/words.ts";
import { describe } from "../describe.ts";
import { common, profilesDir, text, toggle } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";
import { matchesLines, resolutionLine, stepLines } from "../../present/profiles.ts";

const HOW_TO_RECORD = {
  check: "hint: Record a check with: harness validate --check NAME --why TEXT -- COMMAND",
  review: "hint: Get a review's prompt with: harness review prompt NAME",
};

export const checks = Command.make(
  "checks",
  {
    changed: toggle("changed", "Only those that the active task's changes, or else the uncommitted ones, call for"),
    profile: text("profile", "Look at this profile instead of the one in force"),
    profilesDir,
    ...common,
  },
  Effect.fnUntraced(function* (input) {
    const query = { name: input.profile, profilesDir: input.profilesDir };
    const survey = yield* surveyProfiles(query);
    const record = { ...resolutionRecord(survey), ...stepRecords(survey.profile) };
    if (!input.changed) {
      return yield* input.json ? printJson(record) : printLines([
        resolutionLine(survey),
        ...stepLines(survey.profile, false),
        ...record.checks.length > 0 ? [HOW_TO_RECORD.check] : [],
        ...record.reviews.length > 0 ? [HOW_TO_RECORD.review] : [],
      ]);
    }
    const { checksForChanges } = yield* Effect.promise(() => import("../../app/profiles/changed.ts"));
    const { paths, ...matches } = yield* checksForChanges(query);
    const hints = new Set([...matches.required, ...matches.suggested].map(({ kind }) => HOW_TO_RECORD[kind]));
    yield* input.json ? printJson({ ...record, changed_paths: paths, ...matches }) : printLines([
      resolutionLine(survey),
      ...matchesLines(matches),
      ...hints.size > 0 ? hints : [`${counted(paths.length, "changed path")}, and no rule matches.`],
    ]);
  }, (run, input) => inProject(input, "anywhere")(run)),
).pipe(describe("List the profile's checks and reviews, and run none", "harness checks", "harness checks --changed"));
