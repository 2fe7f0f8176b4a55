// .harness-local/: what belongs to one work tree and must never travel with the repository.
import * as Effect from "effect/Effect";
import { type GitFailed, Refused } from "../domain/errors.ts";
import { LOCAL_FOLDER } from "../domain/project/layout.ts";
import type { Git } from "../services/git.ts";
import { lstat } from "./files.ts";

export const localPath = (root: string, name: string): string => `${root}/${LOCAL_FOLDER}/${name}`;

/** Makes the folder, which keeps itself out of Git so that no file of the user's has to change. Throws if it cannot. */
export function ensureLocalFolder(root: string): void {
  const folder = `${root}/${LOCAL_FOLDER}`;
  if (lstat(folder)?.isDirectory === false) throw new Error("it is not a folder");
  if (lstat(`${folder}/.gitignore`)?.size) return;
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(`${folder}/.gitignore`, "*\n");
}

/** A journal or cache that came with a clone is someone else's word, and is not acted on. */
export const refuseTrackedLocalFolder = (root: string, git: Git["Service"]): Effect.Effect<void, Refused | GitFailed> =>
  Effect.suspend(() =>
    lstat(`${root}/${LOCAL_FOLDER}`) === undefined ? Effect.succeed([]) : git.tracked([LOCAL_FOLDER])
  ).pipe(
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
