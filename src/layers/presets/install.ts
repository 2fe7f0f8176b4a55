import type { WriteFailed } from "../../domain/errors.ts";
import type { Files } from "../../domain/presets/package.ts";
import { baseName, parentOf } from "../../domain/project/paths.ts";
import { cannotWrite } from "../faults.ts";
import { exists } from "../files.ts";

export function writing(file: string, write: () => void): WriteFailed | undefined {
  try {
    write();
  } catch (error) {
    return cannotWrite(file, error);
  }
}

/** The new folder is made beside the old one, under a name that is no preset's, and then they change places. */
export function swapFolder(folder: string, files: Files | undefined): void {
  const spare = `${parentOf(folder)}/.${baseName(folder)}.${crypto.randomUUID()}`;
  const [fresh, old] = [`${spare}/new`, `${spare}/old`];
  Deno.mkdirSync(spare, { recursive: true });
  try {
    for (const [path, bytes] of files ?? []) {
      Deno.mkdirSync(parentOf(`${fresh}/${path}`), { recursive: true });
      Deno.writeFileSync(`${fresh}/${path}`, bytes);
    }
    if (exists(folder)) Deno.renameSync(folder, old);
    if (files !== undefined) Deno.renameSync(fresh, folder);
  } catch (error) {
    if (exists(old)) Deno.renameSync(old, folder);
    throw error;
  } finally {
    Deno.removeSync(spare, { recursive: true });
  }
}
