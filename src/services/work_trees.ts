import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Refused, WriteFailed } from "../domain/errors.ts";
import type { WorkTree } from "../domain/teams/claims.ts";

/** The work trees of the project's clone. */
export class WorkTrees extends Context.Service<WorkTrees, {
  /** This one first. A work tree is there once for each local folder that it has. */
  readonly all: Effect.Effect<ReadonlyArray<WorkTree>>;
  /** Holds the clone's lock until the scope closes. Take it after the work tree's own. It writes nothing to `.git`. */
  readonly lock: Effect.Effect<void, Refused | WriteFailed, Scope.Scope>;
  /** Deletes a file from the local folder of the project at `root`. */
  readonly removeLocal: (root: string, path: string) => Effect.Effect<void, WriteFailed>;
}>()("harness/WorkTrees") {}
