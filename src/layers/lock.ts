import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Refused, type WriteFailed } from "../domain/errors.ts";
import { LOCAL_FOLDER } from "../domain/project/layout.ts";
import { siteAt } from "../domain/project/site.ts";
import { Lock } from "../services/lock.ts";
import { Workspace } from "../services/workspace.ts";
import { cannotWrite } from "./faults.ts";
import { exists, lstat } from "./files.ts";
import { ensureLocalFolder, localPath } from "./local_folder.ts";

const PATIENCE_SECONDS = 120;

const failed = (error: unknown): WriteFailed => cannotWrite(`${LOCAL_FOLDER}/lock`, error);

const timedOut = (): Refused =>
  new Refused({
    code: "lock-timeout",
    message: `Another harness command has been writing here for over ${PATIENCE_SECONDS} seconds`,
    hint: "Let it finish or stop it, then run the command again. There is no lock file to delete.",
  });

/** The operating system's lock on a file, which is released however its holder ends. */
export const LockLive = Layer.effect(
  Lock,
  Effect.gen(function* () {
    const { project } = yield* Workspace;
    const open = Effect.try({
      try: () => {
        ensureLocalFolder(project);
        // Commands with and without --no-local-files must take turns too.
        const inside = localPath(siteAt(project.root), "lock");
        const path = exists(inside) ? inside : localPath(project, "lock");
        if (lstat(path)?.isSymlink) throw new Error("it is a symbolic link");
        return Deno.openSync(path, { create: true, write: true });
      },
      catch: failed,
    });
    const wait = (file: Deno.FsFile) =>
      Effect.tryPromise({ try: () => file.lock(true), catch: failed }).pipe(
        Effect.timeoutOrElse({ duration: PATIENCE_SECONDS * 1000, orElse: () => Effect.fail(timedOut()) }),
      );
    return {
      acquire: Effect.gen(function* () {
        const file = yield* Effect.acquireRelease(open, (file) => Effect.sync(() => file.close()));
        if (!(yield* Effect.try({ try: () => file.tryLockSync(true), catch: failed }))) yield* wait(file);
      }),
    };
  }),
);
