import { isAbsolute } from "../domain/project/paths.ts";
import { PATH_DELIMITER } from "./git/repository.ts";

const WINDOWS = Deno.build.os === "windows";

/** A program on the PATH. Relative folders are passed over, since they would lead into the project. */
export function findProgram(
  name: string,
  env: Readonly<Record<string, string>>,
  onWindows = ".exe",
): string | undefined {
  const folders = (env.PATH ?? env.Path ?? "").split(PATH_DELIMITER).filter(isAbsolute);
  return folders.map((folder) => `${folder}/${name}${WINDOWS ? onWindows : ""}`).find((path) => {
    try {
      const { isFile, mode } = Deno.statSync(path);
      return isFile && (WINDOWS || ((mode ?? 0) & 0o111) !== 0);
    } catch {
      return false;
    }
  });
}
