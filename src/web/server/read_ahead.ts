import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";

/** Time enough for a browser to open. Not all is watched, a commit for one, so a reading is not kept for long. */
const KEPT_FOR = "3 seconds";

/** Lets a reading made at `start` answer one `take`, unless files have changed. Any other `take` reads anew. */
export function readAhead<A, E>(read: Effect.Effect<A, E>, changes: EventTarget) {
  let early: Fiber.Fiber<A, E> | undefined;
  const drop = (): void => void (early = undefined);
  changes.addEventListener("change", drop);
  return {
    start: Effect.gen(function* () {
      early = yield* Effect.forkChild(read);
      yield* Fiber.await(early);
      yield* Effect.forkChild(Effect.delay(Effect.sync(drop), KEPT_FOR));
    }),
    take: Effect.suspend(() => {
      const reading = early;
      drop();
      return reading === undefined ? read : Fiber.join(reading);
    }),
  };
}
