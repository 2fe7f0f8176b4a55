import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Capture } from "../../services/capture.ts";

const redaction = Effect.promise(() => import("./redaction.ts"));

export const CaptureLive: Layer.Layer<Capture> = Layer.succeed(Capture, {
  run: (request) => Effect.flatMap(Effect.promise(() => import("./run.ts")), ({ run }) => run(request)),
  redactWords: (argv) => Effect.map(redaction, (it) => it.redactWords(it.rules(), argv)),
  redactText: (text) => Effect.map(redaction, (it) => it.redactText(it.rules(), text)),
  redactProse: (text, root) => Effect.map(redaction, (it) => it.redactProse(text, root)),
});
