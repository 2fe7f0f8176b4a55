import * as Effect from "effect/Effect";
import * as Scheduler from "effect/Scheduler";
import { runCli } from "./cli/run.ts";

// Fibers take turns as microtasks, because the first timer makes Deno load its Node layer.
const scheduler = new Scheduler.MixedScheduler("async", (task) => {
  let cancelled = false;
  queueMicrotask(() => cancelled || task());
  return () => void (cancelled = true);
});

await Effect.runPromise(runCli(Deno.args), { scheduler });
// A wait for the lock that was given up would otherwise keep the process alive.
Deno.exit();
