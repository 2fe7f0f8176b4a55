import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Refused, Unreadable, WriteFailed } from "../domain/errors.ts";
import type { Matches, Profile, Requirement, Resolution } from "../domain/profiles/profile.ts";

export type ProfileError = Unreadable | Refused;

export interface ProfileQuery {
  /** The folder to find the profile for, relative to the project. By default, its root. */
  readonly folder?: string | undefined;
  /** A profile to take instead of the one in force. */
  readonly name?: string | undefined;
  /** One more folder of profiles, as it was typed. They beat all others of their names. */
  readonly profilesDir?: string | undefined;
}

export interface Survey extends Resolution {
  /** Every profile there is, by name. */
  readonly profiles: ReadonlyArray<Profile>;
  /** The user's config file, if there is one. */
  readonly config: string | undefined;
}

export interface SaveOptions {
  readonly force: boolean;
  readonly dryRun: boolean;
}

/** The checks and reviews that people have declared. A file that cannot be read fails all of these. */
export class Profiles extends Context.Service<Profiles, {
  /** The profile in force for the project, with the reviews of those that are bound to folders inside it. */
  readonly resolved: Effect.Effect<Profile, ProfileError>;
  /**
   * What the gate demands for changed paths, which are relative to the project: that of the project's profile, and of
   * any that is bound to a folder inside the project for the paths in that folder.
   */
  readonly required: (changedPaths: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<Requirement>, ProfileError>;
  readonly survey: (query: ProfileQuery) => Effect.Effect<Survey, ProfileError>;
  /** The same as `required`, with what is only suggested. A query's `name` leaves every other profile out. */
  readonly match: (changedPaths: ReadonlyArray<string>, query: ProfileQuery) => Effect.Effect<Matches, ProfileError>;
  /** A typed path relative to the project; `undefined` if it lies outside. */
  readonly inProject: (typed: string) => Effect.Effect<string | undefined, Unreadable>;
  /** Writes a profile that belongs to the user and to no harness project, at a typed path. */
  readonly save: (typed: string, text: string, options: SaveOptions) => Effect.Effect<void, ProfileError | WriteFailed>;
}>()("harness/Profiles") {}
