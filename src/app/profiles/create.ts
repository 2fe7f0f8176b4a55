import * as Effect from "effect/Effect";
import { Draft } from "../../domain/changes/draft.ts";
import { BadUsage, deciding } from "../../domain/errors.ts";
import { BUILT_IN, GENERIC } from "../../domain/profiles/built_in.ts";
import { isName, NAME_RULE, profileExists, PROFILES_FOLDER } from "../../domain/profiles/profile.ts";
import { starterProfile } from "../../domain/profiles/starter.ts";
import { parentOf } from "../../domain/project/paths.ts";
import { Profiles } from "../../services/profiles.ts";
import { Store } from "../../services/store.ts";
import { Workspace } from "../../services/workspace.ts";
import type { WriteOptions } from "../desk.ts";

export interface NewProfile extends WriteOptions {
  readonly name: string;
  readonly preset: string | undefined;
  readonly output: string | undefined;
  readonly profilesDir: string | undefined;
  readonly force: boolean;
}

/** Nothing is committed, since the file is there to be edited. */
const writeInProject = Effect.fnUntraced(function* (file: string, text: string, { dryRun, force }: NewProfile) {
  const transaction = yield* (yield* Store).begin({ dryRun, commits: false });
  const draft = new Draft((yield* Workspace).reader);
  const change = yield* deciding(() => {
    if (!force && draft.kind(file) !== undefined) return profileExists(file);
    draft.write(file, text);
    return draft.toChange(undefined);
  });
  yield* transaction.apply(change);
}, Effect.scoped);

/** Writes a profile to start from. Where there is no harness project and no place is named, it only gives the text. */
export const createProfile = Effect.fn("createProfile")(function* (wish: NewProfile) {
  const { name, output, profilesDir } = wish;
  if (!isName(name)) {
    return yield* new BadUsage({ message: `${JSON.stringify(name)} cannot be a name`, hint: NAME_RULE });
  }
  if (output !== undefined && profilesDir !== undefined) {
    return yield* new BadUsage({ message: "--output and --profiles-dir both name a place", hint: "Give one of them." });
  }
  if (output === "" || profilesDir === "") {
    return yield* new BadUsage({ message: "The path to write to is empty", hint: "Give one, or leave out the flag." });
  }
  if (output !== undefined && /[\\/]$/.test(output)) {
    return yield* new BadUsage({ message: "--output takes a file", hint: "Name a folder with --profiles-dir." });
  }
  const text = starterProfile(name, BUILT_IN.find((one) => one.name === wish.preset) ?? GENERIC);
  const hasHarness = (yield* Workspace).project.mode !== "local";
  const profiles = yield* Profiles;
  const named = output ?? (profilesDir && `${profilesDir}/${name}.toml`);
  const own = !hasHarness ? undefined : named ? yield* profiles.inProject(named) : `${PROFILES_FOLDER}/${name}.toml`;
  if (own !== undefined) yield* writeInProject(own, text, wish);
  else if (named !== undefined) yield* profiles.save(named, text, wish);
  return { name, text, file: named ?? own, inProjectFolder: parentOf(own ?? "") === PROFILES_FOLDER };
});
