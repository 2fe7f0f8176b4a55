import assert from "node:assert/strict";
import * as Effect from "effect/Effect";
import { readAhead } from "../../src/web/server/read_ahead.ts";

Deno.test("a reading made ahead answers once, and not after a change", () =>
  Effect.runPromise(Effect.gen(function* () {
    const changes = new EventTarget();
    let readings = 0;
    const { start, take } = readAhead(Effect.sync(() => ++readings), changes);
    yield* start;
    assert.equal(readings, 1);
    assert.deepEqual([yield* take, yield* take], [1, 2]);
    yield* start;
    changes.dispatchEvent(new Event("change"));
    assert.equal(yield* take, 4);
  })));
