import { Refused, type WriteFailed } from "../../domain/errors.ts";
import { profileExists } from "../../domain/profiles/profile.ts";
import { baseName, parentOf } from "../../domain/project/paths.ts";
import type { SaveOptions } from "../../services/profiles.ts";
import { cannotWrite } from "../faults.ts";
import { exists } from "../files.ts";

/** Writes a file of the user's, whole or not at all. */
export function saveUserFile(file: string, text: string, options: SaveOptions): Refused | WriteFailed | undefined {
  const temporary = `${parentOf(file)}/.${baseName(file)}.${crypto.randomUUID()}`;
  try {
    if (exists(file) && !Deno.statSync(file).isFile) {
      return new Refused({
        code: "not-a-file",
        message: `${file} is not a file`,
        hint: "Name a folder with --profiles-dir.",
      });
    }
    if (exists(file) && !options.force) return profileExists(file);
    if (options.dryRun) return;
    Deno.mkdirSync(parentOf(file) || "/", { recursive: true });
    try {
      Deno.writeTextFileSync(temporary, text, { createNew: true });
      Deno.renameSync(temporary, file);
    } finally {
      if (exists(temporary)) Deno.removeSync(temporary);
    }
  } catch (error) {
    return cannotWrite(file, error);
  }
}
