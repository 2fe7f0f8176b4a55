import * as Effect from "effect/Effect";
import { runCli } from "./cli/run.ts";

await Effect.runPromise(runCli(Deno.args));
// A wait for the lock that was given up would otherwise keep the process alive.
Deno.exit();
