// What every migration checks before it writes.
import * as Effect from "effect/Effect";
import { Refused } from "../../domain/errors.ts";
import { named } from "../../domain/text.ts";
import { Git } from "../../services/git.ts";
import { Workspace } from "../../services/workspace.ts";

/** Told of each step as it begins. */
export type Progress = (step: string) => Effect.Effect<void>;

export const quiet: Progress = () => Effect.void;

/** On a clean tree the migration's commit holds nothing else, and reverting it takes the migration back. */
export const requireCleanTree = Effect.fnUntraced(function* (hint = "Commit or stash them, and run this again.") {
  const paths = [...new Set((yield* (yield* Git).status).map(({ path }) => path))];
  if (paths.length === 0) return;
  return yield* new Refused({ code: "dirty-tree", message: `There are uncommitted changes: ${named(paths)}`, hint });
});

export const requireCommittedStore = Effect.gen(function* () {
  const { project } = yield* Workspace;
  if (project.unreadable) return yield* project.unreadable;
  if (project.mode !== "local") return;
  const message = "This folder has only a local store, and nothing to migrate";
  return yield* new Refused({ code: "no-committed-store", message, hint: "harness init" });
});
