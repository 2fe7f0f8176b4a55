// Starts the host, and kills it when it goes over a limit.
import denoFlags from "../../../bin/deno_flags.json" with { type: "json" };
import type { Limits } from "../../domain/presets/script.ts";
import { ifPresent } from "../files.ts";
import { type Ending, HOST_ARGUMENT, programUrl } from "./job.ts";
import { type Stage, weigh } from "./stage.ts";

const WEIGH_MS = 100;
const KEPT_STDERR = 4096;
// The V8 flags serve the code cache, and the host's cache is thrown away.
const HOST_FLAGS = [...denoFlags.filter((flag) => !flag.startsWith("--v8-flags")), "--no-code-cache"];

export interface Finished {
  /** `undefined` if the host died without a word. */
  readonly ending: Ending | undefined;
  readonly exceeded: keyof Limits | undefined;
  /** The end of it. */
  readonly stderr: string;
}

function spawnHost({ root, paths, job }: Stage): Deno.ChildProcess {
  Deno.writeTextFileSync(`${root}/job.json`, JSON.stringify(job));
  const program = Deno.build.standalone ? [HOST_ARGUMENT] : ["run", ...HOST_FLAGS, programUrl("host").href];
  const systemRoot = Deno.env.get("SystemRoot");
  return new Deno.Command(Deno.execPath(), {
    args: [...program, `${root}/job.json`],
    cwd: paths.outputRoot,
    clearEnv: true,
    env: {
      ...job.env,
      ...systemRoot && { SystemRoot: systemRoot },
      HOME: `${root}/home`,
      DENO_DIR: `${root}/home/deno`,
      DENO_NO_PACKAGE_JSON: "1",
      DENO_NO_PROMPT: "1",
      DENO_NO_UPDATE_CHECK: "1",
      NO_COLOR: "1",
    },
    // Away from the terminal, and so still there after Ctrl-C to remove the stage. Windows ends it with harness.
    detached: Deno.build.os !== "windows",
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

export async function runChild(stage: Stage, limits: Limits): Promise<Finished> {
  const allowance = weigh(stage) + limits.diskBytes;
  const child = spawnHost(stage);
  let exceeded: keyof Limits | undefined;
  const stop = (limit: keyof Limits): void => {
    exceeded ??= limit;
    try {
      child.kill("SIGKILL");
    } catch { /* It has ended already. */ }
  };
  const checkDisk = (): void => {
    try {
      if (weigh(stage) > allowance) stop("diskBytes");
    } catch {
      // What cannot be measured, such as folders nested past the longest path, is not within the limit.
      stop("diskBytes");
    }
  };

  let [printed, stderr] = [0, ""];
  const decoder = new TextDecoder();
  const drain = async (stream: ReadableStream<Uint8Array>): Promise<void> => {
    for await (const chunk of stream) {
      if ((printed += chunk.length) > limits.outputBytes) stop("outputBytes");
      if (stream === child.stderr) stderr = (stderr + decoder.decode(chunk, { stream: true })).slice(-KEPT_STDERR);
    }
  };

  const deadline = setTimeout(() => stop("seconds"), limits.seconds * 1000);
  const scales = setInterval(checkDisk, WEIGH_MS);
  try {
    await Promise.all([child.status, drain(child.stdout), drain(child.stderr)]);
  } finally {
    clearTimeout(deadline);
    clearInterval(scales);
  }
  checkDisk();
  const report = exceeded === undefined ? ifPresent(() => Deno.readTextFileSync(stage.job.report)) : undefined;
  return { ending: report ? JSON.parse(report) : undefined, exceeded, stderr };
}
