import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { surveyProfiles } from "../../app/profiles/survey.ts";
import { resolutionRecord, stepRecords } from "../../domain/reports/profile_record.ts";
import { describe } from "../describe.ts";
import { common, text } from "../flags.ts";
import { inProject } from "../in_project.ts";
import { printJson, printLines } from "../output.ts";
import { profilesDir, resolutionLine, stepLines } from "../present_profile.ts";

const HOW_TO_RECORD = "hint: Record a check with: harness validate --check NAME --why TEXT -- COMMAND";

export const checks = Command.make(
  "checks",
  { profile: text("profile", "Look at this profile instead of the one in force"), profilesDir, ...common },
  Effect.fnUntraced(function* (input) {
    const survey = yield* surveyProfiles({ name: input.profile, profilesDir: input.profilesDir });
    yield* input.json
      ? printJson({ ...resolutionRecord(survey), ...stepRecords(survey.profile) })
      : printLines([resolutionLine(survey), ...stepLines(survey.profile, false), HOW_TO_RECORD]);
  }, (run, input) => inProject(input, "anywhere")(run)),
).pipe(describe("List the profile's checks and reviews, and run none of them", "harness checks"));
