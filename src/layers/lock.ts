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

const timedOut = (): Refused =>
  new Refused({
    code: "lock-timeout",
    message: `Another harness command has been writing here for over ${PATIENCE_SECONDS} seconds`,
    hint: "Let it finish or stop it, then run the command again. There is no lock file to delete.",
  });

/** Holds the operating system's lock on a file for the scope. It is released however its holder ends. */
export const holdLock = Effect.fnUntraced(function* (name: string, open: () => Deno.FsFile) {
  const failed = (error: unknown): WriteFailed => cannotWrite(name, error);
  const opening = Effect.try({ try: open, catch: failed });
  const file = yield* Effect.acquireRelease(opening, (file) => Effect.sync(() => file.close()));
  if (yield* Effect.try({ try: () => file.tryLockSync(true), catch: failed })) return;
  yield* Effect.tryPromise({ try: () => file.lock(true), catch: failed }).pipe(
    Effect.timeoutOrElse({ duration: PATIENCE_SECONDS * 1000, orElse: () => Effect.fail(timedOut()) }),
  );
});

export const LockLive = Layer.effect(
  Lock,
  Effect.map(Workspace, ({ project }) => ({
    acquire: holdLock(`${LOCAL_FOLDER}/lock`, () => {
      ensureLocalFolder(project);
      // Commands with and without --no-local-files must take turns too.
      const inside = localPath(siteAt(project.root), "lock");
      const path = exists(inside) ? inside : localPath(project, "lock");
      if (lstat(path)?.isSymlink) throw new Error("it is a symbolic link");
      return Deno.openSync(path, { create: true, write: true });
    }),
  })),
);
