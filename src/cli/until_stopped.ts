import * as Effect from "effect/Effect";

/** Ends when the process is asked to. From its start on, that no longer ends the process. */
export const untilStopped = Effect.callback<void>((resume) => {
  for (const signal of Deno.build.os === "windows" ? ["SIGINT"] as const : ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => resume(Effect.void));
  }
});
