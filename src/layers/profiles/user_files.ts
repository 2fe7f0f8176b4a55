// The user's own files. Unlike a project's they are read through links, as dotfiles often are links.
import { Unreadable } from "../../domain/errors.ts";
import { baseName, isAbsolute, parentOf } from "../../domain/project/paths.ts";
import { diskReader } from "../disk.ts";
import { cannotRead } from "../faults.ts";
import { exists, homeOf, realPathOf, realPathToBe, resolveFrom, withSlashes } from "../files.ts";

export type Variables = Pick<Deno.Env, "get">;

function attempt<A>(file: string, operation: () => A): A {
  try {
    return operation();
  } catch (error) {
    if (error instanceof Unreadable) throw new Unreadable({ file, line: 0, reason: error.reason, hint: error.hint });
    throw cannotRead(file, error, "Check the path and its permissions.");
  }
}

/** A path as a config file has it: from `folder`, or starting with `~` or `$HOME`. */
export const expand = (path: string, folder: string, env: Variables): string =>
  resolveFrom(folder, withSlashes(path).replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, () => homeOf(env)));

export const expandTyped = (path: string, env: Variables): string => expand(path, withSlashes(Deno.cwd()), env);

export const realPath = (path: string): string | undefined => attempt(path, () => realPathOf(path));

/** A typed path, made absolute and with the links of its existing part resolved. */
export function destinationOf(typed: string, env: Variables): string {
  const path = expandTyped(typed, env);
  return attempt(path, () => realPathToBe(path));
}

/** The config file that is named, whether or not it exists, or else the first of the usual ones that does. */
export function findUserConfig(env: Variables): string | undefined {
  const named = env.get("HARNESS_KIT_CONFIG");
  if (named) return expandTyped(named, env);
  const xdg = env.get("XDG_CONFIG_HOME") ?? "";
  const folder = isAbsolute(xdg) ? withSlashes(xdg) : `${homeOf(env)}/.config`;
  return ["harness", "harness-toolkit"].map((name) => `${folder}/${name}/harness.toml`)
    .find((file) => attempt(file, () => exists(file)));
}

export function readUserFile(file: string): string | undefined {
  const real = realPath(file);
  return real && attempt(file, () => diskReader(parentOf(real)).text(baseName(real)));
}

/** The names in a folder; `undefined` if it is not one. */
export function listUserFolder(folder: string): Array<string> | undefined {
  const real = realPath(folder);
  if (real === undefined || !Deno.statSync(real).isDirectory) return undefined;
  return attempt(folder, () => diskReader(real).list("").map(({ name }) => name));
}
