import * as Effect from "effect/Effect";
import { Scanner } from "../../services/scanner.ts";

/** The active task, if there is one and it is still there. */
export const activeTask = Effect.flatMap(Scanner, ({ task }) => task(undefined)).pipe(
  Effect.catchTag(["NoActiveTask", "TaskNotFound"], () => Effect.succeed(undefined)),
);
