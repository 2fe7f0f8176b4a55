// The Worker. It makes itself look like a Node process to the script, and tells the host how the script ended.
import process from "node:process";
import { fileURLToPath } from "node:url";
import { confine } from "./confine.ts";
import type { Ending, Job } from "./job.ts";

const IDLE_CHECK_MS = 2;

const scope = globalThis as unknown as { name: string; postMessage: (ending: Ending) => void };
const job: Job = JSON.parse(scope.name);
const tell = scope.postMessage.bind(scope);

/** Like `process.exit`, this never returns: the thread sleeps until the host ends the process. */
function end(ending: Ending): never {
  tell(ending);
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

const fail = (error: unknown): never =>
  end(
    error instanceof Error
      ? { kind: "error", message: `${error.name}: ${error.message}`, stack: error.stack ?? "" }
      : { kind: "error", message: String(error), stack: "" },
  );

/** A Worker does not end by itself, so this waits for what the script started and did not await. */
async function idle(): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve, IDLE_CHECK_MS)); while (
    process.getActiveResourcesInfo().length > 0
  );
}

const exit = (code = Deno.exitCode): never => end({ kind: "exit", code });
Object.defineProperty(Deno, "exit", { value: exit });
Object.defineProperty(globalThis, "close", { value: () => exit() });
Object.defineProperty(process, "env", { value: { ...job.env } });
Object.defineProperty(process, "argv", { value: ["harness", fileURLToPath(job.entry)] });
process.on("uncaughtException", fail);
process.on("unhandledRejection", fail);
confine(job.modules);

import(job.entry).then(idle).then(() => process.exit(), fail);
