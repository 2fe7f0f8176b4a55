import * as Effect from "effect/Effect";
import { deciding, reading } from "../../domain/errors.ts";
import { GENERIC } from "../../domain/profiles/built_in.ts";
import { PROFILES_FOLDER } from "../../domain/profiles/profile.ts";
import { SETTINGS_FILE } from "../../domain/project/layout.ts";
import type { Site } from "../../domain/project/project.ts";
import type { Reader } from "../../domain/project/reader.ts";
import type { ProfileError, ProfileQuery, Profiles } from "../../services/profiles.ts";
import type { Catalog } from "./catalog.ts";
import { saveUserFile } from "./save.ts";
import { destinationOf, findUserConfig, type Variables } from "./user_files.ts";

export function makeProfiles(
  { root }: Pick<Site, "root">,
  reader: Reader,
  env: Variables = Deno.env,
): Profiles["Service"] {
  const ask = <A>(query: ProfileQuery, question: (catalog: Catalog) => A) =>
    Effect.flatMap(
      Effect.promise(() => import("./catalog.ts")),
      ({ Catalog }) => deciding(() => question(new Catalog(root, reader, env, query.profilesDir))),
    );
  /** Most projects declare nothing, and need neither the TOML parser nor the path matcher. */
  const ifDeclared = <A>(answer: Effect.Effect<A, ProfileError>, otherwise: A) =>
    reading(() => findUserConfig(env) ?? [SETTINGS_FILE, PROFILES_FOLDER].find(reader.kind)).pipe(
      Effect.flatMap((declared) => declared === undefined ? Effect.succeed(otherwise) : answer),
    );
  const survey = (query: ProfileQuery) => ask(query, (catalog) => catalog.survey(query));
  const match = (paths: ReadonlyArray<string>, query: ProfileQuery) =>
    ask(query, (catalog) => catalog.match(paths, query));
  return {
    survey,
    match,
    inProject: (typed) =>
      reading(() => {
        const path = destinationOf(typed, env);
        return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : undefined;
      }),
    save: (typed, text, options) => deciding(() => saveUserFile(destinationOf(typed, env), text, options)),
    resolved: ifDeclared(ask({}, (catalog) => catalog.resolved()), GENERIC),
    required: (paths) => ifDeclared(Effect.map(match(paths, {}), ({ required }) => required), []),
  };
}
