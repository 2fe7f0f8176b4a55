// Reads every file that declares profiles. All of it throws `Unreadable`.
import { Unreadable } from "../../domain/errors.ts";
import { isReal } from "../../domain/project/real_path.ts";
import { BUILT_IN } from "../../domain/profiles/built_in.ts";
import { type Place, type Profile, PROFILES_FOLDER } from "../../domain/profiles/profile.ts";
import { readProfileFile, readProjectChoice, readUserConfig } from "../../domain/profiles/read.ts";
import { SETTINGS_FILE } from "../../domain/project/layout.ts";
import { follow, isAbsolute, isGitsOwn, parentOf } from "../../domain/project/paths.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { diskReader } from "../disk.ts";
import { expand, expandTyped, findUserConfig, listUserFolder, readUserFile, type Variables } from "./user_files.ts";

export const faultAt = ({ file, line }: Place, reason: string, hint: string): Unreadable =>
  new Unreadable({ file, line: line(), reason, hint });

const whole = (file: string): Place => ({ file, line: () => 0 });

/** Editors keep their lock and backup files beside the real ones, under hidden names. */
const isProfileFile = (name: string): boolean => /^[^.].*\.toml$/i.test(name);

function readFolder(
  folder: string,
  names: ReadonlyArray<string>,
  read: (file: string) => string | undefined,
  source: Profile["source"],
): Array<Profile> {
  const profiles = new Map<string, Profile>();
  for (const file of names.filter(isProfileFile).map((name) => `${folder}/${name}`)) {
    const text = read(file);
    if (text === undefined) throw faultAt(whole(file), "This link leads nowhere", "Repair it or remove it.");
    const profile = readProfileFile(file, text, source);
    const twin = profiles.get(profile.name)?.file;
    if (twin) throw faultAt(whole(file), `${twin} declares the profile ${profile.name} too`, "Rename one of them.");
    profiles.set(profile.name, profile);
  }
  return [...profiles.values()];
}

function readUserFolder(folder: string, source: Profile["source"], namedAt: Place): Array<Profile> {
  const names = listUserFolder(folder);
  if (names === undefined) throw faultAt(namedAt, `There is no folder ${folder}`, "Create it, or correct the path.");
  return readFolder(folder, names, readUserFile, source);
}

function readUser(env: Variables) {
  const file = findUserConfig(env);
  if (file === undefined) return undefined;
  const text = readUserFile(file);
  if (text === undefined) {
    const hint = env.get("HARNESS_KIT_CONFIG") ? "Correct HARNESS_KIT_CONFIG, or unset it." : "Repair the link.";
    throw faultAt(whole(file), "There is no such config file", hint);
  }
  const config = readUserConfig(file, text);
  const inFolders = config.folders.flatMap((named) =>
    readUserFolder(expand(named.value, parentOf(file), env), "user", named)
  );
  return { ...config, file, profiles: [...config.profiles, ...inFolders] };
}

export function readSources(root: string, reader: Reader, env: Variables, profilesDir: string | undefined) {
  const user = readUser(env);
  const project = readProjectChoice(SETTINGS_FILE, reader.text(SETTINGS_FILE) ?? "");
  const kind = reader.kind(PROFILES_FOLDER);
  if (kind !== undefined && kind !== "folder" && listUserFolder(`${root}/${PROFILES_FOLDER}`) === undefined) {
    throw faultAt(whole(PROFILES_FOLDER), "This is not a folder", `Keep each profile in ${PROFILES_FOLDER}/NAME.toml.`);
  }
  const all = [
    ...BUILT_IN,
    ...user?.profiles ?? [],
    ...project.profiles,
    ...readFolder(PROFILES_FOLDER, reader.list(PROFILES_FOLDER).map(({ name }) => name), reader.text, "project"),
    ...profilesDir === undefined
      ? []
      : readUserFolder(expandTyped(profilesDir, env), "profiles-dir", whole("--profiles-dir")),
  ];
  return { user, chosen: project.chosen, profiles: new Map(all.map((profile) => [profile.name, profile])) };
}

/** A cloned repository must not be able to put a file from elsewhere on the machine into a review prompt. */
function readInProject(root: string, from: string, path: string): string | undefined {
  const file = follow(parentOf(from), path.replaceAll("\\", "/"));
  if (file === undefined || isAbsolute(path) || isGitsOwn(file)) return undefined;
  const reader = diskReader(root);
  return isReal(reader, file, "file", "") ? reader.text(file) : undefined;
}

/** The profile with the instructions that its reviews keep in files. */
export const withInstructions = (profile: Profile, root: string, env: Variables): Profile => ({
  ...profile,
  reviews: profile.reviews.map((review) => {
    const named = review.instructionsFile;
    if (named === undefined) return review;
    const inProject = profile.source === "project";
    const instructions = inProject
      ? readInProject(root, named.file, named.path)
      : readUserFile(expand(named.path, parentOf(named.file), env));
    if (instructions !== undefined) return { ...review, instructions };
    const reason = `There is no file ${JSON.stringify(named.path)}${inProject ? " in the project" : ""}`;
    throw faultAt(named, reason, `Give its path from ${parentOf(named.file)}/.`);
  }),
});
