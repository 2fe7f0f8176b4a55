import * as Effect from "effect/Effect";
import { type ProfileQuery, Profiles } from "../../services/profiles.ts";
import { Workspace } from "../../services/workspace.ts";

/** Every profile, and the one that holds in the folder which the command is about. */
export const surveyProfiles = Effect.fnUntraced(function* (query: Omit<ProfileQuery, "folder">) {
  const { project } = yield* Workspace;
  return yield* (yield* Profiles).survey({ ...query, folder: project.workingFolder });
});

/** The same by names alone. It writes nothing. */
export const profileSummary = Effect.map(surveyProfiles({}), ({ profile, by, profiles }) => ({
  name: profile.name,
  by,
  checks: profile.checks.map(({ name }) => name),
  reviews: profile.reviews.map(({ name }) => name),
  available: profiles.map(({ name }) => name),
}));
