import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Sandbox } from "../../services/sandbox.ts";

export const SandboxLive = Layer.succeed(Sandbox, {
  run: (request) => Effect.flatMap(Effect.promise(() => import("./run.ts")), ({ runScript }) => runScript(request)),
});
