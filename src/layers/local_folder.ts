// .harness-local/: what belongs to one work tree and must never travel with the repository.
import * as Effect from "effect/Effect";
import { digest } from "../domain/digest.ts";
import { type GitFailed, Refused } from "../domain/errors.ts";
import { LOCAL_FOLDER } from "../domain/project/layout.ts";
import { baseName, isAbsolute } from "../domain/project/paths.ts";
import type { Site } from "../domain/project/project.ts";
import { siteAt } from "../domain/project/site.ts";
import type { Git } from "../services/git.ts";
import { exists, homeOf, lstat, withSlashes } from "./files.ts";

export const localPath = ({ localFolder }: Site, name: string): string => `${localFolder}/${name}`;

/** What belongs to this user on this machine, outside any project. */
export function stateFolder(): string {
  const state = Deno.env.get("XDG_STATE_HOME") ?? "";
  const home = homeOf();
  return `${withSlashes(isAbsolute(state) ? state : `${home}/.local/state`)}/harness`;
}

const externalStores = (): string => `${stateFolder()}/projects`;

/** The local folder is outside the project when that is asked for, or was before and there is none inside. */
export function siteOf(root: string, noLocalFiles: boolean): Site {
  const inside = siteAt(root);
  if (!noLocalFiles && (exists(inside.localFolder) || !exists(externalStores()))) return inside;
  const localFolder = `${externalStores()}/${baseName(root)}-${digest(root).slice(0, 16)}`;
  return noLocalFiles || exists(localFolder) ? { root, localFolder } : inside;
}

/** Makes the folder, which keeps itself out of Git so that no file of the user's has to change. Throws if it cannot. */
export function ensureLocalFolder({ localFolder }: Pick<Site, "localFolder">): void {
  if (lstat(localFolder)?.isDirectory === false) throw new Error("it is not a folder");
  if (lstat(`${localFolder}/.gitignore`)?.size) return;
  Deno.mkdirSync(localFolder, { recursive: true });
  // Prettier reads no .gitignore but the top one, and would fail the project's lint on a local task.
  Deno.writeTextFileSync(`${localFolder}/.prettierrc.toml`, "requirePragma = true\n");
  Deno.writeTextFileSync(`${localFolder}/.gitignore`, "*\n");
}

/** A journal, cache or record that came with a clone is someone else's word, and is not acted on. */
export const refuseTrackedLocalFolder = (
  { root }: Site,
  git: Git["Service"],
): Effect.Effect<void, Refused | GitFailed> =>
  Effect.suspend(() => exists(`${root}/${LOCAL_FOLDER}`) ? git.tracked([LOCAL_FOLDER]) : Effect.succeed([])).pipe(
    Effect.flatMap((tracked) =>
      tracked.length === 0 ? Effect.void : Effect.fail(
        new Refused({
          code: "local-folder-tracked",
          message: `Git tracks ${LOCAL_FOLDER}/, which belongs to one machine and cannot be trusted from another`,
          hint: `Remove it: git rm -rf ${LOCAL_FOLDER} && git commit -m "Stop tracking ${LOCAL_FOLDER}"`,
        }),
      )
    ),
  );
