// The Worker. It makes itself look like a Node process to the script, and tells the host how the script ended.
import process from "node:process";
import { fileURLToPath } from "node:url";
import { confine } from "./confine.ts";
import { watchWork, whenIdle } from "./idle.ts";
import type { Ending, Job } from "./job.ts";

const scope = globalThis as unknown as { name: string; postMessage: (ending: Ending) => void };
const job: Job = JSON.parse(scope.name);
const tell = scope.postMessage.bind(scope);

/** Like `process.exit`, this neither returns nor throws: the thread spins until the host ends the process. */
function end(ending: Ending): never {
  try {
    tell(ending);
  } catch { /* The time limit ends it then. */ }
  for (;;);
}

const fail = (error: unknown): never =>
  end(
    error instanceof Error
      ? { kind: "error", message: `${error.name}: ${error.message}`, stack: error.stack ?? "" }
      : { kind: "error", message: String(error), stack: "" },
  );

const exit = (code = Deno.exitCode): never => end({ kind: "exit", code });
Object.defineProperty(Deno, "exit", { value: exit });
Object.defineProperty(globalThis, "close", { value: () => exit() });
Object.defineProperty(process, "env", { value: { ...job.env } });
Object.defineProperty(process, "argv", { value: ["harness", fileURLToPath(job.entry)] });
process.on("uncaughtException", fail);
process.on("unhandledRejection", fail);
confine(job.modules, (message) => end({ kind: "error", message, stack: "" }));

watchWork().then(() => import(job.entry)).then(() => whenIdle(() => process.exit()), fail);
