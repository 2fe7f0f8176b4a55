import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Refused, WriteFailed } from "../domain/errors.ts";

export class Lock extends Context.Service<Lock, {
  /** Holds the work tree's write lock until the scope closes, waiting its turn first. It dies with its holder. */
  readonly acquire: Effect.Effect<void, Refused | WriteFailed, Scope.Scope>;
}>()("harness/Lock") {}
