// The child process. It starts the script in a Worker with few permissions, and stays free to watch it.
import { type Ending, type Job, programUrl } from "./job.ts";

const WATCH_MS = 20;

const text = Deno.readTextFileSync(Deno.args.at(-1) ?? "");
const job: Job = JSON.parse(text);

function end(ending: Ending): never {
  if (Deno.ppid !== job.parent) abandon();
  Deno.writeTextFileSync(job.report, JSON.stringify(ending));
  Deno.exit(0);
}

// A permission that is left out is denied.
const permissions = { read: [...job.read], write: [...job.write], env: Object.keys(job.env) };
const options = { type: "module", name: text, deno: { permissions } } as const;
const worker = new Worker(programUrl("guest"), options);

worker.onmessage = ({ data }: MessageEvent<Ending>) => end(data);
worker.onerror = ({ message }) =>
  end(/out of memory/i.test(message) ? { kind: "out-of-memory" } : { kind: "error", message, stack: "" });

function abandon(): never {
  try {
    Deno.removeSync(job.stage, { recursive: true });
  } finally {
    Deno.exit(1);
  }
}

setInterval(() => {
  if (Deno.ppid !== job.parent) abandon();
  if (Deno.memoryUsage().rss > job.memoryBytes) end({ kind: "out-of-memory" });
}, WATCH_MS);
