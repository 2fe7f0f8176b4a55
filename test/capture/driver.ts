// Runs one request, given as JSON, through the layer in a process of its own, and prints the result to stderr.
import * as Effect from "effect/Effect";
import { CaptureLive } from "../../src/layers/capture/live.ts";
import { Capture } from "../../src/services/capture.ts";

const result = await Capture.use((capture) => capture.run(JSON.parse(Deno.args[0] ?? ""))).pipe(
  Effect.catch(({ code, message }) => Effect.succeed({ code, message })),
  Effect.provide(CaptureLive),
  Effect.runPromise,
);
console.error(JSON.stringify(result));
Deno.exit();
