import { baseName, isAbsolute, parentOf } from "../domain/project/paths.ts";

/** The result of a file operation, or `undefined` if nothing is at its path. */
export function ifPresent<A>(operation: () => A): A | undefined {
  try {
    return operation();
  } catch (error) {
    const { NotFound, NotADirectory, IsADirectory } = Deno.errors;
    if (error instanceof NotFound || error instanceof NotADirectory || error instanceof IsADirectory) return undefined;
    throw error;
  }
}

export const lstat = (path: string): Deno.FileInfo | undefined => ifPresent(() => Deno.lstatSync(path));

export const exists = (path: string): boolean => lstat(path) !== undefined;

export const readText = (path: string): string | undefined => ifPresent(() => Deno.readTextFileSync(path));

export const withSlashes = (path: string): string => Deno.build.os === "windows" ? path.replaceAll("\\", "/") : path;

export const resolveFrom = (folder: string, path: string): string => isAbsolute(path) ? path : `${folder}/${path}`;

/** `undefined` if nothing is there. */
export const realPathOf = (path: string): string | undefined => ifPresent(() => withSlashes(Deno.realPathSync(path)));

/** The real path of an absolute one, whose last folders may be yet to be made. */
export function realPathToBe(path: string): string {
  const real = realPathOf(path || "/");
  if (real !== undefined || !path.includes("/")) return withSlashes(real ?? path).replace(/\/$/, "");
  const [parent, name] = [realPathToBe(parentOf(path)), baseName(path)];
  return name === ".." ? parentOf(parent) : name === "." || name === "" ? parent : `${parent}/${name}`;
}

/** `folder` itself, or the closest one above it that exists. */
export const nearestExisting = (folder: string): string =>
  exists(folder) || !folder.includes("/") ? folder || "/" : nearestExisting(parentOf(folder));

/** Empty where there is none. */
export const homeOf = (env: Pick<Deno.Env, "get"> = Deno.env): string =>
  withSlashes(env.get("HOME") || env.get("USERPROFILE") || "");
